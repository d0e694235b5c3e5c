#include "cfg/graph/control_divergence.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"

namespace cfgkit {
namespace {

// Enough for a chain of a thousand divergent early exits, each of which walks the rest of it.
constexpr int64_t kBaseSteps = 2'000'000;
constexpr int64_t kStepsPerEdge = 64;

}  // namespace

void ControlDivergence::Reset(const Graph& graph) {
  graph_ = &graph;
  dominators_.Compute(graph);
  cycles_.Compute(graph, dominators_.search());
  steps_left_ = kBaseSteps + kStepsPerEdge * graph.edge_count();
  reported_everything_ = false;
  reported_.assign(graph.size(), 0);
  arrivals_.assign(graph.size(), Arrival{});
}

// A walk stays within one cycle. If threads leave that cycle apart, they may do so by any of its
// exits: the whole cycle then acts as one divergent branch in the cycle round it.
std::span<const ControlDivergence::Effect> ControlDivergence::AddDivergentBranch(Node branch) {
  effects_.clear();
  if (reported_everything_ || !cycles_.reachable(branch)) return {};
  Walk(cycles_.order().subspan(cycles_.position(branch), 1), cycles_.innermost(branch));
  while (!unwalked_cycles_.empty() && steps_left_ >= 0) {
    const Cycle cycle = unwalked_cycles_.back();
    unwalked_cycles_.pop_back();
    // With another header round it, threads that have left may come back to those that stayed.
    CheckEntries(cycles_.header(cycle), cycles_.parent(cycle));
    Walk(cycles_.nodes(cycle), cycles_.parent(cycle));
  }
  if (steps_left_ < 0) ReportEverything();
  return effects_;
}

void ControlDivergence::Walk(std::span<const Node> source, Cycle within) {
  within_ = within;
  Arrival none;
  Arrival& repeat = within == kNoCycle ? none : arrivals_[cycles_.position(cycles_.header(within))];
  Leave(source, kNoLabel);
  while (!pending_.empty()) {
    std::ranges::pop_heap(pending_, std::greater());
    const uint32_t position = pending_.back();
    pending_.pop_back();
    const Arrival arrival = std::exchange(arrivals_[position], Arrival{});
    if (arrival.is_join) ReportJoin(arrival.entry, Effect::kJoin);
    if (arrival.is_join && arrival.other_entry != kNoNode) {
      ReportJoin(arrival.other_entry, Effect::kJoin);
      ReportDivergentEntry(cycles_.innermost(cycles_.order()[position]));
    }
    const bool all_together = pending_.empty() && repeat.label == kNoLabel;
    if (all_together || steps_left_ < 0) continue;
    Leave(MemberAround(arrival.entry),
          arrival.is_join ? graph_->edge_count() + position : arrival.label);
  }
  if (repeat.is_join) ReportJoin(repeat.entry, Effect::kLatchJoin);
  repeat = Arrival{};
}

// Sends `label` along each edge out of `member`; without a label, each edge gets its own.
void ControlDivergence::Leave(std::span<const Node> member, Label label) {
  const uint32_t begin = cycles_.position(member.front());
  const bool is_nested_cycle = cycles_.innermost(member.front()) != within_;
  for (Node from : member) {
    Label edge = graph_->first_edge(from);
    for (Node to : graph_->successors(from)) {
      --steps_left_;
      if (!is_nested_cycle || cycles_.position(to) - begin >= member.size()) {
        Arrive(to, label == kNoLabel ? edge : label);
      }
      ++edge;
    }
  }
}

void ControlDivergence::Arrive(Node node, Label label) {
  if (within_ != kNoCycle && !cycles_.Contains(within_, node)) {
    ReportDivergentExit(within_);
    return;
  }
  const uint32_t position = cycles_.position(MemberAround(node).front());
  Arrival& arrival = arrivals_[position];
  if (arrival.label != kNoLabel) {
    arrival.is_join |= arrival.label != label;
    if (arrival.entry != node) arrival.other_entry = node;
    return;
  }
  arrival = {.label = label, .entry = node};
  if (within_ != kNoCycle && node == cycles_.header(within_)) return;
  pending_.push_back(position);
  std::ranges::push_heap(pending_, std::greater());
}

// The nodes of the member of `within_` that holds `node`.
std::span<const Node> ControlDivergence::MemberAround(Node node) {
  Cycle cycle = cycles_.innermost(node);
  if (cycle == within_) return cycles_.order().subspan(cycles_.position(node), 1);
  for (; cycles_.parent(cycle) != within_; cycle = cycles_.parent(cycle)) --steps_left_;
  return cycles_.nodes(cycle);
}

void ControlDivergence::ReportJoin(Node node, Effect::Kind kind) {
  Report({kind, node});
  CheckEntries(node, within_);
}

// Threads that have parted in an irreducible cycle must pass none of its entries on their way to
// `meeting`, since any entry could be the header. They cannot if a node of the cycle strictly
// dominates `meeting`.
void ControlDivergence::CheckEntries(Node meeting, Cycle within) {
  const Node dominator = dominators_.parent(meeting);
  Cycle outermost = kNoCycle;
  for (Cycle cycle = within;
       cycle != kNoCycle && !cycles_.IsReducible(cycle) && !cycles_.Contains(cycle, dominator);
       cycle = cycles_.parent(cycle)) {
    --steps_left_;
    outermost = cycle;
  }
  if (outermost != kNoCycle) ReportDivergentEntry(outermost);
}

void ControlDivergence::ReportDivergentEntry(Cycle cycle) {
  Report({Effect::kDivergentEntry, cycles_.header(cycle)});
  ReportDivergentExit(cycle);
}

void ControlDivergence::ReportDivergentExit(Cycle cycle) {
  if (Report({Effect::kDivergentExit, cycles_.header(cycle)})) unwalked_cycles_.push_back(cycle);
}

bool ControlDivergence::Report(Effect effect) {
  if (WasReported(effect)) return false;
  reported_[effect.node] |= 1 << effect.kind;
  effects_.push_back(effect);
  return true;
}

// Inner cycles come first, so that a caller can skip them when it scans the outer ones.
void ControlDivergence::ReportEverything() {
  reported_everything_ = true;
  unwalked_cycles_.clear();
  for (Node node : cycles_.order()) Report({Effect::kJoin, node});
  for (Cycle cycle = cycles_.size(); cycle-- > 0;) {
    Report({Effect::kLatchJoin, cycles_.header(cycle)});
    Report({Effect::kDivergentExit, cycles_.header(cycle)});
    if (!cycles_.IsReducible(cycle)) Report({Effect::kDivergentEntry, cycles_.header(cycle)});
  }
}

}  // namespace cfgkit
