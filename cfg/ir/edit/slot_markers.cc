#include "cfg/ir/edit/slot_markers.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::internal {
namespace {

// The pointers from which an instruction derives its own. Empty for one that makes a new pointer.
// Unlike `Aliasing::SourcesOf`, it goes through `freeze` and casts of bytes: they too hide a slot.
std::span<const ValueId> DerivedFrom(const Body& body, InstId pointer) {
  switch (body.opcode(pointer)) {
    case Opcode::kPhi:
      return body.operands(pointer);
    case Opcode::kSelect:
      return body.operands(pointer).subspan(1);
    case Opcode::kBitCast:
    case Opcode::kAddrSpaceCast:
    case Opcode::kGetElementPtr:
    case Opcode::kFreeze:
      return body.operands(pointer).first(1);
    default:
      return {};
  }
}

// Looks through casts and offsets. It may stop short in a long chain, or a cycle in dead code.
ValueId BaseOf(const Body& body, ValueId pointer) {
  constexpr int kMostSteps = 32;
  for (int step = 0; step < kMostSteps && pointer.is_inst(); ++step) {
    const std::span<const ValueId> sources = DerivedFrom(body, pointer.inst());
    if (sources.size() != 1 || body.opcode(pointer.inst()) == Opcode::kPhi) break;
    pointer = sources.front();
  }
  return pointer;
}

bool IsHidden(const IrView& ir, ValueId argument) {
  if (!argument.is_inst() || !ir.types()[ir.TypeOf(argument)].is_pointer()) return false;
  const InstId base = BaseOf(ir.body(), argument).inst();
  return base && !DerivedFrom(ir.body(), base).empty();
}

ValueId MarkedPointer(const Body& body, InstId marker) {
  const std::span<const ValueId> arguments = CallView(body, marker).arguments();
  return arguments.empty() ? ValueId() : arguments.back();
}

// Marks all that the pointers may be derived from. Returns false if one of those is not known, and
// so may be any slot.
bool MarkSources(const Body& body, std::vector<ValueId> pending,
                 IdMap<InstId, uint8_t>& is_source) {
  bool are_known = true;
  while (!pending.empty()) {
    const InstId pointer = pending.back().inst();
    pending.pop_back();
    if (!pointer || std::exchange(is_source[pointer], true)) continue;
    const std::span<const ValueId> sources = DerivedFrom(body, pointer);
    are_known &= !sources.empty() || body.opcode(pointer) == Opcode::kAlloca;
    pending.insert(pending.end(), sources.begin(), sources.end());
  }
  return are_known;
}

bool MayComeFromAlloca(const Body& body, ValueId pointer) {
  IdMap<InstId, uint8_t> is_source(body.inst_count());
  MarkSources(body, {pointer}, is_source);
  for (InstId inst : IdRange<InstId>(body.inst_count())) {
    if (is_source[inst] && body.opcode(inst) == Opcode::kAlloca) return true;
  }
  return false;
}

}  // namespace

absl::Status SettleSlotMarkers(Editor& editor, std::span<const InstId> stranded) {
  const IrView ir = editor.ir();
  const Body& body = ir.body();
  std::vector<ValueId> pointers;
  for (InstId marker : stranded) pointers.push_back(MarkedPointer(body, marker));
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      if (body.opcode(inst) != Opcode::kCall) continue;
      const IntrinsicInfo& callee = ir.IntrinsicOf(inst);
      if (!callee.Has(CallTrait::kNamesSlot)) continue;
      for (ValueId argument : CallView(body, inst).arguments()) {
        if (!IsHidden(ir, argument)) continue;
        if (callee.Has(CallTrait::kLifetimeMarker)) {
          pointers.push_back(argument);
        } else if (MayComeFromAlloca(body, argument)) {
          return absl::FailedPreconditionError(absl::StrCat(
              "the stack slot of ", std::string(callee.name), " would have to pass through a phi"));
        }
      }
    }
  }
  if (pointers.empty()) return absl::OkStatus();

  IdMap<InstId, uint8_t> is_source(body.inst_count());
  const bool are_known = MarkSources(body, std::move(pointers), is_source);
  IdMap<InstId, uint8_t> is_doomed(body.inst_count());
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      if (body.opcode(inst) != Opcode::kCall) continue;
      if (!ir.IntrinsicOf(inst).Has(CallTrait::kLifetimeMarker)) continue;
      const InstId base = BaseOf(body, MarkedPointer(body, inst)).inst();
      is_doomed[inst] = !are_known || (base && is_source[base]);
    }
    editor.EraseIf(block, [&](InstId inst) { return is_doomed[inst] != 0; });
  }
  return absl::OkStatus();
}

}  // namespace cfgkit::internal
