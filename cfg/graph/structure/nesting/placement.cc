#include "cfg/graph/structure/nesting/placement.h"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <span>
#include <utility>

#include "cfg/graph/structure/nesting/reducible_view.h"
#include "cfg/graph/structure/options.h"

namespace cfgkit::nesting {

void Placement::Compute(const ReducibleView& graph, const TreeOptions& options,
                        const Flattening& flattening) {
  shapes_.Compute(graph, options, flattening);
  items_.assign(graph.item_count(), {});
  first_exit_ = kNoItem;

  items_[graph.root()].loop = graph.root();
  order_ = graph.order();
  const bool exits_last =
      options.exits_last || (!options.target.early_return && graph.exit_count() == 1);
  for (Item item : order_) ChooseParent(graph, item, exits_last);
  if (exits_last && flattening.levels != kAnyDepth) {
    // Items that were cut share the function's list with the exits.
    exits_last_order_.assign(order_.begin(), order_.end());
    std::ranges::stable_partition(exits_last_order_, [&](Item item) {
      return !graph.IsBlock(item) || !graph.arms(item).empty() ||
             graph.enclosing(item) != graph.root();
    });
    order_ = exits_last_order_;
  }
  // Backwards, so that each list ends up in topological order.
  for (Item item : std::views::reverse(order_)) Link(item);
}

[[gnu::always_inline]] inline void Placement::ChooseParent(const ReducibleView& graph, Item item,
                                                           bool exits_last) {
  Info& info = items_[item];
  const Item dominator = graph.dominators().parent(item);
  const Item loop = graph.enclosing(item);
  info.parent = dominator;
  if (graph.enclosing(dominator) == loop) {
    info.kept_depth = items_[dominator].kept_depth;
  } else {
    const uint32_t depth = graph.loop_depth(item);
    const uint32_t kept_depth = items_[dominator].kept_depth;
    info.kept_depth = shapes_.StaysInside(item) ? depth : std::min(kept_depth, depth);
    if (!shapes_.StaysInside(item))
      info.parent = graph.Lift(dominator, std::max(kept_depth, depth));
  }

  if (exits_last && graph.IsBlock(item) && graph.arms(item).empty() && loop == graph.root()) {
    info.parent = graph.root();
    if (first_exit_ == kNoItem) first_exit_ = item;
  } else if (loop != graph.root() && (dominator == loop || continuing(loop) == item)) {
    info.parent = loop;
    info.role = dominator == loop ? Role::kBody : Role::kContinuing;
  } else if (info.parent == dominator && graph.HasOneWayIn(item)) {
    info.role = Role::kArm;
  }
  const bool is_in_parent = info.role == Role::kBody || info.role == Role::kContinuing;
  info.loop = is_in_parent ? info.parent : items_[info.parent].loop;
}

inline void Placement::Link(Item item) {
  Info& info = items_[item];
  if (info.role != Role::kFollower && info.role != Role::kBody) return;
  Info& parent = items_[info.parent];
  Item& first = info.role == Role::kFollower ? parent.first_follower : parent.first_in_body;
  info.next = std::exchange(first, item);
}

void Placement::Number(const ReducibleView& graph) {
  for (Item item : std::views::reverse(order_)) {
    const Info& info = items_[item];
    Info& parent = items_[info.parent];
    (info.role == Role::kFollower ? parent.followers_size : parent.inner_size) += Size(graph, item);
  }
  at_position_.assign(items_[graph.root()].followers_size + 1, graph.root());
  for (Item item : order_) {
    Info& info = items_[item];
    Info& parent = items_[info.parent];
    Position& next =
        info.role == Role::kFollower ? parent.next_follower_position : parent.next_inner_position;
    info.position = next;
    next += Size(graph, item);
    info.next_inner_position = info.position + 1;
    info.next_follower_position = next - info.followers_size;
    at_position_[info.position] = item;
    if (!graph.IsBlock(item)) at_position_[latch_position(item)] = item;
  }
}

inline uint32_t Placement::Size(const ReducibleView& graph, Item item) const {
  return (graph.IsBlock(item) ? 1 : 2) + items_[item].inner_size + items_[item].followers_size;
}

}  // namespace cfgkit::nesting
