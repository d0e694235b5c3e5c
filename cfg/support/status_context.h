// Saying where an error arose.

#ifndef CFG_SUPPORT_STATUS_CONTEXT_H_
#define CFG_SUPPORT_STATUS_CONTEXT_H_

#include <string>

#include "absl/status/status.h"

namespace cfgkit::internal {

// Puts "`context`: " before the message of an error. Leaves OK as it is.
absl::Status InContext(const std::string& context, const absl::Status& status);

}  // namespace cfgkit::internal

#endif  // CFG_SUPPORT_STATUS_CONTEXT_H_
