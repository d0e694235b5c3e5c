// What the two OpenMP passes both need in order to add code to a kernel.

#ifndef PASSES_OPENMP_EMIT_H_
#define PASSES_OPENMP_EMIT_H_

#include <cstdint>
#include <string_view>

#include "cfg/analysis/gpu/divergence_sources.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/metadata.h"
#include "cfg/ir/module.h"

namespace cfgkit::openmp {

// The address space of global memory, on AMDGCN and NVPTX alike.
inline constexpr uint32_t kGlobalSpace = 1;

inline uint32_t StackAddressSpace(const Module& module) {
  return GpuTargetOf(module) == GpuTarget::kAmdgcn ? internal::kAmdgcnPrivateSpace : 0;
}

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
