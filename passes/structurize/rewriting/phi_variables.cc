#include "passes/structurize/rewriting/phi_variables.h"

#include <algorithm>
#include <array>
#include <span>

#include "cfg/ir/body.h"

namespace cfgkit::rewriting {
namespace {

// Of 19 scanners and state machines, 0 makes three run about 1% more instructions for `simt`, and
// one 8% fewer; 8 changes none.
constexpr int kMostSteps = 3;
// Counting them is quadratic. With 256, those programs run as many instructions.
constexpr size_t kMostVotes = 16;

}  // namespace

void PhiVariables::Compute(const WiredBody& wired, std::span<const Node> nodes) {
  const Body& body = wired.body();
  variables_.Assign(body.inst_count(), kNoVariable);
  last_blocks_.clear();
  for (Node node : nodes) {
    const BlockId block = wired.block(node);
    for (InstId phi : body.phis(block)) {
      uint32_t variable = Guess(body, phi, block);
      if (variable == kNoVariable) {
        variable = size();
        last_blocks_.emplace_back();
      }
      variables_[phi] = variable;
      last_blocks_[variable] = block;
    }
  }
}

// Follows the likes of `p + 1` to `p`.
uint32_t PhiVariables::Trace(const Body& body, ValueId value) const {
  for (int steps = 0; steps <= kMostSteps && value.is_inst(); ++steps) {
    const InstId inst = value.inst();
    const Opcode opcode = body.opcode(inst);
    if (opcode == Opcode::kPhi) return variables_[inst];
    if (!IsBinary(opcode) && opcode != Opcode::kGetElementPtr && opcode != Opcode::kSelect) break;
    value = body.operand(inst, opcode == Opcode::kSelect ? 2 : 0);
  }
  return kNoVariable;
}

// The free variable that most inputs are of.
uint32_t PhiVariables::Guess(const Body& body, InstId phi, BlockId block) const {
  std::array<uint32_t, kMostVotes> votes;
  auto* end = votes.begin();
  for (ValueId input : body.operands(phi)) {
    if (end == votes.end()) break;
    if (const uint32_t variable = Trace(body, input); variable != kNoVariable) *end++ = variable;
  }
  uint32_t best = kNoVariable;
  std::ptrdiff_t most = 0;
  for (auto* vote = votes.begin(); vote != end; ++vote) {
    const std::ptrdiff_t count = std::count(vote, end, *vote);
    if (count <= most || last_blocks_[*vote] == block) continue;
    best = *vote;
    most = count;
  }
  return best;
}

}  // namespace cfgkit::rewriting
