#include "cfg/analysis/openmp/parallel_regions.h"

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "absl/strings/string_view.h"
#include "cfg/analysis/kernels.h"
#include "cfg/analysis/openmp/abi.h"
#include "cfg/analysis/values/addresses.h"
#include "cfg/ir/attributes.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::openmp {
namespace {

// Whether the linker may put other code in its place, or `noipa` says to assume so.
bool MayBeReplaced(const Module& module, const Global& global) {
  return global.is_declaration() || global.is_replaceable() ||
         module.attributes().Find(global.attributes, AttributeSlot::kFunction,
                                  AttributeKind::kNoIpa) != nullptr;
}

bool IsNullPointer(const IrView& ir, ValueId value) {
  return value.is_constant() && ir.constant(value).kind() == ConstantKind::kNull;
}

bool PromisesNoRegions(const Module& module, AttributeListId attributes) {
  const Attribute* assumptions =
      module.attributes().Find(attributes, AttributeSlot::kFunction, "llvm.assume");
  if (assumptions == nullptr) return false;
  const absl::string_view list(assumptions->value.data(), assumptions->value.size());
  const std::vector<absl::string_view> words = absl::StrSplit(list, ',');
  return std::ranges::any_of(words, [](absl::string_view word) {
    return word == "omp_no_openmp" || word == "omp_no_parallelism";
  });
}

}  // namespace

RegionFinder::RegionFinder(const Module& module)
    : module_(module), summaries_(module.global_count()) {}

void RegionFinder::AddBody(const IrView& ir) {
  const Body& body = ir.body();
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      if (IsCall(body.opcode(inst))) AddCall(ir, inst, summaries_[body.function()]);
    }
  }
}

void RegionFinder::AddCall(const IrView& ir, InstId call, Summary& summary) const {
  const CallView view(ir.body(), call);
  if (internal::AsInlineAsm(ir, view.callee()) || PromisesNoRegions(module_, view.attributes()))
    return;
  const GlobalId callee = ir.ResolveFunction(view.callee());
  if (!callee) {
    summary.hides_regions = true;
    return;
  }
  const Global& function = module_.global(callee);
  const std::span<const ValueId> arguments = view.arguments();
  const IntrinsicInfo& row = *function.intrinsic;
  if (row.id == Intrinsic::kOmpParallel && arguments.size() > kWrapperArgument) {
    AddRegion(ir, arguments[kBodyArgument], arguments[kWrapperArgument], summary);
  } else if (row.Has(CallTrait::kOpenMpRuntime) && !function.has_body) {
    summary.hides_regions |=
        row.id == Intrinsic::kOmpParallel || row.id == Intrinsic::kOmpOtherParallel;
    for (ValueId argument : arguments.last(std::min<size_t>(row.callbacks, arguments.size()))) {
      AddCallback(ir, argument, summary);
    }
  } else if (!IsIntrinsicName(function.name) && !PromisesNoRegions(module_, function.attributes)) {
    summary.callees.push_back(callee);
  }
}

// The runtime may call what it is given, such as the body of a task.
void RegionFinder::AddCallback(const IrView& ir, ValueId argument, Summary& summary) {
  if (const GlobalId function = ir.ResolveFunction(argument)) {
    summary.callees.push_back(function);
    return;
  }
  const GlobalId global = ir.ResolveGlobal(argument);
  const bool is_variable = global && ir.module().global(global).kind == GlobalKind::kVariable;
  summary.hides_regions |=
      ir.types()[ir.TypeOf(argument)].is_pointer() && !is_variable && !IsNullPointer(ir, argument);
}

// Where LLVM has built a worker loop, a variable stands in for the wrapper.
void RegionFinder::AddRegion(const IrView& ir, ValueId body, ValueId wrapper, Summary& summary) {
  const ParallelRegion region = {ir.ResolveFunction(body), ir.ResolveFunction(wrapper)};
  summary.hides_regions |= !IsNullPointer(ir, wrapper) && !ir.ResolveGlobal(wrapper);
  summary.regions.push_back(region);
}

// What the kernel's own thread can call is searched first, and then what the regions add.
void RegionFinder::FindRegionsOf(Kernel& kernel) const {
  std::vector<GlobalId> functions;
  std::set<GlobalId> seen_functions;
  std::set<std::pair<GlobalId, GlobalId>> seen_regions;
  const auto reach = [&](GlobalId function) {
    if (function && seen_functions.insert(function).second) functions.push_back(function);
  };
  reach(kernel.function);
  size_t next = 0;
  for (bool nested : {false, true}) {
    for (const ParallelRegion& region : kernel.regions) reach(region.body);
    for (; next < functions.size(); ++next) {
      const GlobalId function = functions[next];
      const Summary& summary = summaries_[function];
      const bool may_be_replaced = next > 0 && MayBeReplaced(module_, module_.global(function));
      kernel.has_unknown_regions |= !nested && (summary.hides_regions || may_be_replaced);
      std::ranges::for_each(summary.callees, reach);
      for (const ParallelRegion& region : summary.regions) {
        if (!seen_regions.emplace(region.body, region.wrapper).second) continue;
        kernel.regions.push_back({region.body, region.wrapper, nested});
        if (nested) reach(region.body);
      }
    }
  }
}

}  // namespace cfgkit::openmp
