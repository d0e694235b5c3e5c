#include "cfg/testing/machine.h"

#include <algorithm>

namespace cfgkit::testing {
namespace {

constexpr uint32_t kPointerBits = 64;
constexpr int kOffsetBits = 32;

uint64_t ObjectOf(const Value& address) { return address.bits >> kOffsetBits; }
uint64_t OffsetOf(const Value& address) { return Truncate(address.bits, kOffsetBits); }

// Zero if the interpreter cannot hold a value of this type in `Value::bits`.
uint32_t ScalarBits(const Type& type) {
  if (type.is_pointer()) return kPointerBits;
  return type.bits <= kPointerBits ? type.bits : 0;
}

}  // namespace

Machine::Machine(const Module& module)
    : module_(module), layout_(DataLayout::Of(module).value()), objects_(1) {
  for (GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    Allocate(global.kind == GlobalKind::kVariable ? SizeOf(global.value_type) : 0);
  }
  for (GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    if (global.kind != GlobalKind::kVariable || !global.initializer) continue;
    if (const std::optional<Value> value = Constant(IrView(module), global.initializer)) {
      Store(global.value_type, AddressOf(id), *value);
    }
  }
}

Value Machine::AddressOf(GlobalId global) const {
  return {(uint64_t{global.index()} + 1) << kOffsetBits};
}

GlobalId Machine::GlobalAt(const Value& address) const {
  const bool is_global =
      !address.poison && OffsetOf(address) == 0 && ObjectOf(address) - 1 < module_.global_count();
  return is_global ? GlobalId(ObjectOf(address) - 1) : GlobalId();
}

// The address of a block is that of its function, plus its label.
BlockId Machine::BlockAt(const Body& body, const Value& address) const {
  if (address.poison || ObjectOf(address) != ObjectOf(AddressOf(body.function()))) return {};
  return body.AddressedBlock(OffsetOf(address));
}

Value Machine::Allocate(uint64_t size) {
  objects_.push_back({std::vector<int16_t>(size, kPoisonByte)});
  return {(objects_.size() - 1) << kOffsetBits};
}

void Machine::Free(const Value& address) { objects_[ObjectOf(address)] = Object(); }

void Machine::SetAlive(const Value& address, bool is_alive) {
  Object& object = objects_[ObjectOf(address)];
  object.is_alive = is_alive;
  std::ranges::fill(object.bytes, kPoisonByte);
}

bool Machine::Holds(const Value& address, uint64_t size) const {
  return !address.poison && ObjectOf(address) < objects_.size() &&
         objects_[ObjectOf(address)].is_alive &&
         OffsetOf(address) + size <= objects_[ObjectOf(address)].bytes.size();
}

uint64_t Machine::MemberCount(TypeId id) const {
  const Type& type = module_.types()[id];
  return type.kind == TypeKind::kStruct ? type.members.size() : type.length;
}

Value Machine::MemberAddress(TypeId id, uint64_t index, const Value& address) const {
  const Type& type = module_.types()[id];
  const uint64_t offset = type.kind == TypeKind::kStruct ? layout_.FieldOffset(id, index).value()
                                                         : index * SizeOf(type.element);
  return {address.bits + offset, address.poison};
}

std::optional<Value> Machine::Load(TypeId type, const Value& address) const {
  Value value;
  for (uint64_t index = 0; index < MemberCount(type); ++index) {
    const std::optional<Value> member =
        Load(module_.types().MemberOf(type, index), MemberAddress(type, index, address));
    if (!member) return std::nullopt;
    value.members.push_back(*member);
  }
  if (!value.members.empty()) return value;
  const uint32_t bits = ScalarBits(module_.types()[type]);
  const uint64_t size = LayoutOf(type).store_bytes;
  if (bits == 0 || !Holds(address, size)) return std::nullopt;
  for (uint64_t index = size; index-- > 0;) {
    const int16_t byte = objects_[ObjectOf(address)].bytes[OffsetOf(address) + index];
    if (byte == kPoisonByte) return Value::Poison();
    value.bits = value.bits << 8 | byte;
  }
  return Value{Truncate(value.bits, bits)};
}

bool Machine::Store(TypeId type, const Value& address, const Value& value) {
  for (uint64_t index = 0; index < value.members.size(); ++index) {
    if (!Store(module_.types().MemberOf(type, index), MemberAddress(type, index, address),
               value.members[index])) {
      return false;
    }
  }
  if (!value.members.empty()) return true;
  const uint64_t size = LayoutOf(type).store_bytes;
  if (size > sizeof(value.bits) || !Holds(address, size)) return false;
  for (uint64_t index = 0; index < size; ++index) {
    objects_[ObjectOf(address)].bytes[OffsetOf(address) + index] =
        value.poison ? kPoisonByte : static_cast<int16_t>(Truncate(value.bits >> 8 * index, 8));
  }
  return true;
}

Value Machine::Fill(TypeId type, const Value& scalar) const {
  Value value;
  for (uint64_t index = 0; index < MemberCount(type); ++index) {
    value.members.push_back(Fill(module_.types().MemberOf(type, index), scalar));
  }
  return value.members.empty() ? scalar : value;
}

std::optional<Value> Machine::Constant(const IrView& ir, ValueId id) const {
  if (id.is_global()) {
    const Global& global = module_.global(id.global());
    if (global.kind == GlobalKind::kAlias) return Constant(ir, global.initializer);
    return AddressOf(id.global());
  }
  const ConstantView constant = ir.constant(id);
  Value all;
  for (ValueId operand : constant.operands()) {
    const std::optional<Value> member = Constant(ir, operand);
    if (!member) return std::nullopt;
    all.members.push_back(*member);
  }
  switch (constant.kind()) {
    case ConstantKind::kNull:
    case ConstantKind::kScalar:
      return Fill(constant.type(), {constant.scalar()});
    case ConstantKind::kUndef:
    case ConstantKind::kPoison:
      return Fill(constant.type(), Value::Poison());
    case ConstantKind::kData: {
      const Type& type = ir.types()[constant.type()];
      for (uint64_t index = 0; index < type.length; ++index) {
        all.members.push_back({constant.element(index, ir.types()[type.element].bits / 8)});
      }
      return all;
    }
    case ConstantKind::kAggregate:
      return all;
    case ConstantKind::kBlockAddress:
      return Value{all.members[0].bits + constant.block_label()};
    case ConstantKind::kExpression: {
      const Expression expression = constant.expression();
      Inst inst = {.opcode = expression.opcode, .flags = expression.flags, .type = constant.type()};
      inst.set_predicate(expression.predicate);
      return Evaluate(ir, inst, constant.operands(), all.members, expression.source_type);
    }
    default:
      return std::nullopt;
  }
}

std::optional<Value> Machine::Evaluate(const IrView& ir, const Inst& inst,
                                       std::span<const ValueId> operands,
                                       std::span<const Value> values,
                                       TypeId gep_source_type) const {
  const uint32_t first_bits = operands.empty() ? 0 : ScalarBits(ir.types()[ir.TypeOf(operands[0])]);
  if (first_bits == 0) return std::nullopt;
  if (inst.opcode == Opcode::kSelect) {
    return values[0].poison ? Fill(inst.type, Value::Poison())
                            : values[values[0].bits != 0 ? 1 : 2];
  }
  const uint32_t result_bits = ScalarBits(ir.types()[inst.type]);
  if (result_bits == 0) return std::nullopt;
  if (InfoOf(inst.opcode).opcode_class == OpcodeClass::kIntegerBinary) {
    return Compute(inst, result_bits, values[0], values[1]);
  }
  if (inst.opcode == Opcode::kICmp) return Compare(inst, first_bits, values[0], values[1]);
  if (inst.opcode == Opcode::kGetElementPtr) return Offset(ir, operands, values, gep_source_type);
  const bool converts_floats =
      inst.opcode != Opcode::kBitCast &&
      (ir.types()[inst.type].is_float() || ir.types()[ir.TypeOf(operands[0])].is_float());
  if (!IsCast(inst.opcode) || converts_floats) return std::nullopt;
  return Convert(inst, first_bits, result_bits, values[0]);
}

Value Machine::Offset(const IrView& ir, std::span<const ValueId> operands,
                      std::span<const Value> values, TypeId source_type) const {
  if (std::ranges::any_of(values, &Value::poison)) return Value::Poison();
  Value address = values[0];
  TypeId type = source_type;
  for (size_t position = 1; position < values.size(); ++position) {
    const int64_t index =
        SignExtend(values[position].bits, ir.types()[ir.TypeOf(operands[position])].bits);
    if (position == 1) {
      address.bits += index * SizeOf(type);
    } else {
      address = MemberAddress(type, index, address);
      type = ir.IndexedType(source_type, operands.subspan(1, position));
    }
  }
  return address;
}

}  // namespace cfgkit::testing
