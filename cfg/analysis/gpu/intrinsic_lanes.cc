#include "cfg/analysis/gpu/intrinsic_lanes.h"

#include <cstddef>
#include <string_view>

#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/schema/lane_behavior.h"

namespace cfgkit::internal {
namespace {

// Functions whose names share a prefix. The lists hold the rest of each name, between spaces; a
// name also stands for those that continue it after a dot, such as its overloads.
struct LaneFamily {
  GpuTarget target;  // kNone for all targets.
  std::string_view prefix;
  std::string_view uniform;
  std::string_view follows_operands;
};

// What clang's HLSL front end has for both DXIL and SPIR-V.
constexpr std::string_view kHlslUniform =
    " wave.active.countbits wave.all wave.any wave.ballot wave.reduce ";
constexpr std::string_view kHlslFollowsOperands =
    " all any cross degrees distance dot2 dot3 dot4 fdot firstbitlow firstbitshigh firstbituhigh"
    " frac global.offset global.size group.id imad isinf isnan length lerp nclamp normalize"
    " num.subgroups num.workgroups radians resource.getdimensions resource.getpointer"
    " resource.handlefrombinding resource.handlefromimplicitbinding resource.load rsqrt saturate"
    " sclamp sdot sign smoothstep step subgroup.id subgroup.max.size subgroup.size uclamp udot umad"
    " wave.get.lane.count workgroup.size ";

constexpr LaneFamily kLaneFamilies[] = {
    {GpuTarget::kNone, "llvm.", "",
     " abs acos asin atan atan2 bitreverse bswap canonicalize ceil convert copysign cos cosh ctlz"
     " ctpop cttz exp exp10 exp2 expect fabs floor fma fmuladd fptosi.sat fptoui.sat frexp fshl"
     " fshr is.constant is.fpclass launder.invariant.group ldexp llrint llround log log10 log2"
     " lrint lround maximum maximumnum maxnum minimum minimumnum minnum modf nearbyint objectsize"
     " pow powi ptrmask rint round roundeven sadd scmp sin sincos sinh smax smin smul sqrt sshl"
     " ssub strip.invariant.group tan tanh trunc uadd ucmp umax umin umul ushl usub "
     "vector.reduce "},
    {GpuTarget::kNone, "llvm.experimental.convergence.", "", " anchor entry loop "},
    {GpuTarget::kAmdgcn, "llvm.amdgcn.",
     " ballot cluster.id fcmp icmp if.break readfirstlane readlane s.get.waveid.in.workgroup"
     " s.getpc s.getreg s.memrealtime s.memtime wave.id wave.reduce workgroup.id ",
     " alignbyte class cos cubeid cubema cubesc cubetc cvt dispatch.id dispatch.ptr div exp2 fdiv"
     " fdot2 fma fmad fmed3 fmul fract frexp groupstaticsize implicit.buffer.ptr implicitarg.ptr"
     " is.private is.shared kernarg.segment.ptr ldexp lds.kernel.id lerp log make.buffer.rsrc mul"
     " mulhi perm queue.ptr raw.buffer.load raw.ptr.buffer.load rcp rsq s.bitreplicate"
     " s.buffer.load s.quadmask s.wqm sad sbfe sdot2 sdot4 sdot8 sffbh sin sqrt struct.buffer.load"
     " struct.ptr.buffer.load trig.preop ubfe udot2 udot4 udot8 wavefrontsize "},
    {GpuTarget::kAmdgcn, "llvm.", "", " readcyclecounter readsteadycounter "},
    {GpuTarget::kR600, "llvm.r600.", "",
     " cube dot4 implicitarg.ptr read.global.size read.local.size read.ngroups read.tgid"
     " recipsqrt "},
    {GpuTarget::kNvptx, "llvm.nvvm.read.ptx.sreg.", "",
     " cluster.ctaid cluster.nctaid clusterid ctaid gridid nclusterid nctaid nsmid ntid nwarpid"
     " warpsize "},
    {GpuTarget::kNvptx, "llvm.nvvm.", " barrier0 ",
     " add ceil cos d2f d2i div ex2 f2i fabs floor fma fmax fmin i2d i2f lg2 lohi mul mul24 mulhi"
     " prmt rcp reflect round rsqrt sad saturate sin sqrt trunc "},
    {GpuTarget::kSpirv, "llvm.spv.", kHlslUniform, kHlslFollowsOperands},
    // OpenCL C's built-in functions, as mangled.
    {GpuTarget::kSpirv, "_Z", " 13sub_group_alli 13sub_group_anyi ",
     " 12get_group_idj 12get_work_dimv 14get_local_sizej 14get_num_groupsj 15get_global_sizej"
     " 16get_sub_group_idv 17get_global_offsetj 18get_num_sub_groupsv 18get_sub_group_sizev "},
    {GpuTarget::kDxil, "llvm.dx.", kHlslUniform, kHlslFollowsOperands},
    {GpuTarget::kMetal, "air.",
     " simd_all simd_and simd_any simd_ballot simd_broadcast_first simd_max simd_min simd_or"
     " simd_product simd_sum simd_xor ",
     " abs all any ceil clamp clz convert cos ctz dot exp exp2 fabs fast_ceil fast_clamp fast_cos"
     " fast_exp fast_exp2 fast_fabs fast_floor fast_fmax fast_fmin fast_fract fast_log fast_log2"
     " fast_pow fast_rsqrt fast_saturate fast_sin fast_sqrt floor fma fmax fmin fract"
     " get_height_texture_2d get_width_texture_2d log log2 max min mix popcount pow rsqrt saturate"
     " sign sin sqrt "},
};

bool HasWord(std::string_view list, std::string_view word) {
  for (size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    if (list[at - 1] == ' ' && list[at + word.size()] == ' ') return true;
  }
  return false;
}

// `name` is not empty and has no space.
bool IsListed(std::string_view list, std::string_view name) {
  for (size_t end = name.find('.', 1); end != std::string_view::npos;
       end = name.find('.', end + 1)) {
    if (HasWord(list, name.substr(0, end))) return true;
  }
  return HasWord(list, name);
}

}  // namespace

LaneBehavior IntrinsicLaneBehavior(GpuTarget target, std::string_view name) {
  for (const LaneFamily& family : kLaneFamilies) {
    if (family.target != GpuTarget::kNone && family.target != target) continue;
    if (!name.starts_with(family.prefix)) continue;
    const std::string_view rest = name.substr(family.prefix.size());
    if (rest.empty() || rest.find(' ') != std::string_view::npos) continue;
    if (IsListed(family.uniform, rest)) return LaneBehavior::kUniform;
    if (IsListed(family.follows_operands, rest)) return LaneBehavior::kFollowsOperands;
  }
  return LaneBehavior::kDivergent;
}

}  // namespace cfgkit::internal
