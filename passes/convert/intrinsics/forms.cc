#include "passes/convert/intrinsics/forms.h"

#include <algorithm>
#include <bit>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"
#include "passes/convert/attributes.h"
#include "passes/convert/intrinsics/known_releases.h"
#include "passes/convert/mangling.h"

namespace cfgkit::convert {
namespace {

using ParameterKind = ChangedParameter::Kind;

constexpr std::string_view kLlvmPrefix = "llvm.";

constexpr RenamedIntrinsic kRenamedIntrinsics[] = {
    {"launder.invariant.group", 7, "invariant.group.barrier", 7},
    {"eh.recoverfp", 8, "x86.seh.recoverfp", 7},
    {"vector.reduce", 12, "experimental.vector.reduce.v2", 12},
    {"vector.reduce", 12, "experimental.vector.reduce", 12},
    {"vector.extract", 15, "experimental.vector.extract", 12},
    {"vector.insert", 15, "experimental.vector.insert", 12},
    {"get.rounding", 16, "flt.rounds", 7},
    {"vector.deinterleave2", 19, "experimental.vector.deinterleave2", 17},
    {"vector.interleave2", 19, "experimental.vector.interleave2", 17},
    {"vector.reverse", 19, "experimental.vector.reverse", 13},
    {"vector.splice", 19, "experimental.vector.splice", 13},
    {"stepvector", 20, "experimental.stepvector", 13},
    {"vector.partial.reduce.add", 22, "experimental.vector.partial.reduce.add", 19},
};

constexpr ChangedParameter kChangedParameters[] = {
    {"ctlz", 3, ParameterKind::kFalse, 1, 2},
    {"cttz", 3, ParameterKind::kFalse, 1, 2},
    {"objectsize", 5, ParameterKind::kFalse, 2, 3},
    {"memcpy", 7, ParameterKind::kAlignment, 3, 5},
    {"memmove", 7, ParameterKind::kAlignment, 3, 5},
    {"memset", 7, ParameterKind::kAlignment, 3, 5},
    {"objectsize", 9, ParameterKind::kFalse, 3, 4},
    {"ptr.annotation", 12, ParameterKind::kNullPointer, 4, 5},
    {"var.annotation", 12, ParameterKind::kNullPointer, 4, 5},
    {"coro.end", 18, ParameterKind::kNoToken, 2, 3},
    {"lifetime.end", 22, ParameterKind::kSlotSize, 0, 2},
    {"lifetime.start", 22, ParameterKind::kSlotSize, 0, 2},
    {"masked.gather", 22, ParameterKind::kAlignment, 1, 4},
    {"masked.load", 22, ParameterKind::kAlignment, 1, 4},
    {"masked.scatter", 22, ParameterKind::kAlignment, 2, 4},
    {"masked.store", 22, ParameterKind::kAlignment, 2, 4},
};

constexpr ChangedOverloads kOverloadChanges[] = {
    {"invariant.end", 4, "", "2"},
    {"invariant.start", 4, "", "1"},
    {"masked.gather", 5, "r", "r0"},
    {"masked.load", 4, "r", "r0"},
    {"masked.scatter", 5, "0", "01"},
    {"masked.store", 4, "0", "01"},
    {"objectsize", 4, "r", "r0"},
    {"launder.invariant.group", 6, "", "r"},
    {"lifetime.end", 5, "", "l"},
    {"lifetime.start", 5, "", "l"},
    {"addressofreturnaddress", 10, "", "r"},
    {"frameaddress", 10, "", "r"},
    {"prefetch", 10, "", "0"},
    {"sponentry", 10, "", "r"},
    {"powi", 13, "r", "r1"},
    {"annotation", 16, "r", "r1"},
    {"ptr.annotation", 16, "r", "r1"},
    {"var.annotation", 16, "", "01"},
    {"stackrestore", 18, "", "0"},
    {"stacksave", 18, "", "r"},
    {"eh.typeid.for", 19, "", "0"},
    {"va_copy", 19, "", "0"},
    {"va_end", 19, "", "0"},
    {"va_start", 19, "", "0"},
    {"thread.pointer", 21, "", "r"},
    {"clear_cache", 23, "", "0"},
    {"returnaddress", 23, "", "r"},
};

// Before this, `llvm.coro.end` gives the opposite of `llvm.coro.is_in_ramp`.
constexpr int kVoidCoroutineEnds = 22;

TypeId TypeOfAdded(const TypeTable& types, ParameterKind kind, std::span<const TypeId> others) {
  switch (kind) {
    case ParameterKind::kSlotSize:
      return kInt64Type;
    case ParameterKind::kAlignment:
      return kInt32Type;
    case ParameterKind::kFalse:
      return kInt1Type;
    case ParameterKind::kNullPointer:
      return types.ScalarOf(others[1]);
    case ParameterKind::kNoToken:
      break;
  }
  return kTokenType;
}

// False if a type that the name does not spell is not the one that it then must be.
bool SpellOverloads(const Conversion& conversion, const ChangedOverloads& row,
                    IntrinsicForm& form) {
  const TypeTable& types = conversion.types();
  const Type& function = types[form.type];
  const std::string_view spelt = conversion.Before(row.since) ? row.before : row.after;
  std::vector<TypeId> overloads;
  for (const char which : row.after) {
    const TypeId type = which == 'r'   ? function.element
                        : which == 'l' ? function.members.back()
                                       : function.members[which - '0'];
    if (spelt.find(which) != std::string_view::npos) {
      overloads.push_back(type);
    } else if (types[type].is_pointer() ? types[type].address_space != 0 : type != kInt32Type) {
      return false;
    }
  }
  form.name = OverloadName(types, std::string(kLlvmPrefix).append(row.stem), overloads);
  return true;
}

// The alignment of a masked access is that of its one pointer. A copy's is that of both.
uint32_t AlignedPointerCount(const ChangedParameter& change) {
  return change.stem == "memcpy" || change.stem == "memmove" ? 2 : 1;
}
uint32_t FirstAlignedPointer(const ChangedParameter& change) {
  return change.stem.starts_with("masked") ? change.position - 1 : 0;
}

ValueId SizeOfSlot(Emitter& out, ValueId pointer) {
  const InstId slot = SlotAt(out.ir(), pointer);
  uint64_t bytes = UINT64_MAX;  // All of it.
  if (slot && out.ir().AsInteger(AllocaView(out.body(), slot).count()) == 1) {
    const TypeId type = AllocaView(out.body(), slot).allocated_type();
    if (const auto layout = out.conversion().layout().LayoutOf(type)) bytes = layout->alloc_bytes;
  }
  return out.Integer(kInt64Type, out.module().header().data_layout.empty() ? UINT64_MAX : bytes);
}

}  // namespace

std::span<const RenamedIntrinsic> RenamedIntrinsics() { return kRenamedIntrinsics; }
std::span<const ChangedParameter> ChangedParameters() { return kChangedParameters; }
std::span<const ChangedOverloads> OverloadChanges() { return kOverloadChanges; }

std::string NewestName(std::string_view name) {
  const std::string_view rest = name.substr(kLlvmPrefix.size());
  // These two once ignored their first operand.
  if (HasStem(rest, "experimental.vector.reduce.fadd") ||
      HasStem(rest, "experimental.vector.reduce.fmul")) {
    return std::string(name);
  }
  // This is no overload of `vector.extract`.
  if (HasStem(rest, "experimental.vector.extract.last.active")) return std::string(name);
  for (const RenamedIntrinsic& row : kRenamedIntrinsics) {
    if (!HasStem(rest, row.old_stem)) continue;
    return std::string(kLlvmPrefix).append(row.stem).append(rest.substr(row.old_stem.size()));
  }
  return std::string(name);
}

bool FindForm(const Conversion& conversion, const Global& function, IntrinsicForm& form) {
  const TypeTable& types = conversion.types();
  const std::string_view stem = function.intrinsic->name.substr(kLlvmPrefix.size());
  const Type& old = types[function.value_type];
  std::vector<TypeId> parameters(old.members.begin(), old.members.end());
  form.name = function.name;
  for (const ChangedParameter& change : kChangedParameters) {
    if (change.stem != stem) continue;
    const bool is_wanted = conversion.Before(change.since) == change.is_retired();
    if (is_wanted == (parameters.size() >= change.count)) continue;
    form.changes.push_back(&change);
    const auto place = parameters.begin() + change.position;
    is_wanted ? parameters.insert(place, TypeOfAdded(types, change.kind, parameters))
              : parameters.erase(place);
  }
  TypeId result = old.element;
  if (stem == "coro.end" || stem == "coro.end.async") {
    result = conversion.Before(kVoidCoroutineEnds) ? kInt1Type : kVoidType;
  }
  form.type = types.Function(result, parameters, old.variadic);

  for (const ChangedOverloads& row : kOverloadChanges) {
    if (row.stem == stem) return SpellOverloads(conversion, row, form);
  }
  if (stem.starts_with("vector.reduce.")) {
    form.name = OverloadName(types, function.intrinsic->name, {&parameters.back(), 1});
  }
  for (const RenamedIntrinsic& row : kRenamedIntrinsics) {
    if (row.stem != stem || !conversion.Before(row.since)) continue;
    form.name.replace(kLlvmPrefix.size(), stem.size(), row.old_stem);
  }
  return true;
}

AttributeListId MoveAttributes(Module& module, const IntrinsicForm& form, TypeId old_type,
                               AttributeListId list) {
  if (!list || form.type == old_type) return list;
  const std::span<const SlotAttributes> old = module.attributes().list(list);
  std::vector<SlotAttributes> slots(old.begin(), old.end());
  const Type& type = module.types()[form.type];
  const bool adds = type.members.size() > module.types()[old_type].members.size();
  for (const ChangedParameter* change : form.changes) {
    const AttributeSlot changed = ParameterSlot(change->position);
    if (!adds)
      std::erase_if(slots, [&](const SlotAttributes& each) { return each.slot == changed; });
    for (SlotAttributes& each : slots) {
      if (each.slot < changed || each.slot == AttributeSlot::kFunction) continue;
      each.slot = static_cast<AttributeSlot>(static_cast<uint32_t>(each.slot) + (adds ? 1 : -1));
    }
  }
  if (type.element == kVoidType) {
    std::erase_if(slots,
                  [](const SlotAttributes& each) { return each.slot == AttributeSlot::kResult; });
  }
  return module.attributes().AddList(slots);
}

bool CallReformer::Reform(Emitter& out, InstId call) {
  Body& body = out.body();
  const CallView view(body, call);
  const AttributeListId attributes = view.attributes();
  operands_.assign(body.operands(call).begin(), body.operands(call).end());
  std::vector<uint32_t> immediates = ImmediatesOf(body, call);
  operands_[0] = callee_;
  uint64_t alignment = 0;
  for (const ChangedParameter* change : form_.changes) {
    if (!Change(out, *change, attributes, alignment)) return false;
  }
  immediates[0] = form_.type.index();
  immediates[1] = AttributesFor(out.conversion().module(), attributes, alignment).index();
  Inst inst = body.inst(call);
  const bool loses_result = inst.has_result() && out.types()[form_.type].element == kVoidType;
  inst.type = out.types()[form_.type].element;
  if (!loses_result) {
    body.ReplaceInst(call, inst, operands_, immediates);
    out.Insert(call);
    return true;
  }
  out.Add(inst, operands_, immediates);
  const ValueId is_in_ramp = out.CallNamed("llvm.coro.is_in_ramp", kInt1Type, {});
  if (is_in_ramp) out.Replace(call, out.Binary(Opcode::kXor, is_in_ramp, out.Bool(true)));
  return static_cast<bool>(is_in_ramp);
}

bool CallReformer::Change(Emitter& out, const ChangedParameter& change, AttributeListId attributes,
                          uint64_t& alignment) {
  const std::span<const TypeId> parameters = out.types()[form_.type].members;
  const auto place = operands_.begin() + 1 + change.position;
  if (parameters.size() < out.types()[old_type_].members.size()) {
    const ValueId argument = *place;
    operands_.erase(place);
    if (change.kind == ParameterKind::kAlignment) {
      alignment = out.ir().AsInteger(argument).value_or(0);
      // To a gather or scatter, 0 is the alignment of an element, which is at least 1.
      if (!std::has_single_bit(alignment)) alignment = 0;
    } else if (change.kind == ParameterKind::kSlotSize) {
      if (const InstId slot = SlotAt(out.ir(), operands_[1])) operands_[1] = slot;
    }
    return change.kind != ParameterKind::kNoToken || argument.is_constant();
  }
  ValueId added;
  if (change.kind == ParameterKind::kSlotSize) {
    added = SizeOfSlot(out, operands_[1]);
  } else if (change.kind == ParameterKind::kAlignment) {
    const Attribute* stated = out.module().attributes().Find(
        attributes, ParameterSlot(FirstAlignedPointer(change)), AttributeKind::kAlign);
    added = out.Int32(stated != nullptr ? std::min<uint64_t>(stated->integer, 1U << 29) : 1);
  } else {
    added = out.Null(parameters[change.position]);
  }
  operands_.insert(place, added);
  return true;
}

AttributeListId CallReformer::AttributesFor(Module& module, AttributeListId old,
                                            uint64_t alignment) {
  const auto [entry, is_new] = lists_.try_emplace({old, alignment});
  if (!is_new) return entry->second;
  entry->second = MoveAttributes(module, form_, old_type_, old);
  if (form_.changes.empty() || form_.changes[0]->kind != ParameterKind::kAlignment)
    return entry->second;
  const ChangedParameter& change = *form_.changes[0];
  for (uint32_t at = 0; at < AlignedPointerCount(change); ++at) {
    const Attribute align = {
        .kind = AttributeKind::kAlign, .form = AttributeForm::kInteger, .integer = alignment};
    entry->second = WithAttribute(module.attributes(), entry->second,
                                  ParameterSlot(FirstAlignedPointer(change) + at), align,
                                  /*is_present=*/alignment != 0);
  }
  return entry->second;
}

InstId SlotAt(const IrView& ir, ValueId pointer) {
  // Unreachable code may cast a pointer to itself.
  constexpr int kMostCasts = 16;
  const Body& body = ir.body();
  for (int step = 0; step < kMostCasts && pointer.is_inst(); ++step) {
    const Opcode opcode = body.opcode(pointer.inst());
    if (opcode == Opcode::kAlloca) return pointer.inst();
    if (opcode != Opcode::kBitCast && opcode != Opcode::kGetElementPtr) break;
    for (const ValueId index : body.operands(pointer.inst()).subspan(1)) {
      if (ir.AsInteger(index) != 0) return {};
    }
    pointer = body.operand(pointer.inst(), 0);
  }
  return {};
}

}  // namespace cfgkit::convert
