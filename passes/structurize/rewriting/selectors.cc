#include "passes/structurize/rewriting/selectors.h"

#include <algorithm>
#include <span>

#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "passes/structurize/rewriting/uniform_exits.h"

namespace cfgkit::rewriting {
namespace {

using internal::kNotSet;

constexpr SelectorRange kNoValues = {kNotSet, 0};
constexpr SelectorRange kAllValues = {0, kNotSet};

bool IsEmpty(SelectorRange range) { return range.low > range.high; }

SelectorRange Overlap(SelectorRange a, SelectorRange b) {
  const SelectorRange both = {std::max(a.low, b.low), std::min(a.high, b.high)};
  return IsEmpty(both) ? kNoValues : both;
}

SelectorRange Hull(SelectorRange a, SelectorRange b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

}  // namespace

void Selectors::Run(WiredBody& wired, const Uniformity* uniformity) {
  wired_ = &wired;
  keeps_uniform_ = uniformity != nullptr;
  Editor& editor = wired.editor();
  true_ = editor.Bool(true);
  false_ = editor.Bool(false);
  selectors_.assign(wired.size(), {});
  FindRanges();
  if (uniformity != nullptr) {
    exit_flags_.assign(wired.size(), {});
    AddUniformExitFlags(wired, *uniformity, exit_flags_);
  }
  FindReaders();
  for (Node node = 0; node < wired.size(); ++node) {
    if (wired.wiring().node(node).kind != WiringKind::kGuard) continue;
    ValueId condition = uniformity != nullptr ? exit_flags_[node] : ValueId();
    if (!condition) condition = compares_[node] ? ComparedCondition(node) : DecidedCondition(node);
    editor.SetOperand(wired.body().terminator(wired.block(node)), 0, condition);
  }
  while (!unfilled_.empty()) {
    const Node node = unfilled_.back();
    unfilled_.pop_back();
    for (EdgeId edge : wired.body().in_edges(wired.block(node))) {
      editor.SetPhiInput(selectors_[node].inst(), edge, SelectorOn(wired.Detour(edge)));
    }
  }
}

SelectorRange Selectors::RangeOn(WireId id) const {
  const Wire& edge = wired_->wiring().edge(id);
  if (edge.set != kNotSet) return {edge.set, edge.set};
  return wired_->wiring().node(edge.from).kind == WiringKind::kGuard ? edge.values
                                                                     : ranges_[edge.from];
}

// A back end may load a constant before the branch whose edge it is on, where the other side pays
// for it too. So the selector is handed on even if its value is known, unless it may be divergent.
bool Selectors::IsConstantOn(WireId id) const {
  const Wire& edge = wired_->wiring().edge(id);
  const SelectorRange range = RangeOn(id);
  return edge.set != kNotSet || (range.low == range.high && (keeps_uniform_ || edge.goes_back()));
}

void Selectors::FindRanges() {
  const Wiring& wiring = wired_->wiring();
  ranges_.assign(wiring.size(), kNoValues);
  for (Node node = 0; node < wiring.size(); ++node) {
    if (wiring.node(node).kind != WiringKind::kEmpty) continue;
    const uint32_t again = wiring.node(node).repeated_value;
    wiring.ForEachInEdge(node, [&](WireId id) {
      const SelectorRange in =
          wiring.edge(id).goes_back() ? SelectorRange{again, again} : RangeOn(id);
      ranges_[node] = Hull(ranges_[node], in);
    });
  }
}

void Selectors::FindReaders() {
  const Wiring& wiring = wired_->wiring();
  read_.assign(wiring.size(), kNoValues);
  compares_.assign(wiring.size(), false);
  repeats_with_header_.assign(wiring.size(), false);
  for (Node node = wiring.size(); node-- > 0;) {
    if (!wired_->IsNew(node)) continue;
    WireId id = wiring.node(node).first_out;
    for (const Wire& edge : wiring.out_edges(node)) {
      const bool is_constant = IsConstantOn(id);
      const SelectorRange range = RangeOn(id++);
      if (!wired_->IsNew(edge.to) || is_constant) continue;
      read_[node] = Hull(read_[node], edge.goes_back() ? range : Overlap(range, read_[edge.to]));
    }
    if (wiring.node(node).kind != WiringKind::kGuard || (keeps_uniform_ && exit_flags_[node]))
      continue;
    repeats_with_header_[node] = RepeatsWithHeader(node);
    compares_[node] = repeats_with_header_[node] || !IsDecided(node) ||
                      !(IsEmpty(read_[node]) || wiring.out_edges(node).front().goes_back()) ||
                      (!IsEmpty(read_[node]) && !keeps_uniform_ && !MayGetCondition(node));
    if (compares_[node]) read_[node] = kAllValues;
  }
}

// Whether the guard only decides if a loop that dispatches goes round again. The edges that lead
// there to repeat it then give the selector the header's value at once.
bool Selectors::RepeatsWithHeader(Node guard) const {
  const Wiring& wiring = wired_->wiring();
  if (keeps_uniform_ || wiring.node(guard).kind != WiringKind::kGuard) return false;
  const Wire& back = wiring.out_edges(guard).front();
  const WireId second = wiring.edge(wiring.node(guard).first_in).next_in;
  return back.goes_back() && back.set != kNotSet && second != internal::kNoWire &&
         wiring.node(guard).repeated_block == kNoNode && IsDecided(guard);
}

// Whether both ways out of some branch lead straight to the guard; see FoldIdleBranches.
bool Selectors::MayGetCondition(Node guard) const {
  const Wiring& wiring = wired_->wiring();
  bool found = false;
  wiring.ForEachInEdge(guard, [&](WireId id) {
    const internal::WiringNode& from = wiring.node(wiring.edge(id).from);
    if (from.kind != WiringKind::kEmpty) return;
    const std::span<const Wire> arms = wiring.out_edges(wiring.edge(from.first_in).from);
    found |= arms.size() == 2 && (arms[0].to == guard || arms[1].to == guard);
  });
  return found;
}

// No value that reaches a guard is below those of its first edge.
bool Selectors::IsDecided(Node guard) const {
  const std::span<const Wire> edges = wired_->wiring().out_edges(guard);
  const uint32_t last_taken = edges.front().values.high;
  bool is_decided = edges.size() == 2;
  wired_->wiring().ForEachInEdge(guard, [&](WireId id) {
    const SelectorRange range = RangeOn(id);
    is_decided &= last_taken < range.low || range.high <= last_taken;
  });
  return is_decided;
}

ValueId Selectors::DecidedCondition(Node guard) {
  const uint32_t last_taken = wired_->wiring().out_edges(guard).front().values.high;
  inputs_.clear();
  for (EdgeId edge : wired_->body().in_edges(wired_->block(guard))) {
    inputs_.push_back(RangeOn(wired_->Detour(edge)).high <= last_taken ? true_ : false_);
  }
  return AddPhi(guard, kInt1Type);
}

ValueId Selectors::ComparedCondition(Node guard) {
  const Wire& first = wired_->wiring().out_edges(guard).front();
  const SelectorRange taken =
      repeats_with_header_[guard] ? SelectorRange{first.set, first.set} : first.values;
  const ValueId selector = SelectorAt(guard);
  if (wired_->wiring().out_edges(guard).size() > 2) return selector;
  Editor& editor = wired_->editor();
  editor.InsertBeforeTerminator(wired_->block(guard));
  const InstId test = editor.Compare(taken.low == taken.high ? Predicate::kEq : Predicate::kUle,
                                     selector, wired_->SelectorConstant(taken.high));
  if (wired_->body().has_names()) wired_->body().SetName(test, "selected");
  return test;
}

ValueId Selectors::SelectorOn(WireId id) {
  const SelectorRange range = RangeOn(id);
  const Wire& edge = wired_->wiring().edge(id);
  if (IsEmpty(Overlap(range, read_[edge.to]))) return wired_->editor().Poison(kInt32Type);
  if (repeats_with_header_[edge.to]) {
    const Wire& back = wired_->wiring().out_edges(edge.to).front();
    if (range.high <= back.values.high) return wired_->SelectorConstant(back.set);
  }
  if (repeats_with_header_[edge.from] && id == wired_->wiring().node(edge.from).first_out)
    return SelectorAt(edge.from);
  if (IsConstantOn(id)) return wired_->SelectorConstant(range.low);
  return SelectorAt(edge.from);
}

ValueId Selectors::SelectorAt(Node node) {
  const Wiring& wiring = wired_->wiring();
  Node join = node;
  while (!selectors_[join]) {
    const Wire& first = wiring.edge(wiring.node(join).first_in);
    if (first.next_in == internal::kNoWire) {
      if (first.set != kNotSet) return wired_->SelectorConstant(first.set);
      join = first.from;
      continue;
    }
    inputs_.assign(wired_->body().in_edges(wired_->block(join)).size(), false_);
    selectors_[join] = AddPhi(join, kInt32Type);
    unfilled_.push_back(join);
  }
  return selectors_[node] = selectors_[join];
}

InstId Selectors::AddPhi(Node node, TypeId type) {
  const InstId phi = wired_->editor().Phi(wired_->block(node), type, inputs_);
  if (wired_->body().has_names()) {
    wired_->body().SetName(phi, type == kInt1Type ? "selected" : "selector");
  }
  return phi;
}

}  // namespace cfgkit::rewriting
