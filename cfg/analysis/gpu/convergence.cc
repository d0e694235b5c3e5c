#include "cfg/analysis/convergence.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "cfg/analysis/gpu/dxil_operations.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/values/addresses.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/phi_rules.h"
#include "cfg/ir/schema/attributes.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/types.h"

namespace cfgkit {
namespace {

// LLVM gives an intrinsic its attributes on loading, so a file need not have them; and clang leaves
// them off some functions of the OpenMP runtime. Each list holds the beginnings of names.
constexpr std::string_view kAmdgcn[] = {
    "ballot",       "ds.bpermute",  "ds.gws",  "ds.permute", "ds.swizzle",    "else",
    "end.cf",       "fcmp",         "icmp",    "if",         "image.getlod",  "image.sample",
    "loop",         "mfma",         "mov.dpp", "permlane",   "readfirstlane", "readlane",
    "s.barrier",    "set.inactive", "softwqm", "strict.",    "unreachable",   "update.dpp",
    "wave.barrier", "wave.reduce",  "wmma",    "wqm",        "writelane",     "wwm"};
constexpr std::string_view kR600[] = {"ddx", "ddy", "group.barrier", "tex", "txb"};
constexpr std::string_view kNvvm[] = {"activemask", "bar",  "elect", "match", "mma",
                                      "redux",      "shfl", "vote",  "wmma"};
constexpr std::string_view kHlsl[] = {"ddx", "ddy", "fwidth", "group.memory.barrier", "wave."};
constexpr std::string_view kMetal[] = {"dfd", "fwidth", "quad_", "sample_", "simd", "wg.barrier"};
constexpr std::string_view kOpenMp[] = {"barrier", "kernel_", "parallel_", "target_"};
constexpr std::string_view kTokens[] = {"anchor", "entry", "loop"};

struct Family {
  std::string_view prefix;
  std::span<const std::string_view> convergent;
};

constexpr Family kFamilies[] = {
    {"llvm.amdgcn.", kAmdgcn}, {"llvm.r600.", kR600},
    {"llvm.nvvm.", kNvvm},     {"llvm.dx.", kHlsl},
    {"llvm.spv.", kHlsl},      {"air.", kMetal},
    {"__kmpc_", kOpenMp},      {"llvm.experimental.convergence.", kTokens},
};

bool IsConvergentByName(std::string_view name) {
  for (const Family& family : kFamilies) {
    if (!name.starts_with(family.prefix)) continue;
    name.remove_prefix(family.prefix.size());
    return std::ranges::any_of(family.convergent,
                               [&](std::string_view start) { return name.starts_with(start); });
  }
  return false;
}

}  // namespace

bool IsConvergent(const IrView& ir, InstId inst) {
  if (!IsCall(ir.body().opcode(inst))) return false;
  if (ir.FindCallAttribute(inst, AttributeKind::kConvergent) != nullptr) return true;
  const std::optional<InlineAsm> assembly =
      internal::AsInlineAsm(ir, CallView(ir.body(), inst).callee());
  if (assembly && (assembly->flags & InlineAsm::kSideEffect) != 0) {
    return GpuTargetOf(ir.module()) != GpuTarget::kNone;
  }
  const std::string_view name = ir.CalleeName(inst);
  if (name.starts_with(internal::kDxilOperationPrefix)) {
    return internal::DescribeDxilOperation(ir, inst).convergent;
  }
  return IsConvergentByName(name) ||
         (!name.starts_with("llvm.") &&
          GpuTargetOfTriple(ir.module().header().triple) == GpuTarget::kDxil);
}

bool MayHaveConvergentCalls(const Module& module) {
  if (GpuTargetOf(module) != GpuTarget::kNone) return true;
  for (AttributeSetId id : IdRange<AttributeSetId>(module.attributes().set_count())) {
    for (const Attribute& attribute : module.attributes().set(id)) {
      if (attribute.kind == AttributeKind::kConvergent) return true;
    }
  }
  for (GlobalId id : module.globals()) {
    const std::string_view name = module.global(id).name;
    if (IsConvergentByName(name) || name.starts_with(internal::kDxilOperationPrefix)) return true;
  }
  return false;
}

bool MayClone(const IrView& ir, InstId inst) {
  const Opcode opcode = ir.body().opcode(inst);
  const auto is_token = [&](ValueId value) {
    return value.is_inst() && ir.TypeOf(value) == kTokenType;
  };
  if (opcode == Opcode::kAlloca || opcode == Opcode::kCallBr ||
      PhiRules(ir.module()).Of(ir.body().inst(inst).type) != PhiFitness::kPlain ||
      std::ranges::any_of(ir.body().operands(inst), is_token)) {
    return false;
  }
  if (!IsCall(opcode)) return true;
  return !ir.IntrinsicOf(inst).Has(CallTrait::kNoClone | CallTrait::kEntryOnly) &&
         ir.FindCallAttribute(inst, AttributeKind::kNoDuplicate) == nullptr &&
         !IsConvergent(ir, inst);
}

bool HasConvergentCall(const IrView& ir, BlockId block) {
  return std::ranges::any_of(ir.body().insts(block),
                             [&](InstId inst) { return IsConvergent(ir, inst); });
}

bool MayClone(const IrView& ir, BlockId block) {
  return std::ranges::all_of(ir.body().insts(block),
                             [&](InstId inst) { return MayClone(ir, inst); });
}

}  // namespace cfgkit
