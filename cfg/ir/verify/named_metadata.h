// The rules on module flags and other named metadata.

#ifndef CFG_IR_VERIFY_NAMED_METADATA_H_
#define CFG_IR_VERIFY_NAMED_METADATA_H_

#include "absl/status/status.h"
#include "cfg/ir/verify/context.h"

namespace cfgkit::verify {

absl::Status CheckNamedMetadata(Context& context);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_NAMED_METADATA_H_
