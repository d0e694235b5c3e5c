#include "cfg/analysis/frequency_hints.h"

#include <cstdint>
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
