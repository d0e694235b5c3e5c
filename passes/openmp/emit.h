// What the two OpenMP passes both need in order to add code to a kernel.

#ifndef PASSES_OPENMP_EMIT_H_
#define PASSES_OPENMP_EMIT_H_

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/body.h"
#include "cfg/ir/builder.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "cfg/ir/stack_space.h"

namespace cfgkit::openmp {

// The address space of global memory, on AMDGCN and NVPTX alike.
inline constexpr uint32_t kGlobalSpace = 1;

inline InstId AddStackSlot(Builder& builder, TypeId type, Alignment alignment) {
  const Module& module = builder.module();
  const absl::StatusOr<DataLayout> layout = DataLayout::Of(module);
  return builder.Alloca(type, alignment,
                        internal::StackAddressSpace(GpuTargetOf(module), module.dialect().version,
                                                    layout.ok() ? &*layout : nullptr));
}

inline InstId Named(Body& body, std::string_view name, InstId inst) {
  body.SetName(inst, name);
  return inst;
}

}  // namespace cfgkit::openmp

#endif  // PASSES_OPENMP_EMIT_H_
