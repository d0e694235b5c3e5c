#include "cfg/ir/verify/variables.h"

#include <span>

#include "cfg/ir/verify/nodes.h"
#include "cfg/ir/verify/operations.h"

namespace cfgkit::verify {
namespace {

// `llvm.global_ctors` and `llvm.global_dtors`.
Fault CheckStructorEntry(Context& context, const Type& entry) {
  const TypeTable& types = context.module().types();
  const std::span<const TypeId> fields = entry.members;
  // LLVM adds the third field as it reads bitcode.
  const bool is_old = fields.size() == 2 && (context.is_bitcode() || !context.Since(9));
  return Require(entry.kind == TypeKind::kStruct &&
                     (is_old || (fields.size() == 3 && types[fields[2]].is_pointer())) &&
                     fields[0] == kInt32Type && types[fields[1]].is_pointer() &&
                     (!context.Since(15) || context.layout() == nullptr ||
                      types[fields[1]].address_space == context.layout()->program_address_space()),
                 "its entries are not a priority, a function and a pointer");
}

// `llvm.used` and `llvm.compiler.used`.
Fault CheckUsedList(const IrView& ir, const Global& list, const Type& entry) {
  if (!entry.is_pointer()) return "its entries are not pointers";
  if (!list.initializer) return {};
  constexpr const char* kNotNamed = "an entry is not a global with a name";
  if (!list.initializer.is_constant() ||
      ir.constant(list.initializer).kind() != ConstantKind::kAggregate)
    return kNotNamed;
  for (ValueId member : ir.constant(list.initializer).operands()) {
    const GlobalId global = Uncast(ir, member).global();
    if (!global || ir.module().global(global).name.empty()) return kNotNamed;
  }
  return {};
}

Fault CheckLinkerList(Context& context, const Global& list) {
  const IrView ir(context.module());
  if (list.initializer && list.linkage != Linkage::kAppending)
    return "its name needs the linkage appending";
  const Type& array = ir.types()[list.value_type];
  if (array.kind != TypeKind::kArray) return {};
  const Type& entry = ir.types()[array.element];
  return list.name.ends_with("used") ? CheckUsedList(ir, list, entry)
                                     : CheckStructorEntry(context, entry);
}

}  // namespace

Fault CheckVariable(Context& context, const Global& variable) {
  const IrView ir(context.module());
  const Type& type = ir.types()[variable.value_type];
  const TypeTraits traits = context.TraitsOf(variable.value_type);
  if (!CanBeMember(type) || type.kind == TypeKind::kX86Amx || traits.is_scalable ||
      traits.is_never_global) {
    return "a variable cannot have its type";
  }
  if (variable.initializer) {
    if (ir.TypeOf(variable.initializer) != variable.value_type)
      return "its initializer has another type";
    if (traits.is_unsized && context.Since(21)) return "its initializer has no size";
    if (variable.linkage == Linkage::kCommon &&
        (variable.is_constant || !IsZero(ir, variable.initializer))) {
      return "a common variable must start as zero, and cannot be constant";
    }
  }
  return IsLinkerList(variable.name) ? CheckLinkerList(context, variable) : Fault();
}

}  // namespace cfgkit::verify
