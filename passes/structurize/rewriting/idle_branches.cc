#include "passes/structurize/rewriting/idle_branches.h"

#include <algorithm>
#include <array>
#include <span>

#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/phi_rules.h"

namespace cfgkit::rewriting {
namespace {

class IdleBranch {
 public:
  // `edges` are those by which a true and a false condition reach `join`.
  IdleBranch(Editor& editor, BlockId block, BlockId join, std::array<EdgeId, 2> edges)
      : editor_(editor), body_(editor.body()), block_(block), join_(join), edges_(edges) {}

  // A `select` costs more than the branch.
  bool IsWorthFolding() {
    const PhiRules rules(editor_.module());
    return std::ranges::all_of(body_.phis(join_), [&](InstId phi) {
      if (Input(phi, 0) == Input(phi, 1)) return true;
      return rules.Of(body_.inst(phi).type) == PhiFitness::kPlain && !IsExpression(Input(phi, 0)) &&
             !IsExpression(Input(phi, 1)) && (Either(phi) || IsFlag(phi));
    });
  }

  // Gives the phis their inputs on `kept`, which is one of the edges.
  void Fold(EdgeId kept) {
    const InstId branch = body_.terminator(block_);
    const ValueId condition = body_.operand(branch, 0);
    editor_.InsertBeforeTerminator(block_);
    editor_.SetLocation(body_.location_of(branch));
    for (size_t index = 0; index < body_.phis(join_).size(); ++index) {
      const InstId phi = body_.phis(join_)[index];
      ValueId input = Either(phi);
      if (!input && editor_.ir().AsInteger(Input(phi, 0)) == 0U)
        input = editor_.Binary(Opcode::kXor, condition, editor_.Bool(true));
      editor_.SetPhiInput(phi, kept, input ? input : condition);
    }
    editor_.KeepOnlyEdge(kept);
  }

 private:
  ValueId Input(InstId phi, int side) const { return body_.phi_input(phi, edges_[side]); }

  // It may trap, or cost instructions.
  bool IsExpression(ValueId value) const {
    return value.is_constant() && editor_.ir().constant(value).has_operands();
  }

  // The input that will do for both sides, if any.
  ValueId Either(InstId phi) {
    const ValueId poison = editor_.Poison(body_.inst(phi).type);
    if (editor_.ir().SameValue(Input(phi, 0), poison)) return Input(phi, 1);
    const bool first_will_do = editor_.ir().SameValue(Input(phi, 1), poison) ||
                               editor_.ir().SameValue(Input(phi, 0), Input(phi, 1));
    return first_will_do ? Input(phi, 0) : ValueId();
  }

  bool IsFlag(InstId phi) const {
    return body_.inst(phi).type == kInt1Type && editor_.ir().AsInteger(Input(phi, 0)) &&
           editor_.ir().AsInteger(Input(phi, 1));
  }

  Editor& editor_;
  Body& body_;
  const BlockId block_;
  const BlockId join_;
  const std::array<EdgeId, 2> edges_;
};

// Weights and hints would be lost with the branch.
bool IsPlainBranch(const Body& body, BlockId block) {
  const InstId last = body.terminator(block);
  return body.opcode(last) == Opcode::kBr && body.attachments(last).empty();
}

}  // namespace

void FoldIdleBranches(WiredBody& wired, std::vector<BlockId>& layout) {
  const Wiring& wiring = wired.wiring();
  Body& body = wired.body();
  std::vector<BlockId> erased;
  for (Node node = 0; node < wired.size(); ++node) {
    const internal::WiringNode& empty = wiring.node(node);
    if (empty.kind != WiringKind::kEmpty || body.insts(wired.block(node)).size() != 1 ||
        body.in_edges(wired.block(node)).size() != 1) {
      continue;
    }
    const Node from = wiring.edge(empty.first_in).from;
    const Node to = wiring.edge(empty.first_out).to;
    const BlockId block = wired.block(from);
    const std::span<const EdgeId> out = body.out_edges(block);
    if (out.size() != 2 || to <= node || !wired.IsNew(to) || !IsPlainBranch(body, block)) continue;
    const int direct = body.edge(out[0]).to == wired.block(node) ? 1 : 0;
    if (body.edge(out[direct]).to != wired.block(to)) continue;
    std::array<EdgeId, 2> edges = {out[0], out[1]};
    edges[1 - direct] = body.out_edges(wired.block(node)).front();
    IdleBranch branch(wired.editor(), block, wired.block(to), edges);
    if (!branch.IsWorthFolding()) continue;
    branch.Fold(edges[direct]);
    erased.push_back(wired.block(node));
    layout[node] = {};
  }
  if (erased.empty()) return;
  wired.editor().EraseBlocks(erased);
  std::erase(layout, BlockId());
}

}  // namespace cfgkit::rewriting
