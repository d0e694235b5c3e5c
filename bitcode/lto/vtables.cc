#include "bitcode/lto/vtables.h"

#include <optional>
#include <span>
#include <utility>

#include "bitcode/lto/references.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::lto {
namespace {

// Empty unless the value is such an expression.
std::span<const ValueId> OperandsIf(const IrView& ir, ValueId value, Opcode opcode) {
  const bool matches = value.is_constant() &&
                       ir.constant(value).kind() == ConstantKind::kExpression &&
                       ir.constant(value).expression().opcode == opcode;
  return matches ? ir.constant(value).operands() : std::span<const ValueId>();
}

// A slot holds a pointer, or in a relative vtable trunc(target - place in the vtable).
GlobalId TargetOfSlot(const IrView& ir, ValueId slot, GlobalId vtable) {
  const std::span<const ValueId> wide = OperandsIf(ir, slot, Opcode::kTrunc);
  if (wide.empty()) return WithoutCasts(ir, slot).global();
  const std::span<const ValueId> ends = OperandsIf(ir, wide[0], Opcode::kSub);
  if (ends.empty() || BaseOf(ir, ends[1]) != vtable) return {};
  const std::span<const ValueId> pointer = OperandsIf(ir, ends[0], Opcode::kPtrToInt);
  if (pointer.empty()) return {};
  const ValueId target = WithoutCasts(ir, pointer[0]);
  const bool is_wrapped =
      target.is_constant() && ir.constant(target).kind() == ConstantKind::kDsoLocalEquivalent;
  return (is_wrapped ? ir.constant(target).operands()[0] : target).global();
}

std::optional<uint64_t> MemberOffset(const TypeTable& types, TypeId type, uint64_t index,
                                     DataLayout& layout) {
  if (types[type].kind == TypeKind::kStruct) return layout.FieldOffset(type, index);
  if (types[type].kind != TypeKind::kArray) return std::nullopt;
  const std::optional<TypeLayout> element = layout.LayoutOf(types[type].element);
  if (!element) return std::nullopt;
  return index * element->alloc_bytes;
}

}  // namespace

std::vector<VtableSlot> FindVtableSlots(const Module& module, GlobalId vtable,
                                        const IdMap<GlobalId, GlobalId>& objects,
                                        DataLayout& layout) {
  const IrView ir(module);
  std::vector<VtableSlot> slots;
  std::vector<std::pair<ValueId, uint64_t>> pending = {{module.global(vtable).initializer, 0}};
  while (!pending.empty()) {
    const auto [value, offset] = pending.back();
    pending.pop_back();
    if (value.is_constant() && ir.constant(value).kind() == ConstantKind::kAggregate) {
      const std::span<const ValueId> members = ir.constant(value).operands();
      for (size_t index = members.size(); index-- > 0;) {
        const std::optional<uint64_t> inner =
            MemberOffset(ir.types(), ir.TypeOf(value), index, layout);
        if (inner) pending.emplace_back(members[index], offset + *inner);
      }
      continue;
    }
    const GlobalId target = TargetOfSlot(ir, value, vtable);
    if (!target || !objects[target] || !module.global(objects[target]).is_function()) continue;
    // Calling it is undefined, so it is no rival of the other implementations.
    if (module.global(target).name != "__cxa_pure_virtual") slots.push_back({target, offset});
  }
  return slots;
}

}  // namespace cfgkit::lto
