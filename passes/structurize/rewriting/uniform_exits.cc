#include "passes/structurize/rewriting/uniform_exits.h"

#include <cstdint>
#include <span>

#include "cfg/graph/cycles.h"
#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"

namespace cfgkit::rewriting {
namespace {

using internal::kNotSet;
using internal::kNoWire;
using internal::WiringNode;

// Each loop is walked whole, so this keeps a deep nest linear. Inner loops come first.
constexpr int64_t kMostWalksOfFunction = 16;

class ExitFlags {
 public:
  ExitFlags(WiredBody& wired, std::vector<ValueId>& conditions)
      : wired_(wired),
        conditions_(conditions),
        flags_(wired.size()),
        true_(wired.editor().Bool(true)),
        false_(wired.editor().Bool(false)) {}

  // `last_inside` is the greatest value of the selector that keeps control in the loop.
  void Add(Node header, Node tail, uint32_t last_inside) {
    last_inside_ = last_inside;
    flags_[header] = true_;
    for (Node node = header + 1; node <= tail; ++node) {
      flags_[node] = FlagAt(node);
      const std::span<const Wire> edges = wired_.wiring().out_edges(node);
      if (wired_.wiring().node(node).kind == WiringKind::kGuard && edges.size() == 2 &&
          edges[0].values.high <= last_inside && edges[1].values.low > last_inside) {
        conditions_[node] = flags_[node];
      }
    }
  }

 private:
  ValueId FlagOn(WireId id) const {
    const Wire& edge = wired_.wiring().edge(id);
    return edge.set != kNotSet && edge.set > last_inside_ ? false_ : flags_[edge.from];
  }

  // Where the flag is known to hold, it still keeps its value: a constant would need a phi at the
  // next join, which may be divergent.
  ValueId FlagAt(Node node) {
    const WiringNode& join = wired_.wiring().node(node);
    const ValueId first = FlagOn(join.first_in);
    bool agree = true;
    wired_.wiring().ForEachInEdge(node, [&](WireId id) {
      agree &= wired_.wiring().edge(id).goes_back() || FlagOn(id) == first;
    });
    if (agree) return first;
    // Control that is leaving enters no original block and no loop.
    if (!wired_.IsNew(node) || join.repeated_block != kNoNode) return true_;

    inputs_.clear();
    for (EdgeId edge : wired_.body().in_edges(wired_.block(node))) {
      inputs_.push_back(FlagOn(wired_.Detour(edge)));
    }
    const InstId phi = wired_.editor().Phi(wired_.block(node), kInt1Type, inputs_);
    if (wired_.body().has_names()) wired_.body().SetName(phi, "stays");
    return phi;
  }

  WiredBody& wired_;
  std::vector<ValueId>& conditions_;
  std::vector<ValueId> flags_;  // For each node of the loop in hand.
  const ValueId true_;
  const ValueId false_;
  uint32_t last_inside_ = 0;
  std::vector<ValueId> inputs_;
};

// The header of the loop that the guard's first edge repeats, if no other edge does.
Node LoopRepeatedBy(const Wiring& wiring, Node guard) {
  const Wire& edge = wiring.out_edges(guard).front();
  if (!edge.goes_back() || edge.next_in != kNoWire) return kNoNode;
  int back_edges = 0;
  wiring.ForEachInEdge(edge.to, [&](WireId id) { back_edges += wiring.edge(id).goes_back(); });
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

void AddUniformExitFlags(WiredBody& wired, const Uniformity& uniformity,
                         std::vector<ValueId>& conditions) {
  ExitFlags flags(wired, conditions);
  int64_t budget = kMostWalksOfFunction * wired.size();
  for (Node guard = 0; guard < wired.size() && budget > 0; ++guard) {
    if (wired.wiring().node(guard).kind != WiringKind::kGuard) continue;
    const Node header = LoopRepeatedBy(wired.wiring(), guard);
    // The lanes that only pass through a loop leave it at its first guard.
    if (header == kNoNode || wired.wiring().node(header).kind == WiringKind::kGuard) continue;
    const Node original = wired.NodeOfOriginal(wired.wiring().node(header).repeated_block);
    if (!HeadsLoopWithUniformExit(uniformity, wired.block(original))) continue;
    flags.Add(header, guard, wired.wiring().out_edges(guard).front().values.high);
    budget -= guard - header;
  }
}

}  // namespace cfgkit::rewriting
