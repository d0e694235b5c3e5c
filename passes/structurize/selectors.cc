#include "passes/structurize/selectors.h"

#include <algorithm>
#include <span>

#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "passes/structurize/uniform_exits.h"

namespace cfgkit::structurize {
namespace {

using structure::kNotSet;

constexpr SelectorRange kNoValues = {kNotSet, 0};

}  // namespace

void Selectors::Run(BlockFlow& flow, const Uniformity* uniformity) {
  flow_ = &flow;
  Editor& editor = flow.editor();
  true_ = editor.Bool(true);
  false_ = editor.Bool(false);
  selectors_.assign(flow.size(), {});
  FindRanges();
  if (uniformity != nullptr) {
    exit_flags_.assign(flow.size(), {});
    AddUniformExitFlags(flow, *uniformity, exit_flags_);
  }
  for (Node node = 0; node < flow.size(); ++node) {
    if (flow.flow().node(node).kind != FlowKind::kGuard) continue;
    ValueId condition = uniformity != nullptr ? exit_flags_[node] : ValueId();
    if (!condition) condition = DecidedCondition(node);
    if (!condition) condition = ComparedCondition(node);
    editor.SetOperand(flow.body().terminator(flow.block(node)), 0, condition);
  }
  while (!unfilled_.empty()) {
    const Node node = unfilled_.back();
    unfilled_.pop_back();
    for (EdgeId edge : flow.body().in_edges(flow.block(node))) {
      editor.SetPhiInput(selectors_[node].inst(), edge, SelectorOn(flow.Detour(edge)));
    }
  }
}

SelectorRange Selectors::RangeOn(FlowEdgeId id) const {
  const FlowEdge& edge = flow_->flow().edge(id);
  if (edge.set != kNotSet) return {edge.set, edge.set};
  return flow_->flow().node(edge.from).kind == FlowKind::kGuard ? edge.values : ranges_[edge.from];
}

void Selectors::FindRanges() {
  const Flow& flow = flow_->flow();
  ranges_.assign(flow.size(), kNoValues);
  for (Node node = 0; node < flow.size(); ++node) {
    if (flow.node(node).kind != FlowKind::kEmpty) continue;
    const uint32_t again = flow.node(node).repeated_value;
    flow.ForEachInEdge(node, [&](FlowEdgeId id) {
      const SelectorRange in =
          flow.edge(id).goes_back() ? SelectorRange{again, again} : RangeOn(id);
      ranges_[node] = {std::min(ranges_[node].low, in.low), std::max(ranges_[node].high, in.high)};
    });
  }
}

// No value that reaches a guard is below those of its first edge.
ValueId Selectors::DecidedCondition(Node guard) {
  const uint32_t last_taken = flow_->flow().out_edges(guard).front().values.high;
  inputs_.clear();
  for (EdgeId edge : flow_->body().in_edges(flow_->block(guard))) {
    const SelectorRange range = RangeOn(flow_->Detour(edge));
    if (range.low <= last_taken && last_taken < range.high) return {};
    inputs_.push_back(range.high <= last_taken ? true_ : false_);
  }
  return AddPhi(guard, kInt1Type);
}

ValueId Selectors::ComparedCondition(Node guard) {
  const SelectorRange taken = flow_->flow().out_edges(guard).front().values;
  const ValueId selector = SelectorAt(guard);
  Editor& editor = flow_->editor();
  editor.InsertBeforeTerminator(flow_->block(guard));
  const InstId test = editor.Compare(taken.low == taken.high ? Predicate::kEq : Predicate::kUle,
                                     selector, editor.Int32(taken.high));
  if (flow_->body().has_names()) flow_->body().SetName(test, "selected");
  return test;
}

ValueId Selectors::SelectorOn(FlowEdgeId id) {
  const SelectorRange range = RangeOn(id);
  if (range.low == range.high) return flow_->editor().Int32(range.low);
  return SelectorAt(flow_->flow().edge(id).from);
}

// Only for a node at which the selector may have several values.
ValueId Selectors::SelectorAt(Node node) {
  const Flow& flow = flow_->flow();
  Node join = node;
  while (!selectors_[join]) {
    const FlowEdge& first = flow.edge(flow.node(join).first_in);
    if (first.next_in == structure::kNoFlowEdge) {
      join = first.from;
      continue;
    }
    inputs_.assign(flow_->body().in_edges(flow_->block(join)).size(), false_);
    selectors_[join] = AddPhi(join, kInt32Type);
    unfilled_.push_back(join);
  }
  return selectors_[node] = selectors_[join];
}

InstId Selectors::AddPhi(Node node, TypeId type) {
  const InstId phi = flow_->editor().Phi(flow_->block(node), type, inputs_);
  if (flow_->body().has_names()) {
    flow_->body().SetName(phi, type == kInt1Type ? "selected" : "selector");
  }
  return phi;
}

}  // namespace cfgkit::structurize
