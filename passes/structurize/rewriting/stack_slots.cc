#include "passes/structurize/rewriting/stack_slots.h"

#include <array>
#include <span>

#include "cfg/analysis/gpu/divergence_sources.h"

namespace cfgkit::rewriting {
namespace {

// Since LLVM 21, AMDGCN allows only its own, whatever the layout says or leaves out.
uint32_t SpaceOfSlots(const Module& module, const absl::StatusOr<DataLayout>& layout) {
  if (module.header().triple.starts_with("amdgcn") && module.dialect().version >= Llvm(21)) {
    return internal::kAmdgcnPrivateSpace;
  }
  return layout.ok() ? layout->alloca_address_space() : 0;
}

}  // namespace

InstId StackSlots::Add(TypeId type) {
  constexpr uint64_t kScalableAlignment = 16;
  if (!layout_) layout_ = DataLayout::Of(editor_.module());
  absl::StatusOr<DataLayout>& layout = *layout_;
  const uint32_t space = SpaceOfSlots(editor_.module(), layout);
  const std::optional<TypeLayout> of_type = layout.ok() ? layout->LayoutOf(type) : std::nullopt;
  Inst alloca = {.opcode = Opcode::kAlloca, .type = editor_.module().PointerTo(type, space)};
  alloca.set_access(AlignmentOf(of_type ? of_type->preferred_alignment : kScalableAlignment));
  Body& body = editor_.body();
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
