#include "passes/jump_threading/workspace.h"

#include <algorithm>

#include "cfg/analysis/convergence.h"
#include "cfg/analysis/frequency_hints.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/use_index.h"

namespace cfgkit::jump_threading {

int64_t CountWithoutDebug(const IrView& ir, BlockId block) {
  return std::ranges::count_if(ir.body().insts(block),
                               [&](InstId inst) { return !ir.IsDebug(inst); });
}

void Workspace::Start(const IrView& ir, GpuTarget gpu) {
  ir_ = ir;
  gpu_ = gpu;
  evaluator_.emplace(ir);
  BuildFlowGraph(body(), graph_);
  cycles_.Compute(graph_);
  internal::FindBlocksOfInsts(body(), block_of_);
  real_inst_count_ = body().inst_count();
  pins_.Assign(0);
  sizes_.Assign(0);
  probabilities_.Assign(0);
  tolls_.Assign(0);
  foldable_.Assign(0);
}

const Frequencies& Workspace::frequencies() {
  if (probabilities_.size() != 0) return frequencies_;
  FrequencyHints hints = FindFrequencyHints(ir());
  for (BlockId block : body().blocks()) {
    const InstId terminator = body().terminator(block);
    if (terminator.index() >= odds_of_.size()) continue;
    const Odds odds = odds_of_[terminator];
    if (odds.count != body().out_edges(block).size()) continue;
    std::copy_n(odds_.begin() + odds.first, odds.count,
                hints.weights.begin() + graph_.first_edge(block.index()));
  }
  frequencies_.Compute(graph_, cycles_, hints);
  probabilities_.Assign(body().edge_count());
  for (BlockId block : body().blocks()) {
    uint32_t number = graph_.first_edge(block.index());
    for (EdgeId edge : body().out_edges(block)) {
      probabilities_[edge] = frequencies_.probability(number++);
    }
  }
  return frequencies_;
}

void Workspace::RememberOdds(const Body& threaded) {
  ForgetOdds();
  if (probabilities_.size() == 0) return;
  odds_.resize(graph_.edge_count());
  for (uint32_t edge = 0; edge < odds_.size(); ++edge) odds_[edge] = frequencies_.probability(edge);
  odds_of_.Grow(threaded.inst_count());
  for (BlockId block : threaded.blocks()) {
    const Node model =
        (block.index() < graph_.size() ? block : threaded.copied_from(block)).index();
    if (model >= graph_.size() || threaded.out_edges(block).empty()) continue;
    odds_of_[threaded.terminator(block)] = {graph_.first_edge(model),
                                            static_cast<uint32_t>(graph_.successors(model).size())};
  }
}

void Workspace::SetFoldableIn(BlockId block, uint32_t count) {
  foldable_.Grow(body().block_count());
  foldable_[block] = count;
}

void Workspace::SetToll(InstId phi, double toll) {
  tolls_.Grow(body().inst_count());
  tolls_[phi] = toll;
}

void Workspace::AddShadowPhi(InstId phi, BlockId block) {
  block_of_.Grow(body().inst_count());
  block_of_[phi] = block;
}

// Only in DXIL do the arguments have a say.
bool Workspace::IsConvergentCall(InstId call) {
  const CallView view(body(), call);
  const GlobalId callee = view.callee().global();
  if (!callee || gpu_ == GpuTarget::kDxil) return IsConvergent(ir(), call);
  plain_calls_.Grow(ir().module().global_count());
  if (plain_calls_[callee] == view.attributes()) return false;
  if (IsConvergent(ir(), call)) return true;
  plain_calls_[callee] = view.attributes();
  return false;
}

// Lanes that part at the copies of a block might never meet again, so no block is copied from which
// a convergent call can be reached.
void Workspace::FindBlocksBeforeConvergence() {
  pins_.Assign(body().block_count());
  std::vector<BlockId> pending;
  for (BlockId block : body().blocks()) {
    for (InstId inst : body().insts(block)) {
      if (IsCall(body().opcode(inst)) && IsConvergentCall(inst)) pending.push_back(block);
    }
  }
  while (!pending.empty()) {
    const BlockId block = pending.back();
    pending.pop_back();
    if (pins_[block]) continue;
    pins_[block] = Pin::kConvergence;
    for (EdgeId edge : body().in_edges(block)) pending.push_back(body().edge(edge).from);
  }
}

Pin Workspace::FindPin(BlockId block) {
  const auto is_fixed = [&](EdgeId edge) {
    const Opcode source = body().opcode(body().terminator(body().edge(edge).from));
    return source == Opcode::kIndirectBr || source == Opcode::kCallBr;
  };
  if (body().has_address_taken(block) || std::ranges::any_of(body().in_edges(block), is_fixed)) {
    return Pin::kFixedEdge;
  }
  for (InstId inst : body().insts(block)) {
    if (IsPad(body().opcode(inst))) return Pin::kFixedEdge;
    if (!MayClone(ir(), inst)) return Pin::kUnclonable;
  }
  return Pin::kNone;
}

Pin Workspace::PinOf(BlockId block) {
  if (pins_.size() == 0) FindBlocksBeforeConvergence();
  std::optional<Pin>& pin = pins_[block];
  if (!pin) pin = FindPin(block);
  return *pin;
}

uint32_t Workspace::SizeOf(BlockId block) {
  sizes_.Grow(body().block_count());
  std::optional<uint32_t>& size = sizes_[block];
  if (size) return *size;
  size = 0;
  for (InstId inst : body().insts(block)) {
    const Opcode opcode = body().opcode(inst);
    if (opcode == Opcode::kPhi || opcode == Opcode::kFreeze || ir().IsDebug(inst)) continue;
    if (IsCall(opcode)) {
      *size += 1 + CallView(body(), inst).arguments().size();
    } else if (!IsTerminator(opcode)) {
      ++*size;
    }
  }
  return *size;
}

}  // namespace cfgkit::jump_threading
