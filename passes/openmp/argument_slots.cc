#include "passes/openmp/argument_slots.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/openmp/abi.h"
#include "cfg/ir/attributes.h"
#include "cfg/ir/body.h"
#include "cfg/ir/builder.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/types.h"
#include "cfg/support/status_macros.h"
#include "passes/openmp/emit.h"

namespace cfgkit::openmp {
namespace {

constexpr uint64_t kSlotBytes = 8;
constexpr uint32_t kSlotBits = 64;
constexpr Alignment kSlotAlignment = AlignmentOf(kSlotBytes);

// The host has addresses in generic and global memory, of which AMDGCN's constant memory is a view.
bool IsHostVisible(GpuTarget target, uint32_t space) {
  constexpr uint32_t kAmdgcnConstantSpace = 4;
  return space <= kGlobalSpace || (target == GpuTarget::kAmdgcn && space == kAmdgcnConstantSpace);
}

bool GivesPointee(const Attribute& attribute) {
  return attribute.kind == AttributeKind::kByVal || attribute.kind == AttributeKind::kByRef;
}

std::span<const Attribute> ParameterAttributes(const IrView& ir, uint32_t position) {
  const AttributeTable& table = ir.module().attributes();
  return table.set(table.SetOf(ir.function().attributes, ParameterSlot(position)));
}

// A failure's message follows the words "parameter N".
absl::StatusOr<SlotUse> PlanSlot(const IrView& ir, DataLayout& layout, uint32_t position) {
  const TypeId id = ir.function_type().members[position];
  const Type& type = ir.types()[id];
  const auto if_fits = [&](TypeId held, SlotUse use) -> absl::StatusOr<SlotUse> {
    const std::optional<TypeLayout> size = held ? layout.LayoutOf(held) : std::nullopt;
    if (size && size->store_bytes <= kSlotBytes) return use;
    return absl::FailedPreconditionError("does not fit the 8 bytes that the host passes for it");
  };
  const std::span<const Attribute> attributes = ParameterAttributes(ir, position);
  if (const auto pointee = std::ranges::find_if(attributes, GivesPointee);
      pointee != attributes.end()) {
    if (pointee->kind == AttributeKind::kByVal && GpuTargetOf(ir.module()) == GpuTarget::kAmdgcn) {
      return absl::FailedPreconditionError("is byval, which an AMDGCN kernel cannot take");
    }
    if (pointee->kind == AttributeKind::kByRef &&
        !IsHostVisible(GpuTargetOf(ir.module()), type.address_space)) {
      return absl::FailedPreconditionError(
          "is byref in memory that cannot hold a kernel's arguments");
    }
    const bool is_overaligned = std::ranges::any_of(attributes, [](const Attribute& attribute) {
      return attribute.kind == AttributeKind::kAlign && attribute.integer > kSlotBytes;
    });
    return if_fits(is_overaligned ? TypeId() : pointee->type, SlotUse::kInPlace);
  }
  if (type.is_pointer()) {
    if (IsHostVisible(GpuTargetOf(ir.module()), type.address_space) &&
        layout.PointerBits(type.address_space) == kSlotBits) {
      return SlotUse::kWhole;
    }
    return absl::FailedPreconditionError("points into address space " +
                                         std::to_string(type.address_space) +
                                         ", of which the host has no addresses");
  }
  if (type.bits == kSlotBits) return SlotUse::kWhole;
  const bool has_bits = ir.types()[ir.types().ScalarOf(id)].bits != 0;
  return if_fits(id, has_bits ? SlotUse::kLowBits : SlotUse::kAggregate);
}

// What was promised of a narrow value does not hold of its slot, whose other bytes may be anything.
AttributeSetId AttributesOfSlot(Module& module, std::span<const Attribute> plain, SlotUse use) {
  if (use == SlotUse::kLowBits || use == SlotUse::kAggregate) return {};
  std::vector<Attribute> attributes;
  for (Attribute attribute : plain) {
    const bool places_slot = attribute.kind == AttributeKind::kAlignStack ||
                             (use == SlotUse::kInPlace && attribute.kind == AttributeKind::kAlign);
    if (GivesPointee(attribute)) attribute.type = kInt64Type;
    if (!places_slot) attributes.push_back(attribute);
  }
  if (use == SlotUse::kInPlace) {
    attributes.push_back(
        {.kind = AttributeKind::kAlign, .form = AttributeForm::kInteger, .integer = kSlotBytes});
  }
  return attributes.empty() ? AttributeSetId() : module.attributes().AddSet(attributes);
}

// The old parameters start at `first`, and the launch environment takes the place that is left.
void ChangeSignature(Module& module, GlobalId id, const std::vector<SlotUse>& uses,
                     uint32_t first) {
  const IrView ir(module, *module.body(id));
  Global& function = module.global(id);
  std::vector<TypeId> parameters(uses.size() + 1, module.PointerTo(kInt8Type));
  std::vector<SlotAttributes> slots;
  if (const AttributeSetId set =
          module.attributes().SetOf(function.attributes, AttributeSlot::kFunction)) {
    slots.push_back({AttributeSlot::kFunction, set});
  }
  for (uint32_t position = 0; position < uses.size(); ++position) {
    const SlotUse use = uses[position];
    const bool keeps_type = use == SlotUse::kWhole || use == SlotUse::kInPlace;
    parameters[first + position] = keeps_type ? ir.function_type().members[position] : kInt64Type;
    if (const AttributeSetId set = AttributesOfSlot(module, ParameterAttributes(ir, position), use))
      slots.push_back({ParameterSlot(first + position), set});
  }
  function.attributes = module.attributes().AddList(slots);
  function.value_type = module.types().Function(kVoidType, parameters);
}

ValueId Unpack(Builder& builder, ValueId slot, TypeId type, SlotUse use) {
  if (use == SlotUse::kAggregate) {
    const InstId place = AddStackSlot(builder, kInt64Type, kSlotAlignment);
    builder.Store(place, slot, kSlotAlignment);
    return builder.Load(type, place, kSlotAlignment);
  }
  if (use != SlotUse::kLowBits) return slot;
  const TypeTable& types = builder.module().types();
  const uint64_t elements = types[type].is_vector() ? types[type].length : 1;
  const TypeId bits = types.Integer(elements * types[types.ScalarOf(type)].bits);
  const ValueId low = bits == kInt64Type ? slot : builder.Cast(Opcode::kTrunc, slot, bits);
  return bits == type ? low : builder.Cast(Opcode::kBitCast, low, type);
}

}  // namespace

absl::StatusOr<std::vector<SlotUse>> PlanArgumentSlots(const IrView& ir) {
  absl::StatusOr<DataLayout> parsed = DataLayout::Of(ir.module());
  if (!parsed.ok()) return absl::FailedPreconditionError(parsed.status().message());
  DataLayout& layout = *parsed;
  std::vector<SlotUse> uses;
  for (uint32_t position = 0; position < ir.function_type().members.size(); ++position) {
    const absl::StatusOr<SlotUse> use = PlanSlot(ir, layout, position);
    if (!use.ok()) {
      return absl::FailedPreconditionError("parameter " + std::to_string(position + 1) + " " +
                                           std::string(use.status().message()));
    }
    uses.push_back(*use);
  }
  return uses;
}

ValueId TakeArgumentsFromSlots(Module& module, GlobalId function, const std::vector<SlotUse>& uses,
                               const LaunchAbi& abi) {
  Body& body = *module.body(function);
  const std::span<const TypeId> plain_types = IrView(module, body).function_type().members;
  const auto count = static_cast<uint32_t>(uses.size());
  const uint32_t first = abi.launch_environment_is_last ? 0 : 1;
  std::vector<std::string> names;
  for (uint32_t position = 0; position < count; ++position) {
    names.emplace_back(body.argument_name(position));
  }
  ChangeSignature(module, function, uses, first);

  const uint32_t plain_inst_count = body.inst_count();
  Builder builder(module, body);
  builder.InsertAt(kEntryBlock, 0);
  std::vector<ValueId> values;
  for (uint32_t position = 0; position < count; ++position) {
    const ValueId slot = ValueId::Argument(first + position);
    const ValueId value =
        values.emplace_back(Unpack(builder, slot, plain_types[position], uses[position]));
    std::string& name = names[position];
    if (value != slot && !name.empty()) {
      body.SetName(value.inst(), name);
      name += ".slot";
    }
    body.SetArgumentName(slot.index(), name);
  }
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      if (inst.index() >= plain_inst_count) continue;
      for (ValueId& operand : body.mutable_operands(inst)) {
        if (operand.is_argument()) operand = values[operand.index()];
      }
    }
  }
  const ValueId launch_environment = ValueId::Argument(first == 0 ? count : 0);
  body.SetArgumentName(launch_environment.index(), "dyn_ptr");
  return launch_environment;
}

}  // namespace cfgkit::openmp
