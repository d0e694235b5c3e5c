#include "passes/convert/intrinsics/planner.h"

#include <algorithm>
#include <utility>

#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/verify/signatures.h"
#include "passes/convert/intrinsics/known_releases.h"

namespace cfgkit::convert {
namespace {

constexpr size_t kStemStart = std::string_view("llvm.").size();

// No later release has these, nor upgrades them.
struct WithdrawnIntrinsic {
  std::string_view name;
  int last;
};
constexpr WithdrawnIntrinsic kWithdrawnIntrinsics[] = {
    {"llvm.memcpy.element.atomic", 4},
    {"llvm.experimental.vector.reduce.fadd", 8},
    {"llvm.experimental.vector.reduce.fmul", 8},
    {"llvm.longjmp", 9},
    {"llvm.setjmp", 9},
    {"llvm.siglongjmp", 9},
    {"llvm.sigsetjmp", 9},
    {"llvm.matrix.columnwise", 10},
    {"llvm.coro.param", 13},
    {"llvm.instrprof.mcdc.condbitmap.update", 18},
    {"llvm.experimental.vp.splat", 21},
};

const Expansion* FindExpansion(std::span<const Expansion> rows, std::string_view name) {
  for (const Expansion& row : rows) {
    if (row.stem == name.substr(kStemStart)) return &row;
  }
  return nullptr;
}

const Expansion* FindGenericExpansion(std::string_view name) {
  for (const auto rows : {IntegerExpansions, FloatExpansions, VectorExpansions, OtherExpansions}) {
    if (const Expansion* row = FindExpansion(rows(), name)) return row;
  }
  return nullptr;
}

// Some intrinsics are older than their overloads on vectors, or than their present parameters.
LlvmVersion FirstWithOverload(const TypeTable& types, const Global& function) {
  const std::string_view stem = function.intrinsic->name.substr(kStemStart);
  const Type& type = types[function.value_type];
  const bool takes_vector = !type.members.empty() && types[type.members[0]].is_vector();
  LlvmVersion first = function.intrinsic->first;
  for (const RenamedIntrinsic& row : RenamedIntrinsics()) {
    if (row.stem == stem) first = Llvm(row.old_since);
  }
  if (takes_vector && stem.ends_with(".with.overflow")) return Llvm(9);
  if (takes_vector && (stem == "lrint" || stem == "llrint" || stem == "ptrmask")) return Llvm(18);
  if (takes_vector && (stem == "lround" || stem == "llround")) return Llvm(20);
  if (stem == "experimental.patchpoint" && type.element != kInt64Type) return Llvm(19);
  if (stem.starts_with("experimental.constrained.") && type.members.size() > 1 &&
      function.intrinsic->signature.find('|') != std::string_view::npos &&
      type.members.rbegin()[1] != kMetadataType) {
    return Llvm(10);
  }
  return first;
}

class IntrinsicPlanner {
 public:
  explicit IntrinsicPlanner(Conversion& conversion)
      : conversion_(conversion), module_(conversion.module()) {}

  std::vector<std::unique_ptr<IntrinsicPlan>> Run() {
    plans_.resize(module_.global_count());
    for (const GlobalId id : module_.globals()) {
      const Global& global = module_.global(id);
      if (global.is_function() && !global.has_body && IsIntrinsicName(global.name) &&
          !global.intrinsic->Has(CallTrait::kDebug)) {
        Plan(id);
      }
    }
    // A new form may need the name of any old one.
    for (auto& [id, form] : forms_) {
      const Global old = module_.global(id);
      const GlobalId callee = conversion_.Declare(
          form.name, form.type, MoveAttributes(module_, form, old.value_type, old.attributes));
      if (callee) {
        plans_[id.index()]->reformer =
            std::make_unique<CallReformer>(std::move(form), old.value_type, callee);
      } else {
        plans_[id.index()]->refusal = form.name + ", whose name is taken";
      }
    }
    return std::move(plans_);
  }

 private:
  IntrinsicPlan& Start(GlobalId id) {
    conversion_.Retire(id);
    plans_[id.index()] = std::make_unique<IntrinsicPlan>();
    return *plans_[id.index()];
  }

  bool IsKnown(Global function) const {
    // Text may give several overloads one name, which the parser then numbers.
    const std::string_view stem = function.intrinsic->name;
    if (function.name.find_first_not_of(".0123456789", stem.size()) == std::string_view::npos)
      function.name = stem;
    return function.intrinsic->id == Intrinsic::kPseudoProbe ||
           verify::MatchesSchema(module_, function);
  }

  void Plan(GlobalId id) {
    const std::string_view old_name = module_.global(id).name;
    for (const WithdrawnIntrinsic& row : kWithdrawnIntrinsics) {
      if (!HasStem(old_name, row.name) || conversion_.to() <= Llvm(row.last)) continue;
      Start(id).refusal = old_name;
      return;
    }
    const std::string name = NewestName(old_name);
    Global function = module_.global(id);
    function.name = name;
    function.intrinsic = &FindIntrinsic(name);
    if (!IsKnown(function) || function.intrinsic->gpu != GpuTarget::kNone) return PlanUnknown(id);

    const LlvmVersion to = conversion_.to();
    if (const Expansion* lacked = FindExpansion(LibNvvmExpansions(), function.intrinsic->name);
        lacked != nullptr && conversion_.is_for_libnvvm()) {
      Start(id).expansion = lacked;
      return;
    }
    const Expansion* expansion = FindGenericExpansion(function.intrinsic->name);
    const bool exists =
        FirstWithOverload(module_.types(), function) <= to && to <= function.intrinsic->last;
    IntrinsicForm form;
    if (expansion != nullptr && (!exists || conversion_.Before(expansion->usable_since))) {
      Start(id).expansion = expansion;
    } else if (!exists || !FindForm(conversion_, function, form)) {
      Start(id).refusal = old_name;
    } else if (form.name != old_name || form.type != function.value_type) {
      Start(id);
      forms_.emplace_back(id, std::move(form));
    }
  }

  // A later release upgrades by itself what an earlier one wrote.
  void PlanUnknown(GlobalId id) {
    const std::string name(module_.global(id).name);
    const Expansion* expansion = FindExpansion(TargetExpansions(), name);
    if (expansion != nullptr && conversion_.Before(expansion->usable_since)) {
      Start(id).expansion = expansion;
    } else if (expansion == nullptr && conversion_.to() < conversion_.from() &&
               conversion_.to() < VouchedSince(name).value_or(kCurrent)) {
      Start(id).refusal = name + ", which it is not known to have";
    }
  }

  Conversion& conversion_;
  Module& module_;
  std::vector<std::unique_ptr<IntrinsicPlan>> plans_;
  std::vector<std::pair<GlobalId, IntrinsicForm>> forms_;
};

}  // namespace

std::vector<std::unique_ptr<IntrinsicPlan>> PlanIntrinsics(Conversion& conversion) {
  return IntrinsicPlanner(conversion).Run();
}

}  // namespace cfgkit::convert
