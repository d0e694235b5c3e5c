#include "cfg/analysis/frequency_hints.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "cfg/ir/edit/branch_weights.h"

namespace cfgkit {

bool IsColdBlock(const IrView& ir, BlockId block) {
  for (InstId inst : ir.body().insts(block)) {
    const Opcode opcode = ir.body().opcode(inst);
    if (opcode == Opcode::kUnreachable || IsPad(opcode)) return true;
    if (IsCall(opcode) && (ir.FindCallAttribute(inst, AttributeKind::kCold) != nullptr ||
                           ir.FindCallAttribute(inst, AttributeKind::kNoReturn) != nullptr)) {
      return true;
    }
  }
  return false;
}

std::vector<uint64_t> StateWeights(const IrView& ir, BlockId block) {
  // A machine with more transitions names nearly every state.
  constexpr size_t kMostSources = 64;
  constexpr uint64_t kNamedWeight = 16;
  const Body& body = ir.body();
  const InstId last = body.terminator(block);
  if (body.opcode(last) != Opcode::kSwitch) return {};
  std::vector<ValueId> sources = {body.operand(last, 0)};
  std::vector<uint64_t> states;
  for (size_t next = 0; next < sources.size(); ++next) {
    if (const std::optional<uint64_t> state = ir.AsInteger(sources[next])) states.push_back(*state);
    const InstId inst = sources[next].inst();
    if (!inst || (body.opcode(inst) != Opcode::kPhi && body.opcode(inst) != Opcode::kSelect))
      continue;
    if (body.operands(inst).size() > kMostSources * kMostSources) return {};
    for (ValueId input :
         body.operands(inst).subspan(body.opcode(inst) == Opcode::kSelect ? 1 : 0)) {
      if (sources.size() == kMostSources) return {};
      if (std::find(sources.begin(), sources.end(), input) == sources.end())
        sources.push_back(input);
    }
  }
  if (states.empty()) return {};
  std::vector<uint64_t> weights = {1};
  for (ValueId value : body.operands(last).subspan(1)) {
    const bool is_named =
        std::find(states.begin(), states.end(), ir.AsInteger(value)) != states.end();
    weights.push_back(is_named ? kNamedWeight : 1);
  }
  return weights;
}

FrequencyHints FindFrequencyHints(const IrView& ir) {
  const Body& body = ir.body();
  FrequencyHints hints;
  hints.cold.resize(body.block_count());
  for (BlockId block : IdRange<BlockId>(body.block_count())) {
    hints.cold[block.index()] = IsColdBlock(ir, block);
    const size_t ways = body.out_edges(block).size();
    const size_t end = hints.weights.size() + ways;
    if (ways > 1) {
      for (uint64_t weight : BranchWeights(ir, body.terminator(block), ways)) {
        hints.weights.push_back(static_cast<double>(weight));
      }
    }
    hints.weights.resize(end);
  }
  return hints;
}

}  // namespace cfgkit
