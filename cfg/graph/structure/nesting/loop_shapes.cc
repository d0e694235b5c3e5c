#include "cfg/graph/structure/nesting/loop_shapes.h"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <span>
#include <utility>

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/nesting/reducible_view.h"
#include "cfg/graph/structure/options.h"
#include "cfg/graph/structure/target.h"

namespace cfgkit::nesting {
namespace {

constexpr int kDepthShift = 32;

uint64_t MakeDestination(uint32_t depth, Node block) {
  return uint64_t{depth} << kDepthShift | block;
}

}  // namespace

void LoopShapes::Compute(const ReducibleView& graph, const TreeOptions& options,
                         const Flattening& flattening) {
  if (!graph.has_loops()) return;
  graph_ = &graph;
  options_ = &options;
  items_.assign(graph.item_count(), {});
  if (options.target.HasSingleExitLoops() || flattening.kind != Flattening::Kind::kNone) return;
  for (Item item : graph.order()) {
    const Item dominator = graph.dominators().parent(item);
    items_[item].is_past_exit =
        items_[dominator].is_past_exit ||
        (graph.enclosing(item) != graph.enclosing(dominator) && graph.HasOneWayIn(item));
  }
  for (Item item : std::views::reverse(graph.order())) {
    if (items_[item].is_past_exit) SumUp(item);
    if (!graph.IsBlock(item)) VisitLoop(item);
    if (graph.enclosing(item) == graph.root()) continue;
    if (graph.IsBlock(item)) {
      const uint32_t depth = graph.loop_depth(item);
      for (const Arm& arm : graph.arms(item)) {
        if (graph.loop_depth(arm) < depth) VisitExit(item, arm);
      }
    }
    ReportToLoop(item);
  }
}

// Completes what is known of all that the item dominates, and adds that to its dominator's.
void LoopShapes::SumUp(Item item) {
  Info& info = items_[item];
  if (graph_->IsBlock(item)) {
    if (!options_->traits.empty()) info.convergent |= options_->traits[item].convergent;
    const std::span<const Arm> arms = graph_->arms(item);
    if (arms.empty() && !options_->target.early_return) {
      AddDestination(item, MakeDestination(0, kNoNode));
    }
    for (const Arm& arm : arms) {
      const uint32_t depth = graph_->dominators().depth(arm.item) + (arm.repeats ? 1 : 0);
      AddDestination(item, MakeDestination(depth, arm.to));
    }
  }
  const Item dominator = graph_->dominators().parent(item);
  items_[dominator].size += info.size;
  items_[dominator].convergent |= info.convergent;
  AddDestination(dominator, info.destinations[0]);
  AddDestination(dominator, info.destinations[1]);
}

void LoopShapes::VisitExit(Node block, const Arm& arm) {
  Info& source = items_[block];
  Info& loop = items_[graph_->enclosing(block)];
  const uint32_t depth = graph_->loop_depth(arm);
  source.exit_depth = std::min(source.exit_depth, depth);

  const bool nests = MayNest(arm);
  const bool dead_end = nests && DestinationCount(arm.item) == 0;
  if (!dead_end) {
    ++loop.break_count;
    source.break_depth = std::min(source.break_depth, depth);
  }
  if (!nests) return;
  items_[arm.item].stays_inside = true;
  if (depth + 1 < graph_->loop_depth(block) || (dead_end && !CanAlwaysBreak(block))) return;
  const auto merit = [&](Item item) {
    return std::pair(DestinationCount(item), items_[item].size);
  };
  if (loop.main_exit == kNoItem || merit(arm.item) >= merit(loop.main_exit)) {
    loop.main_exit = arm.item;
  }
}

bool LoopShapes::MayNest(const Arm& exit) const {
  return !exit.repeats && graph_->HasOneWayIn(exit.item) && !items_[exit.item].convergent &&
         DestinationCount(exit.item) <= 1 && !graph_->IsInEveryRound(exit.item);
}

// Whether no scope, switch or inner loop can come between a block and its loop.
bool LoopShapes::CanAlwaysBreak(Node block) const {
  return options_->target.jumps == Jumps::kAny ||
         (graph_->arms(block).size() == 2 && graph_->IsInEveryRound(block));
}

void LoopShapes::VisitLoop(Item loop) {
  Info& info = items_[loop];
  if (info.main_exit != kNoItem && DestinationCount(info.main_exit) != info.break_count) {
    info.main_exit = kNoItem;
  }
  if (const Item start = FindContinuing(loop); start != kNoItem && FreeTailExit(loop)) {
    info.continuing = start;
  }
  if (info.main_exit != kNoItem) items_[info.main_exit].stays_inside = false;
}

[[gnu::always_inline]] inline void LoopShapes::ReportToLoop(Item item) {
  const Info& info = items_[item];
  const Item dominator = graph_->dominators().parent(item);
  const uint32_t depth = graph_->loop_depth(item);
  if (dominator != graph_->enclosing(item)) {
    items_[graph_->Lift(dominator, depth)].join_count +=
        info.join_count + (graph_->HasOneWayIn(item) ? 0 : 1);
  }
  if (info.exit_depth >= depth) return;
  Info& loop = items_[graph_->enclosing(item)];
  loop.exit_depth = std::min(loop.exit_depth, info.exit_depth);
  loop.break_depth = std::min(loop.break_depth, info.break_depth);
  if (!graph_->IsBlock(item) && info.break_depth < depth) ++loop.break_count;
  if (item != graph_->only_latch(graph_->enclosing(item))) {
    loop.last_exiting_rank = std::max(loop.last_exiting_rank, graph_->rank(item));
  }
}

inline void LoopShapes::AddDestination(Item item, Destination destination) {
  auto& [first, second] = items_[item].destinations;
  if (destination < first) {
    second = std::exchange(first, destination);
  } else if (destination != first) {
    second = std::min(second, destination);
  }
}

// How many places outside what `item` dominates are reached from there: 0, 1, or 2 for more.
uint32_t LoopShapes::DestinationCount(Item item) const {
  const Destination limit = MakeDestination(graph_->dominators().depth(item), kNoNode);
  const auto& [first, second] = items_[item].destinations;
  return (first <= limit ? 1 : 0) + (second <= limit ? 1 : 0);
}

// A join that dominates the only latch, and after which only the latch leaves the loop. `continue`
// helps just the stretch from one such join to the next, so it goes to the one that ends the
// stretch with the most joins, whose scopes it can cross; of equals, to the last.
Item LoopShapes::FindContinuing(Item loop) const {
  const Info& info = items_[loop];
  if (!options_->target.continuing || options_->target.jumps == Jumps::kAny) return kNoItem;
  const Item latch = graph_->only_latch(loop);
  if (latch == kNoItem || !graph_->IsReducible(loop) || graph_->IsWidened(loop) ||
      graph_->enclosing(latch) != loop || graph_->arms(latch).size() > 2) {
    return kNoItem;
  }
  const uint32_t depth = graph_->loop_depth(latch);
  Item best = kNoItem;
  uint32_t most_joins = 0;
  Item stretch_end = kNoItem;
  const auto weigh_stretch_from = [&](Item start) {
    if (const Item end = std::exchange(stretch_end, start); end != kNoItem) {
      const uint32_t joins = items_[start].join_count - items_[end].join_count;
      if (joins > most_joins) best = end;
      most_joins = std::max(most_joins, joins);
    }
  };
  for (Item item = latch;
       item != graph_->header(loop) && graph_->rank(item) > info.last_exiting_rank;
       item = graph_->Lift(graph_->dominators().parent(item), depth)) {
    if (!graph_->HasOneWayIn(item) && (graph_->IsBlock(item) || graph_->IsReducible(item))) {
      weigh_stretch_from(item);
    }
  }
  weigh_stretch_from(graph_->header(loop));
  return best;
}

// A continuing part has no room for an exit's code. Makes the latch's exit follow the loop, or
// returns false if that would cost a selector.
bool LoopShapes::FreeTailExit(Item loop) {
  Info& info = items_[loop];
  for (const Arm& arm : graph_->arms(graph_->only_latch(loop))) {
    if (arm.repeats || !items_[arm.item].stays_inside || arm.item == info.main_exit) continue;
    if (info.break_count > 0 || graph_->enclosing(arm.item) != graph_->enclosing(loop))
      return false;
    info.main_exit = arm.item;
  }
  return true;
}

}  // namespace cfgkit::nesting
