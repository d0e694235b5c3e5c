// What the two OpenMP passes both need in order to add code to a kernel.

#ifndef PASSES_OPENMP_EMIT_H_
#define PASSES_OPENMP_EMIT_H_

#include <string_view>

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/metadata.h"

namespace cfgkit::openmp {

// Line 0 of the function, for calls that no source line stands for; none without debug info.
inline LocationId ArtificialLocation(Body& body) {
  for (const Attachment<GlobalId>& attachment : body.function_attachments()) {
    if (attachment.kind == kDbgAttachment) return body.AddLocation({.scope = attachment.node});
  }
  return {};
}

inline InstId Named(Body& body, std::string_view name, InstId inst) {
  body.SetName(inst, name);
  return inst;
}

}  // namespace cfgkit::openmp

#endif  // PASSES_OPENMP_EMIT_H_
