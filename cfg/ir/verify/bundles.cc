#include "cfg/ir/verify/bundles.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <string_view>

#include "cfg/ir/verify/nodes.h"
#include "cfg/ir/verify/variables.h"

namespace cfgkit::verify {
namespace {

using BundleOperands = std::span<const ValueId>;

bool IsImmediate32(const IrView& ir, ValueId value) {
  return IsPlainNumber(ir, value) && ir.TypeOf(value) == kInt32Type;
}

bool TakesAnything(const Call&, BundleOperands) { return true; }
bool TakesOne(const Call&, BundleOperands operands) { return operands.size() == 1; }
bool TakesToken(const Call& call, BundleOperands operands) {
  return operands.size() == 1 && call.ir.TypeOf(operands[0]) == kTokenType;
}
bool TakesPad(const Call& call, BundleOperands operands) {
  return operands.size() == 1 && (IsResultOf(call.ir, operands[0], Opcode::kCatchPad) ||
                                  IsResultOf(call.ir, operands[0], Opcode::kCleanupPad));
}
bool TakesTypeHash(const Call& call, BundleOperands operands) {
  return operands.size() == 1 && IsImmediate32(call.ir, operands[0]);
}
bool TakesKey(const Call& call, BundleOperands operands) {
  return !call.is_direct() && operands.size() == 2 && IsImmediate32(call.ir, operands[0]) &&
         call.ir.TypeOf(operands[1]) == kInt64Type;
}
bool TakesSetup(const Call& call, BundleOperands operands) {
  return operands.size() == 1 && IsResultOf(call.ir, operands[0], "llvm.call.preallocated.setup");
}
bool TakesArcFunction(const Call& call, BundleOperands operands) {
  if (!call.result_type().is_pointer() &&
      (call.inst.has_result() ||
       call.ir.FindCallAttribute(call.id, AttributeKind::kNoReturn) == nullptr)) {
    return false;
  }
  // LLVM 13 and 14 had a number here, or nothing.
  if (!call.context.Since(15)) return true;
  const Global* function = operands.size() == 1 ? Call::FunctionIn(call.ir, operands[0]) : nullptr;
  if (function == nullptr) return false;
  for (std::string_view prefix : {"llvm.objc.", "objc_"}) {
    if (!function->name.starts_with(prefix)) continue;
    const std::string_view name = function->name.substr(prefix.size());
    return name == "retainAutoreleasedReturnValue" || name == "claimAutoreleasedReturnValue" ||
           name == "unsafeClaimAutoreleasedReturnValue";
  }
  return false;
}

// A call has at most one of each.
struct BundleRow {
  std::string_view tag;
  bool (*accepts)(const Call& call, BundleOperands operands);
  std::string_view needs = {};
};
constexpr BundleRow kBundles[] = {
    {"cfguardtarget", TakesOne, "one operand"},
    {"clang.arc.attachedcall", TakesArcFunction,
     "a function that retains or claims, and a call that yields a pointer or does not return"},
    {"convergencectrl", TakesToken, "one token"},
    {"deopt", TakesAnything},
    {"funclet", TakesPad, "one catchpad or cleanuppad"},
    {"gc-live", TakesAnything},
    {"gc-transition", TakesAnything},
    {"kcfi", TakesTypeHash, "one constant i32"},
    {"preallocated", TakesSetup, "the token of llvm.call.preallocated.setup"},
    {"ptrauth", TakesKey, "an indirect call, a constant i32 and an i64"},
};

Fault CheckAssumption(const Call& call, std::string_view tag, BundleOperands operands) {
  const auto type_of = [&](ValueId value) -> const Type& {
    return call.ir.types()[call.ir.TypeOf(value)];
  };
  const auto is_pointer = [&](ValueId value) { return type_of(value).is_pointer(); };
  const auto is_integer = [&](ValueId value) { return type_of(value).is_integer(); };
  if (tag == "ignore")
    return Require(operands.size() <= 2 || call.context.is_bitcode(),
                   "has the wrong number of operands");
  if (tag == "separate_storage") {
    return Require(operands.size() == 2 && std::ranges::all_of(operands, is_pointer),
                   "needs two pointers");
  }
  if (tag == "align" || tag == "dereferenceable" ||
      (tag == "dereferenceable_or_null" && call.context.Since(23))) {
    return Require(operands.size() >= 2 && operands.size() <= (tag == "align" ? 3 : 2) &&
                       is_pointer(operands[0]) &&
                       std::ranges::all_of(operands.subspan(1), is_integer),
                   "needs a pointer and an integer");
  }
  const std::span<const AttributeInfo> known = KnownAttributes();
  const auto info = std::ranges::find(known, tag, &AttributeInfo::spelling);
  if (info == known.end() || info->until < call.ir.module().dialect().version)
    return "is no attribute";
  if (info->form == AttributeForm::kInteger) {
    return Require(
        operands.size() == 2 && is_integer(operands[1]) && IsPlainNumber(call.ir, operands[1]),
        "needs a value and a constant integer");
  }
  return Require(operands.size() == ((info->places & kOnParameter) != 0 ? 1 : 0),
                 "has the wrong number of operands");
}

}  // namespace

[[gnu::noinline]] Fault CheckBundles(const Call& call) {
  uint32_t seen_rows = 0;
  for (uint32_t index = 0; index < call.view.bundle_count(); ++index) {
    const OperandBundle bundle = call.view.bundle(index);
    const std::string_view tag = call.ir.module().bundle_tags()[bundle.tag];
    const BundleRow* row = std::ranges::find(kBundles, tag, &BundleRow::tag);
    if (row == std::end(kBundles)) continue;
    const uint32_t bit = 1U << (row - kBundles);
    if ((seen_rows & bit) != 0) return call.context.Say({"it has two \"", tag, "\" bundles"});
    seen_rows |= bit;
    if (!row->accepts(call, bundle.operands)) {
      return call.context.Say({"its \"", tag, "\" bundle needs ", row->needs});
    }
  }
  const auto has_no_address = [&](ValueId value) {
    return value.is_global() && HasNoAddress(call.ir.module().global(value.global()));
  };
  const auto taken =
      std::ranges::count_if(call.ir.body().operands(call.id).subspan(1), has_no_address);
  return Require(taken == 0 || (taken == 1 && call.Bundle("clang.arc.attachedcall")),
                 kAddressTaken);
}

Fault CheckAssumptions(const Call& call) {
  if (call.view.bundle_count() == 0 || !call.context.Since(12)) return {};
  if (call.context.Since(22) && call.Number(0) != 1)
    return "an assumption with bundles needs the condition true";
  for (uint32_t index = 0; index < call.view.bundle_count(); ++index) {
    const OperandBundle bundle = call.view.bundle(index);
    const std::string_view tag = call.ir.module().bundle_tags()[bundle.tag];
    if (const Fault fault = CheckAssumption(call, tag, bundle.operands)) {
      return call.context.Say({"the assumption \"", tag, "\" ", fault.text()});
    }
  }
  return {};
}

}  // namespace cfgkit::verify
