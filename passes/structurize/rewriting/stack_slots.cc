#include "passes/structurize/rewriting/stack_slots.h"

#include <array>
#include <span>

#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/stack_space.h"

namespace cfgkit::rewriting {

InstId StackSlots::Add(TypeId type) {
  constexpr uint64_t kScalableAlignment = 16;
  const Module& module = editor_.module();
  Body& body = editor_.body();
  if (!layout_) layout_ = DataLayout::Of(module);
  absl::StatusOr<DataLayout>& layout = *layout_;
  // Finding the target may take a step for each global, so only the first slot asks.
  const uint32_t space =
      slots_.empty() ? internal::StackAddressSpace(GpuTargetOf(module), module.dialect().version,
                                                   layout.ok() ? &*layout : nullptr)
                     : module.types()[body.inst(slots_.front()).type].address_space;
  const std::optional<TypeLayout> of_type = layout.ok() ? layout->LayoutOf(type) : std::nullopt;
  Inst alloca = {.opcode = Opcode::kAlloca, .type = module.PointerTo(type, space)};
  alloca.set_access(AlignmentOf(of_type ? of_type->preferred_alignment : kScalableAlignment));
  slots_.push_back(body.AddInst(alloca, std::array{editor_.Int32(1)}, std::array{type.index()}));
  if (body.has_names()) body.SetName(slots_.back(), "kept");
  return slots_.back();
}

InstId StackSlots::Store(InstId slot, ValueId value) {
  return Access(Opcode::kStore, kVoidType, slot, std::array<ValueId, 2>{slot, value});
}

InstId StackSlots::Load(InstId slot, TypeId type) {
  return Access(Opcode::kLoad, type, slot, std::array<ValueId, 1>{slot});
}

InstId StackSlots::Access(Opcode opcode, TypeId type, InstId slot,
                          std::span<const ValueId> operands) {
  Inst access = {.opcode = opcode, .flags = flags_, .type = type};
  access.set_access(editor_.body().inst(slot).alignment());
  return editor_.body().AddInst(access, operands);
}

void StackSlots::Finish() {
  if (!slots_.empty()) editor_.Prepend(kEntryBlock, slots_);
}

}  // namespace cfgkit::rewriting
