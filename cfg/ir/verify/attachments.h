// The rules on the metadata that is attached to instructions and globals, debug info aside.

#ifndef CFG_IR_VERIFY_ATTACHMENTS_H_
#define CFG_IR_VERIFY_ATTACHMENTS_H_

#include <span>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// The instruction must be well typed, and the attachment's kind and node must exist.
Fault CheckInstAttachment(Context& context, const IrView& ir, BlockId block,
                          const Attachment<InstId>& attachment);

// All those of one global, which must be sound.
Fault CheckGlobalAttachments(Context& context, const IrView& ir,
                             std::span<const Attachment<GlobalId>> attachments);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_ATTACHMENTS_H_
