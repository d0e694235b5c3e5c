// Whether the ids that a module holds name something.

#ifndef CFG_IR_VERIFY_REFERENCES_H_
#define CFG_IR_VERIFY_REFERENCES_H_

#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// Whether `value` names an entry that exists where `ir` looks.
bool Exists(const IrView& ir, ValueId value);
bool Exists(const IrView& ir, MetadataId id);

// Whether `id` exists and is neither a string nor a wrapped constant.
bool IsNode(const IrView& ir, MetadataId id);
Fault CheckAttachment(const IrView& ir, AttachmentKind kind, MetadataId node);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_REFERENCES_H_
