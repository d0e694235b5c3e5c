#include "passes/convert/pointers/typed_attributes.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "cfg/ir/inline_asm.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "passes/convert/pointers/intrinsic_pointees.h"

namespace cfgkit::convert::pointers {
namespace {

// Calls `change` on each attribute, and keeps it if that returns true. All ids stay.
template <typename Change>
void ChangeEveryAttribute(Module& module, Change change) {
  const AttributeTable old = std::exchange(module.attributes(), {});
  std::vector<Attribute> kept;
  for (AttributeSetId set : IdRange<AttributeSetId>(old.set_count())) {
    kept.clear();
    for (Attribute attribute : old.set(set)) {
      if (change(attribute)) kept.push_back(attribute);
    }
    module.attributes().AddSet(kept);
  }
  std::vector<SlotAttributes> slots;
  for (AttributeListId list : IdRange<AttributeListId>(old.list_count())) {
    slots.clear();
    for (const SlotAttributes& slot : old.list(list)) {
      if (!module.attributes().set(slot.set).empty()) slots.push_back(slot);
    }
    module.attributes().AddList(slots);
  }
}

class PointeeStater {
 public:
  explicit PointeeStater(Module& module)
      : module_(module), table_(module.attributes()), lacks_types_(table_.list_count()) {}

  void Run() {
    for (AttributeListId list : IdRange<AttributeListId>(table_.list_count())) {
      for (const SlotAttributes& slot : table_.list(list)) {
        if (std::ranges::any_of(table_.set(slot.set), internal::LeavesTypeOut))
          lacks_types_[list] = true;
      }
    }
    element_arguments_.Assign(module_.global_count());
    for (GlobalId id : module_.globals()) {
      Global& global = module_.global(id);
      if (!global.is_function()) continue;
      element_arguments_[id] = ArgumentWithElementType(global.name);
      if (!LacksTypes(global.attributes)) continue;
      global.attributes = Stated(global.attributes, module_.types()[global.value_type].members, {});
    }
    for (GlobalId id : module_.DefinedFunctions()) {
      Body& body = *module_.body(id);
      for (BlockId block : body.blocks()) {
        for (InstId inst : body.insts(block)) {
          if (IsCall(body.opcode(inst))) VisitCall(body, inst);
        }
      }
    }
  }

 private:
  bool LacksTypes(AttributeListId list) const { return list && lacks_types_[list] != 0; }

  void VisitCall(Body& body, InstId inst) {
    const IrView ir(module_, body);
    const CallView call(body, inst);
    const ValueId callee = call.callee();
    std::vector<bool> indirect;
    if (callee.is_constant() && ir.constant(callee).kind() == ConstantKind::kInlineAsm) {
      indirect = internal::IndirectArguments(ir.constant(callee).inline_asm().constraints);
    } else if (callee.is_global() && element_arguments_[callee.global()]) {
      indirect.resize(*element_arguments_[callee.global()]);
      indirect.push_back(true);
    }
    if (indirect.empty() && !LacksTypes(call.attributes())) return;
    std::vector<TypeId> arguments;
    for (ValueId argument : call.arguments()) arguments.push_back(ir.TypeOf(argument));
    std::vector<uint32_t> immediates(body.immediate_count(inst));
    for (uint32_t at = 0; at < immediates.size(); ++at) immediates[at] = body.immediate(inst, at);
    std::ranges::copy(
        CallView::Immediates(call.function_type(), Stated(call.attributes(), arguments, indirect)),
        immediates.begin());
    body.ReplaceInst(inst, body.inst(inst), body.operands(inst), immediates);
  }

  AttributeListId Stated(AttributeListId list, std::span<const TypeId> arguments,
                         const std::vector<bool>& indirect) {
    std::vector<SlotAttributes> slots(table_.list(list).begin(), table_.list(list).end());
    std::vector<uint32_t> key = {list.index()};
    for (uint32_t position = 0; position < arguments.size(); ++position) {
      const Type& type = module_.types()[arguments[position]];
      if (!type.is_pointer()) continue;
      const AttributeSlot slot = ParameterSlot(position);
      const AttributeSetId old = table_.SetOf(list, slot);
      const bool adds_one = position < indirect.size() && indirect[position] &&
                            table_.Find(list, slot, AttributeKind::kElementType) == nullptr;
      if (!adds_one && std::ranges::none_of(table_.set(old), internal::LeavesTypeOut)) continue;
      const AttributeSetId set = StatedSet(old, type.element, adds_one);
      const auto found = std::ranges::find(slots, slot, &SlotAttributes::slot);
      (found != slots.end() ? *found : slots.emplace_back()) = {slot, set};
      key.insert(key.end(), {position, set.index()});
    }
    if (key.size() == 1) return list;
    const auto [known, is_new] = lists_.try_emplace(std::move(key));
    if (is_new) known->second = table_.AddList(slots).index();
    return AttributeListId(known->second);
  }

  AttributeSetId StatedSet(AttributeSetId old, TypeId pointee, bool adds_element_type) {
    const auto [known, is_new] =
        sets_.try_emplace({old.index(), pointee.index(), uint32_t{adds_element_type}});
    if (!is_new) return AttributeSetId(known->second);
    std::vector<Attribute> attributes(table_.set(old).begin(), table_.set(old).end());
    if (adds_element_type) attributes.push_back({.kind = AttributeKind::kElementType});
    for (Attribute& attribute : attributes) {
      if (!internal::LeavesTypeOut(attribute)) continue;
      attribute = {.kind = attribute.kind, .form = AttributeForm::kType, .type = pointee};
    }
    known->second = table_.AddSet(attributes).index();
    return AttributeSetId(known->second);
  }

  Module& module_;
  AttributeTable& table_;
  IdMap<AttributeListId, uint8_t> lacks_types_;
  IdMap<GlobalId, std::optional<uint32_t>> element_arguments_;
  std::map<std::vector<uint32_t>, uint32_t> sets_;
  std::map<std::vector<uint32_t>, uint32_t> lists_;
};

}  // namespace

TypeId StatedPointee(const AttributeTable& table, AttributeSetId set) {
  for (const Attribute& attribute : table.set(set)) {
    if (attribute.type) return attribute.type;
  }
  return {};
}

void StatePointees(Module& module) { PointeeStater(module).Run(); }

void ImplyPointees(Module& module, int release) {
  if (release >= 14) return;
  ChangeEveryAttribute(module, [release](Attribute& attribute) {
    const AttributeKind kind = attribute.kind;
    if ((kind == AttributeKind::kByVal && release < 9) ||
        (kind == AttributeKind::kStructRet && release < 12) ||
        (kind == AttributeKind::kInAlloca && release < 13)) {
      attribute = {.kind = kind};
    }
    return kind != AttributeKind::kElementType;
  });
}

void RetypeAttributes(Module& module, const IdMap<Node, TypeId>& types) {
  ChangeEveryAttribute(module, [&](Attribute& attribute) {
    if (attribute.type) attribute.type = types[Plain(attribute.type)];
    return true;
  });
}

}  // namespace cfgkit::convert::pointers
