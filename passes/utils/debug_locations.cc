#include "passes/utils/debug_locations.h"

#include <cstddef>
#include <cstdint>
#include <span>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::internal {
namespace {

enum class DebugRole : uint8_t { kLabel, kDeclaration, kValue };

DebugRole RoleOf(const IrView& ir, InstId inst) {
  if (const auto record = TryAs<DebugRecordView>(ir.body(), inst)) {
    if (record->kind() == DebugRecordKind::kLabel) return DebugRole::kLabel;
    const bool declares = record->kind() == DebugRecordKind::kDeclare ||
                          record->kind() == DebugRecordKind::kDeclareValue;
    return declares ? DebugRole::kDeclaration : DebugRole::kValue;
  }
  if (CallView(ir.body(), inst).arguments().size() < 2) return DebugRole::kLabel;
  const bool declares = ir.IntrinsicOf(inst).id == Intrinsic::kDebugDeclare;
  return declares ? DebugRole::kDeclaration : DebugRole::kValue;
}

void MakeUnknown(Editor& editor, InstId inst) {
  const Body& body = editor.body();
  const uint32_t first = body.opcode(inst) == Opcode::kDebugRecord ? 0 : 1;
  const auto count = static_cast<uint32_t>(body.operands(inst).size());
  const auto forget = [&](uint32_t position) {
    const IrView ir = editor.ir();
    ValueId value = body.operand(inst, position);
    if (const MetadataId wrapper = value.metadata()) {
      if (ir.metadata(wrapper).kind() != MetadataKind::kValue) return;
      value = ir.metadata(wrapper).value();
    }
    editor.SetOperand(inst, position, editor.Poison(ir.TypeOf(value)));
  };
  if (body.operand(inst, first).kind() != ValueKind::kArgList) return forget(first);
  for (uint32_t position = count - body.operand(inst, first).index(); position < count;
       ++position) {
    forget(position);
  }
}

}  // namespace

void MoveDebugInfoUp(Editor& editor, BlockId block, BlockId predecessor) {
  Body& body = editor.body();
  if (body.insts(block).size() == 1) return;
  editor.InsertBeforeTerminator(predecessor);
  for (size_t position = body.phis(block).size(); position + 1 < body.insts(block).size();
       ++position) {
    const InstId inst = body.insts(block)[position];
    const DebugRole role = RoleOf(editor.ir(), inst);
    if (role == DebugRole::kLabel) continue;
    const InstId copy = editor.Insert(body.CopyInst(inst));
    if (role == DebugRole::kValue) MakeUnknown(editor, copy);
  }
}

}  // namespace cfgkit::internal
