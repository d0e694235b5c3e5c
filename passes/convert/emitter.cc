#include "passes/convert/emitter.h"

#include <algorithm>
#include <array>
#include <string>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/stack_space.h"
#include "passes/convert/mangling.h"

namespace cfgkit::convert {
namespace {

constexpr uint32_t kBitsInWord = 64;
// How many values are looked at to tell whether one is defined.
constexpr size_t kDefinednessBudget = 32;

// With no flags, these make no poison of their own.
bool OnlyPassesPoisonOn(Opcode opcode) {
  using enum Opcode;
  return opcode == kAdd || opcode == kSub || opcode == kMul || opcode == kAnd || opcode == kOr ||
         opcode == kXor || opcode == kICmp || opcode == kFCmp || opcode == kSelect ||
         opcode == kPhi || opcode == kTrunc || opcode == kZExt || opcode == kSExt ||
         opcode == kBitCast || opcode == kPtrToInt || opcode == kIntToPtr;
}

}  // namespace

std::vector<uint32_t> ImmediatesOf(const Body& body, InstId inst) {
  std::vector<uint32_t> immediates(body.immediate_count(inst));
  for (uint32_t at = 0; at < immediates.size(); ++at) immediates[at] = body.immediate(inst, at);
  return immediates;
}

TypeId AccessedType(const IrView& ir, InstId inst) {
  const Inst& access = ir.body().inst(inst);
  return access.opcode == Opcode::kLoad ? access.type
                                        : ir.TypeOf(AccessView(ir.body(), inst).value());
}

uint32_t Emitter::LanesOf(TypeId type) const {
  return types()[type].is_vector() && !types()[type].scalable ? types()[type].length : 0;
}

ValueId Emitter::Mask(TypeId type, uint32_t low, uint32_t high) {
  std::vector<uint64_t> words((ScalarOf(type).bits + kBitsInWord - 1) / kBitsInWord);
  for (uint32_t bit = low; bit < high; ++bit) {
    words[bit / kBitsInWord] |= uint64_t{1} << bit % kBitsInWord;
  }
  return WithWords(type, words);
}

ValueId Emitter::Shifted(TypeId type, uint64_t number, uint32_t shift) {
  std::vector<uint64_t> words((ScalarOf(type).bits + kBitsInWord - 1) / kBitsInWord);
  for (uint32_t bit = shift; number != 0; ++bit, number >>= 1) {
    words[bit / kBitsInWord] |= (number & 1) << bit % kBitsInWord;
  }
  return WithWords(type, words);
}

ValueId Emitter::WithWords(TypeId type, std::span<const uint64_t> words) {
  return words.size() == 1 ? Integer(type, words[0])
                           : body().constants().AddWideScalar(type, words);
}

ValueId Emitter::BitsOf(ValueId value) {
  const TypeId integer = types().Integer(WidthOf(value));
  return Cast(Opcode::kBitCast, value, types().ShapedLike(TypeOf(value), integer));
}

ValueId Emitter::Resize(ValueId value, TypeId type, Opcode extension) {
  if (TypeOf(value) == type) return value;
  return Cast(ScalarOf(type).bits < WidthOf(value) ? Opcode::kTrunc : extension, value, type);
}

ValueId Emitter::AddressAs(ValueId address, TypeId pointee) {
  const TypeId type = module().PointerTo(pointee, types()[TypeOf(address)].address_space);
  return type == TypeOf(address) ? address : Cast(Opcode::kBitCast, address, type);
}

ValueId Emitter::Lane(ValueId vector, uint32_t lane) {
  return Add({.opcode = Opcode::kExtractElement, .type = types().ScalarOf(TypeOf(vector))},
             std::array{vector, Int32(lane)});
}

ValueId Emitter::WithLane(ValueId vector, ValueId element, uint32_t lane) {
  return Add({.opcode = Opcode::kInsertElement, .type = TypeOf(vector)},
             std::array{vector, element, Int32(lane)});
}

ValueId Emitter::Shuffle(ValueId first, ValueId second, std::span<const uint32_t> lanes) {
  const ValueId mask =
      body().constants().AddData(types().Vector(kInt32Type, lanes.size()),
                                 {reinterpret_cast<const char*>(lanes.data()), lanes.size_bytes()});
  const TypeId type = types().Vector(types().ScalarOf(TypeOf(first)), lanes.size());
  return Add({.opcode = Opcode::kShuffleVector, .type = type}, std::array{first, second, mask});
}

ValueId Emitter::CallNamed(std::string_view name, TypeId result,
                           std::span<const ValueId> arguments) {
  std::vector<TypeId> parameters;
  for (const ValueId argument : arguments) parameters.push_back(TypeOf(argument));
  const GlobalId callee = conversion_.Declare(name, types().Function(result, parameters));
  return callee ? ValueId(Call(callee, arguments)) : ValueId();
}

ValueId Emitter::CallOverload(std::string_view name, std::initializer_list<ValueId> arguments) {
  const TypeId type = TypeOf(*arguments.begin());
  return CallNamed(OverloadName(types(), name, {&type, 1}), type, arguments);
}

ValueId Emitter::ScratchSlot(TypeId type) {
  InstId& slot = slots_[type];
  if (slot) return slot;
  DataLayout& layout = conversion_.layout();
  const uint32_t space = internal::StackAddressSpace(conversion_.gpu(), conversion_.to(), &layout);
  Inst inst = {.opcode = Opcode::kAlloca, .type = module().PointerTo(type, space)};
  const std::optional<TypeLayout> size = layout.LayoutOf(type);
  inst.set_access(size ? AlignmentOf(size->preferred_alignment) : Alignment::kUnspecified);
  slot = body().AddInst(inst, std::array{Int32(1)}, std::array{type.index()});
  new_slots_.push_back(slot);
  return slot;
}

ValueId Emitter::Frozen(ValueId value) {
  const TypeId type = TypeOf(value);
  if (ir().IsUndefOrPoison(value)) return Null(type);
  if (IsDefined(value, true)) return value;
  if (!conversion_.Lacks(Feature::kFreeze)) {
    return Add({.opcode = Opcode::kFreeze, .type = type}, std::array{value});
  }
  const ValueId slot = ScratchSlot(type);
  const Alignment alignment = body().inst(slot.inst()).alignment();
  body().mutable_inst(Store(slot, value, alignment)).flags = kVolatile;
  const InstId load = Load(type, slot, alignment);
  body().mutable_inst(load).flags = kVolatile;
  NoteDefined(load);
  return load;
}

void Emitter::NoteDefined(InstId inst) {
  defined_.Grow(body().inst_count());
  defined_[inst] = 1;
}

// A cycle of phis that nothing undefined enters is defined.
bool Emitter::IsDefined(ValueId value, bool nor_poison) {
  std::vector<ValueId> pending = {value};
  std::vector<ValueId> seen;
  while (!pending.empty()) {
    const ValueId next = pending.back();
    pending.pop_back();
    if (std::find(seen.begin(), seen.end(), next) != seen.end()) continue;
    if (seen.size() == kDefinednessBudget) return false;
    seen.push_back(next);
    if (next.is_inst() && !IsDefinedInst(next.inst(), nor_poison, pending)) return false;
    if (next.is_constant() && !IsDefinedConstant(next, nor_poison)) return false;
    if (next.is_argument() &&
        module().attributes().Find(ir().function().attributes, ParameterSlot(next.index()),
                                   AttributeKind::kNoUndef) == nullptr) {
      return false;
    }
  }
  return true;
}

bool Emitter::IsDefinedConstant(ValueId value, bool nor_poison) const {
  const ConstantView constant = ir().constant(value);
  if (constant.kind() == ConstantKind::kPoison) return !nor_poison;
  return constant.kind() != ConstantKind::kUndef && !constant.has_operands();
}

bool Emitter::IsDefinedInst(InstId inst, bool nor_poison, std::vector<ValueId>& pending) const {
  if (inst.index() < defined_.size() && defined_[inst] != 0) return true;
  if (inst.index() < replacements_.size() && replacements_[inst]) {
    pending.push_back(replacements_[inst]);
    return true;
  }
  const Opcode opcode = body().opcode(inst);
  if (opcode == Opcode::kFreeze || opcode == Opcode::kAlloca) return true;
  if (opcode == Opcode::kLoad) {
    const AttachmentKind kind = module().FindAttachmentKind("noundef");
    return kind && body().FindAttachment(inst, kind);
  }
  std::span<const ValueId> operands = body().operands(inst);
  if (IsCall(opcode)) {
    if (ir().FindCallAttribute(inst, AttributeKind::kNoUndef, AttributeSlot::kResult) != nullptr) {
      return true;
    }
    if (nor_poison || ir().IntrinsicOf(inst).effects != Effects::kNone) return false;
    operands = CallView(body(), inst).arguments();
  } else if (nor_poison ? body().inst(inst).flags != 0 || !OnlyPassesPoisonOn(opcode)
                        : InfoOf(opcode).effects != Effects::kNone || opcode == Opcode::kRemoved) {
    return false;
  }
  if (operands.size() > kDefinednessBudget) return false;
  pending.insert(pending.end(), operands.begin(), operands.end());
  return true;
}

void Emitter::Replace(InstId inst, ValueId value) {
  const TypeId type = body().inst(inst).type;
  if (type != kVoidType) {
    replacements_.Grow(body().inst_count());
    // Only in unreachable code can a value come from itself.
    const bool is_cyclic = internal::FollowReplacements(replacements_, value) == inst;
    replacements_[inst] = is_cyclic ? Undef(type) : value;
    if (value.is_inst() && body().name(value.inst()).empty() && !body().name(inst).empty()) {
      body().SetName(value.inst(), std::string(body().name(inst)));
    }
  }
  body().ReplaceInst(inst, {.opcode = Opcode::kRemoved, .type = type});
}

void Emitter::Close() {
  if (!new_slots_.empty()) Prepend(kEntryBlock, new_slots_);
  if (replacements_.size() != 0) ReplaceAllUses(replacements_);
  Finish();
}

}  // namespace cfgkit::convert
