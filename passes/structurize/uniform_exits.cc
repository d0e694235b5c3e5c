#include "passes/structurize/uniform_exits.h"

#include <cstdint>
#include <span>

#include "cfg/graph/cycles.h"
#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"

namespace cfgkit::structurize {
namespace {

using structure::FlowNode;
using structure::kNoFlowEdge;
using structure::kNotSet;

// Each loop is walked whole, so this keeps a deep nest linear. Inner loops come first.
constexpr int64_t kMostWalksOfFunction = 16;

class ExitFlags {
 public:
  ExitFlags(BlockFlow& flow, std::vector<ValueId>& conditions)
      : flow_(flow),
        conditions_(conditions),
        flags_(flow.size()),
        true_(flow.editor().Bool(true)),
        false_(flow.editor().Bool(false)) {}

  // `last_inside` is the greatest value of the selector that keeps control in the loop.
  void Add(Node header, Node tail, uint32_t last_inside) {
    last_inside_ = last_inside;
    flags_[header] = true_;
    for (Node node = header + 1; node <= tail; ++node) {
      flags_[node] = FlagAt(node);
      const std::span<const FlowEdge> edges = flow_.flow().out_edges(node);
      if (flow_.flow().node(node).kind == FlowKind::kGuard && edges[0].values.high <= last_inside &&
          edges[1].values.low > last_inside) {
        conditions_[node] = flags_[node];
      }
    }
  }

 private:
  ValueId FlagOn(FlowEdgeId id) const {
    const FlowEdge& edge = flow_.flow().edge(id);
    return edge.set != kNotSet && edge.set > last_inside_ ? false_ : flags_[edge.from];
  }

  // Where the flag is known to hold, it still keeps its value: a constant would need a phi at the
  // next join, which may be divergent.
  ValueId FlagAt(Node node) {
    const FlowNode& join = flow_.flow().node(node);
    const ValueId first = FlagOn(join.first_in);
    bool agree = true;
    flow_.flow().ForEachInEdge(node, [&](FlowEdgeId id) {
      agree &= flow_.flow().edge(id).goes_back() || FlagOn(id) == first;
    });
    if (agree) return first;
    // Control that is leaving enters no original block and no loop.
    if (!flow_.IsNew(node) || join.repeated_block != kNoNode) return true_;

    inputs_.clear();
    for (EdgeId edge : flow_.body().in_edges(flow_.block(node))) {
      inputs_.push_back(FlagOn(flow_.Detour(edge)));
    }
    const InstId phi = flow_.editor().Phi(flow_.block(node), kInt1Type, inputs_);
    if (flow_.body().has_names()) flow_.body().SetName(phi, "stays");
    return phi;
  }

  BlockFlow& flow_;
  std::vector<ValueId>& conditions_;
  std::vector<ValueId> flags_;  // For each node of the loop in hand.
  const ValueId true_;
  const ValueId false_;
  uint32_t last_inside_ = 0;
  std::vector<ValueId> inputs_;
};

// The header of the loop that the guard's first edge repeats, if no other edge does.
Node LoopRepeatedBy(const Flow& flow, Node guard) {
  const FlowEdge& edge = flow.out_edges(guard).front();
  if (!edge.goes_back() || edge.next_in != kNoFlowEdge) return kNoNode;
  int back_edges = 0;
  flow.ForEachInEdge(edge.to, [&](FlowEdgeId id) { back_edges += flow.edge(id).goes_back(); });
  return back_edges == 1 ? edge.to : kNoNode;
}

// Not a block that was added after the analysis, such as a new landing pad.
bool HeadsLoopWithUniformExit(const Uniformity& uniformity, BlockId block) {
  const CycleNest& cycles = uniformity.cycles();
  if (block.index() >= cycles.node_count() || !cycles.IsHeader(block.index())) return false;
  const Cycle cycle = cycles.innermost(block.index());
  return cycles.IsReducible(cycle) && !uniformity.HasDivergentExit(cycle);
}

}  // namespace

void AddUniformExitFlags(BlockFlow& flow, const Uniformity& uniformity,
                         std::vector<ValueId>& conditions) {
  ExitFlags flags(flow, conditions);
  int64_t budget = kMostWalksOfFunction * flow.size();
  for (Node guard = 0; guard < flow.size() && budget > 0; ++guard) {
    if (flow.flow().node(guard).kind != FlowKind::kGuard) continue;
    const Node header = LoopRepeatedBy(flow.flow(), guard);
    if (header == kNoNode) continue;
    const Node original = flow.NodeOfOriginal(flow.flow().node(header).repeated_block);
    if (!HeadsLoopWithUniformExit(uniformity, flow.block(original))) continue;
    flags.Add(header, guard, flow.flow().out_edges(guard).front().values.high);
    budget -= guard - header;
  }
}

}  // namespace cfgkit::structurize
