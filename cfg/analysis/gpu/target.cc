#include "cfg/analysis/gpu/target.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit {
namespace {

// In the order of `GpuTarget`.
constexpr std::string_view kSpellings[] = {"none",  "amdgcn", "r600", "nvptx",
                                           "spirv", "dxil",   "metal"};

GpuTarget GpuTargetOfConvention(uint16_t convention) {
  const std::string_view keyword = Spelling(KeywordFamily::kCallingConvention, convention);
  if (keyword.starts_with("amdgpu_")) return GpuTarget::kAmdgcn;
  if (keyword.starts_with("ptx_")) return GpuTarget::kNvptx;
  return keyword.starts_with("spir_") ? GpuTarget::kSpirv : GpuTarget::kNone;
}

}  // namespace

GpuTarget GpuTargetOf(const Module& module) {
  if (!module.header().triple.empty()) return GpuTargetOfTriple(module.header().triple);
  GpuTarget by_convention = GpuTarget::kNone;
  for (GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    if (!global.is_function()) continue;
    // Any GPU may have OpenCL's functions, whose names alone have no dot.
    if (!global.has_body && global.intrinsic->gpu != GpuTarget::kNone &&
        global.name.find('.') != std::string_view::npos) {
      return global.intrinsic->gpu;
    }
    if (by_convention == GpuTarget::kNone && global.calling_convention != 0) {
      by_convention = GpuTargetOfConvention(global.calling_convention);
    }
  }
  return by_convention;
}

std::string_view Spelling(GpuTarget target) { return kSpellings[static_cast<uint8_t>(target)]; }

GpuTarget GpuTargetNamed(std::string_view spelling) {
  const auto* found = std::ranges::find(kSpellings, spelling);
  return found == std::end(kSpellings) ? GpuTarget::kNone
                                       : static_cast<GpuTarget>(found - kSpellings);
}

}  // namespace cfgkit
