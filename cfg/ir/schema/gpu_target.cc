#include "cfg/ir/schema/gpu_target.h"

#include <string_view>
#include <utility>

namespace cfgkit {

GpuTarget GpuTargetOfTriple(std::string_view triple) {
  static constexpr std::pair<std::string_view, GpuTarget> kPrefixes[] = {
      {"amdgcn", GpuTarget::kAmdgcn}, {"amdgpu", GpuTarget::kAmdgcn}, {"r600", GpuTarget::kR600},
      {"nvptx", GpuTarget::kNvptx},   {"spir", GpuTarget::kSpirv},    {"dxil", GpuTarget::kDxil},
      {"air", GpuTarget::kMetal},
  };
  for (const auto& [prefix, target] : kPrefixes) {
    if (triple.starts_with(prefix)) return target;
  }
  return GpuTarget::kNone;
}

}  // namespace cfgkit
