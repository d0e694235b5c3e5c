#include "cfg/graph/structure/nesting/reducible_view.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "cfg/graph/cycles.h"
#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"

namespace cfgkit::nesting {

namespace {

bool AllEdgesAscend(const Graph& graph) {
  for (Node from = 0; from < graph.size(); ++from) {
    for (Node to : graph.successors(from)) {
      if (to <= from) return false;
    }
  }
  return true;
}

}  // namespace

// Most functions have no loop and show it by their layout, which saves the search for cycles.
void ReducibleView::Compute(const Graph& graph, std::span<const NodeTraits> traits,
                            const Flattening& flattening) {
  const bool ascends = AllEdgesAscend(graph);
  is_widened_ = false;
  if (!ascends) {
    cycles_.Compute(graph);
    Widen(graph, traits);
  }
  block_count_ = graph.size();
  root_ = block_count_ + (ascends ? 0 : cycles_.size());
  items_.assign(item_count(), {.enclosing = root_});
  arms_.clear();
  exit_count_ = reachable_count_ = 0;
  ListLoops();
  for (Node block = 0; block < block_count_; ++block) {
    const bool is_reachable =
        ascends ? block == 0 || items_[block].ways_in > 0 : cycles_.reachable(block);
    if (is_reachable) ListArms(graph, block);
  }
  flattening_ = flattening;
  levels_.clear();
  if (flattening.levels != kAnyDepth) CountLevelsInLoops();
  Sort();
}

// Each added edge leads to an ancestor in the depth-first search, so the headers stay the same.
void ReducibleView::Widen(const Graph& graph, std::span<const NodeTraits> traits) {
  const auto missing_loop = [&](Node node) {
    const Node source = traits[node].token_source;
    if (source == kNoNode || !cycles_.reachable(node)) return kNoCycle;
    const Cycle cycle = cycles_.innermost(source);
    return cycle == kNoCycle || cycles_.Contains(cycle, node) ? kNoCycle : cycle;
  };
  for (Node node = 0; node < traits.size() && !is_widened_; ++node) {
    is_widened_ = missing_loop(node) != kNoCycle;
  }
  if (!is_widened_) return;
  const DominatorTree dominators(graph);
  Graph widened;
  for (Node node = 0; node < graph.size(); ++node) {
    widened.AddNode(graph.successors(node));
    const Cycle cycle = missing_loop(node);
    if (cycle != kNoCycle && dominators.Dominates(traits[node].token_source, node)) {
      widened.AddSuccessor(cycles_.header(cycle));
    }
  }
  std::swap(cycles_, narrow_cycles_);
  cycles_.Compute(widened);
}

// The innermost loop holds a branch, and a guard round that.
void ReducibleView::CountLevelsInLoops() {
  levels_.resize(item_count());
  for (Item loop = root_; loop-- > block_count_;) {
    uint32_t& inside = levels_[loop].inside;
    inside = std::max(inside, 3U);
    uint32_t& outer = levels_[enclosing(loop)].inside;
    outer = std::max(outer, inside + 1);
  }
}

void ReducibleView::CutIfTooDeep(Item item) {
  Info& info = items_[item];
  Levels& levels = levels_[item];
  const bool is_strict = flattening_.is_strict();
  if (IsBlock(item) && arms(item).size() < 2 && !is_strict) levels.inside = 0;
  if (!info.is_entry && info.ways_in > 0 && info.dominator != info.enclosing) {
    const Item above = Lift(info.dominator, loop_depth(item));
    const bool is_in_arm = info.ways_in == 1 && IsBlock(above) && arms(above).size() > 1;
    levels.outside = levels_[above].outside + (is_in_arm || is_strict ? 1 : 0);
    if (levels.outside + levels.inside <= flattening_.levels) return;
    info.is_entry = true;
  }
  levels.outside = info.enclosing == root_ ? 0 : levels_[info.enclosing].outside + 1;
  if (is_strict && IsBlock(item)) ++levels.outside;
}

void ReducibleView::ListLoops() {
  loops_.Reset(item_count(), root_);
  for (Cycle cycle = 0; cycle < root_ - block_count_; ++cycle) {
    const Item parent = ItemOf(cycles_.parent(cycle));
    items_[ItemOf(cycle)].enclosing = parent;
    items_[cycles_.header(cycle)].is_entry = true;
    loops_.AddLeaf(ItemOf(cycle), parent);
  }
}

// This and Append have one caller each. Inlining them, and the like steps of the later stages,
// saves 6% of the instructions that structurizing PostgreSQL takes.
[[gnu::always_inline]] inline void ReducibleView::ListArms(const Graph& graph, Node block) {
  const bool classifies = has_loops();
  const Cycle cycle = classifies ? cycles_.innermost(block) : kNoCycle;
  const size_t first_arm = arms_.size();
  for (Node to : graph.successors(block)) {
    Info& next = items_[to];
    if (std::exchange(next.last_predecessor, block) == block) continue;
    arms_.push_back({.to = to, .item = to, .repeats = false});
    if (classifies && (next.is_entry || cycles_.innermost(to) != cycle)) {
      Classify(block, arms_.back());
    } else {
      ++next.ways_in;
    }
  }
  Info& info = items_[block];
  info.is_reachable = true;
  info.enclosing = ItemOf(cycle);
  info.first_arm = static_cast<uint32_t>(first_arm);
  info.arm_count = static_cast<uint32_t>(arms_.size() - first_arm);
  ++reachable_count_;
  if (info.arm_count == 0) ++exit_count_;
}

void ReducibleView::Classify(Node from, Arm& arm) {
  Cycle cycle = cycles_.innermost(arm.to);
  if (cycle != kNoCycle && cycles_.header(cycle) == arm.to && cycles_.Contains(cycle, from)) {
    arm.item = ItemOf(cycle);
    arm.repeats = true;
    return;
  }
  for (; cycle != kNoCycle && !cycles_.Contains(cycle, from); cycle = cycles_.parent(cycle)) {
    items_[arm.item].is_entry = true;
    arm.item = ItemOf(cycle);
  }
  ++items_[arm.item].ways_in;
}

// Takes the blocks by number, a loop in its header's turn. One that still lacks a predecessor then
// follows as soon as it can.
void ReducibleView::Sort() {
  order_.clear();
  dominators_.Reset(item_count(), root_);
  for (Node cursor = 0; cursor < block_count_; ++cursor) {
    if (!items_[cursor].is_reachable) continue;
    Item item = items_[cursor].is_entry && IsHeader(cursor) ? enclosing(cursor) : cursor;
    if (items_[item].ways_in_seen < items_[item].ways_in) continue;
    for (;; ready_.pop_back()) {
      Append(item, cursor);
      if (ready_.empty()) break;
      item = ready_.back();
    }
  }
}

[[gnu::always_inline]] inline void ReducibleView::Append(Item item, Node cursor) {
  Info& info = items_[item];
  order_.push_back(item);
  info.rank = static_cast<uint32_t>(order_.size());
  if (!levels_.empty()) CutIfTooDeep(item);
  dominators_.AddLeaf(item, info.is_entry || info.ways_in == 0 ? info.enclosing : info.dominator);
  if (!IsBlock(item)) {
    ready_.push_back(header(item));
    return;
  }
  for (const Arm& arm : arms(item)) {
    Info& next = items_[arm.item];
    if (arm.repeats) {
      next.latch_dominator = CommonDominator(next.latch_dominator, item);
      ++next.latch_count;
      continue;
    }
    next.dominator = CommonDominator(next.dominator, item);
    if (++next.ways_in_seen != next.ways_in) continue;
    const Node turn = IsBlock(arm.item) ? arm.item : header(arm.item);
    if (turn < cursor) ready_.push_back(arm.item);
  }
}

}  // namespace cfgkit::nesting
