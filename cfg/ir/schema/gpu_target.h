// The kinds of GPU that the tables tell apart.

#ifndef CFG_IR_SCHEMA_GPU_TARGET_H_
#define CFG_IR_SCHEMA_GPU_TARGET_H_

#include <cstdint>
#include <string_view>

namespace cfgkit {

enum class GpuTarget : uint8_t { kNone, kAmdgcn, kR600, kNvptx, kSpirv, kDxil, kMetal };

GpuTarget GpuTargetOfTriple(std::string_view triple);

}  // namespace cfgkit

#endif  // CFG_IR_SCHEMA_GPU_TARGET_H_
