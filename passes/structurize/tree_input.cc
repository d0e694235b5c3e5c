#include "passes/structurize/tree_input.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "cfg/analysis/convergence.h"
#include "cfg/analysis/frequency_hints.h"
#include "cfg/ir/edit/branch_weights.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/use_index.h"
#include "passes/structurize/convergence_tokens.h"

namespace cfgkit::rewriting {

void TreeInput::Compute(const Body& body) {
  traits_.clear();
  chain_.clear();
  Update(body);
}

void TreeInput::Update(const Body& body) {
  blocks_.assign(body.blocks().begin(), body.blocks().end());
  nodes_.Grow(body.block_count());
  for (Node node = 0; node < blocks_.size(); ++node) nodes_[blocks_[node]] = node;
  if (!traits_.empty()) traits_.resize(blocks_.size());
  graph_.Clear();
  bool goes_back = false;
  const size_t chain_size = chain_.size();
  for (Node from = 0; const BlockId block : blocks_) {
    graph_.AddNode();
    if (from < chain_size && IsChained(from)) {
      if (chain_[from].successor != kNoNode) graph_.AddSuccessor(chain_[from].successor);
    } else {
      for (BlockId successor : body.successors(block)) {
        const Node to = nodes_[successor];
        goes_back |= to <= from;
        graph_.AddSuccessor(to);
      }
    }
    ++from;
  }
  has_backward_edge_ = goes_back;
}

void TreeInput::Chain(Node node, Node successor) {
  if (node >= chain_.size()) chain_.resize(node + 1);
  chain_[node] = {.is_set = true, .successor = successor};
}

NodeTraits& TreeInput::TraitsOf(Node node) {
  if (traits_.empty()) traits_.resize(graph_.size());
  return traits_[node];
}

bool TreeInput::MarkConvergent(const IrView& ir, CallTraitsCache& calls) {
  bool has_tokens = false;
  for (Node node = 0; node < graph_.size(); ++node) {
    for (InstId inst : ir.body().insts(block(node))) {
      if (!IsCall(ir.body().opcode(inst))) continue;
      const CallTraits call = calls.Of(ir, inst);
      has_tokens |= call.controls_convergence;
      if (call.convergent) TraitsOf(node).convergent = true;
    }
  }
  if (!has_tokens) return false;
  const ConvergenceTokens tokens(ir, *this);
  for (Node node = 0; node < graph_.size(); ++node)
    TraitsOf(node).token_source = tokens.SourceOf(node);
  return true;
}

bool TreeInput::MarkIfConvergent(Node node, const IrView& ir, CallTraitsCache& calls) {
  const auto is_convergent = [&](InstId inst) {
    return IsCall(ir.body().opcode(inst)) && calls.Of(ir, inst).convergent;
  };
  if (std::ranges::none_of(ir.body().insts(block(node)), is_convergent)) return false;
  TraitsOf(node).convergent = true;
  return true;
}

FrequencyHints TreeInput::Hints(const IrView& ir) const {
  FrequencyHints hints;
  hints.cold.resize(graph_.size());
  hints.weights.resize(graph_.edge_count());
  for (Node node = 0; node < graph_.size(); ++node) {
    hints.cold[node] = IsColdBlock(ir, block(node));
    const size_t ways = graph_.successors(node).size();
    if (ways < 2) continue;
    std::vector<uint64_t> weights = BranchWeights(ir, ir.body().terminator(block(node)), ways);
    // Without these, a machine whose states fall through runs 30% more instructions for `shader`
    // and `simt`. For `simt`, a weight of 4 in place of 16 costs it 11%, and 64 saves 1%.
    if (weights.empty()) weights = StateWeights(ir, block(node));
    for (size_t way = 0; way < std::min(ways, weights.size()); ++way)
      hints.weights[graph_.first_edge(node) + way] = static_cast<double>(weights[way]);
  }
  return hints;
}

bool TreeInput::MarkUniform(const Uniformity& uniformity) {
  bool any = false;
  for (Node node = 0; node < graph_.size(); ++node) {
    if (graph_.successors(node).size() < 2 || !uniformity.IsUniformBranch(block(node))) continue;
    TraitsOf(node).uniform = any = true;
  }
  return any;
}

void TreeInput::MarkCopyable(const IrView& ir, bool exits_too) {
  const Body& body = ir.body();
  for (Node node = 0; node < graph_.size(); ++node) {
    const std::span<const InstId> insts = body.insts(block(node));
    NodeTraits& traits = TraitsOf(node);
    traits.size = static_cast<uint32_t>(
        std::ranges::count_if(insts, [&](InstId inst) { return !ir.IsDebug(inst); }));
    const Opcode last = body.opcode(insts.back());
    const bool ends_plainly = last == Opcode::kBr || last == Opcode::kSwitch ||
                              (exits_too && graph_.successors(node).empty());
    const auto is_pad = [&](InstId inst) { return IsPad(body.opcode(inst)); };
    traits.copyable = ends_plainly && !body.has_address_taken(block(node)) &&
                      std::ranges::none_of(insts, is_pad) && MayClone(ir, block(node));
  }
}

void TreeInput::KeepUniformValuesSingle(const IrView& ir, const Uniformity& uniformity) {
  const Body& body = ir.body();
  const UseIndex index(body);
  for (Node node = 0; node < graph_.size(); ++node) {
    const auto is_elsewhere = [&](const Use& use) {
      return !ir.IsDebug(use.user) &&
             (body.opcode(use.user) == Opcode::kPhi || index.block(use.user) != block(node));
    };
    for (InstId inst : body.insts(block(node))) {
      if (uniformity.IsUniform(inst) && std::ranges::any_of(index.uses(inst), is_elsewhere)) {
        TraitsOf(node).copyable = false;
      }
    }
  }
}

}  // namespace cfgkit::rewriting
