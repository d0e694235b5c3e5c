// The address space of a function's stack slots.

#ifndef CFG_IR_STACK_SPACE_H_
#define CFG_IR_STACK_SPACE_H_

#include <cstdint>

#include "cfg/ir/data_layout.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/schema/gpu_target.h"

namespace cfgkit::internal {

inline constexpr uint32_t kAmdPrivateSpace = 5;

constexpr bool IsAmdGpu(GpuTarget gpu) {
  return gpu == GpuTarget::kAmdgcn || gpu == GpuTarget::kR600;
}

// Where a new alloca belongs. `layout` is null if the module's is malformed.
//
// AMD's back ends keep the stack in private memory, whatever the layout says or leaves out. But
// before LLVM 15, bitcode can give an alloca only the layout's space.
inline uint32_t StackAddressSpace(GpuTarget gpu, LlvmVersion release, const DataLayout* layout) {
  if (IsAmdGpu(gpu) && release >= Llvm(15)) return kAmdPrivateSpace;
  return layout != nullptr ? layout->alloca_address_space() : 0;
}

}  // namespace cfgkit::internal

#endif  // CFG_IR_STACK_SPACE_H_
