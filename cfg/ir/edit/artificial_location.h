// The location of code that no source line stands for.

#ifndef CFG_IR_EDIT_ARTIFICIAL_LOCATION_H_
#define CFG_IR_EDIT_ARTIFICIAL_LOCATION_H_

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/metadata.h"

namespace cfgkit::internal {

// Line 0 of the function, since with debug info a call needs a location; none without.
inline LocationId ArtificialLocation(Body& body) {
  for (const Attachment<GlobalId>& attachment : body.function_attachments()) {
    if (attachment.kind == kDbgAttachment) return body.AddLocation({.scope = attachment.node});
  }
  return {};
}

}  // namespace cfgkit::internal

#endif  // CFG_IR_EDIT_ARTIFICIAL_LOCATION_H_
