#include "cfg/graph/structure/nesting/fit_proof.h"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <span>
#include <utility>

namespace cfgkit::nesting {

inline bool FitProof::Ways::Add(Place place) {
  if (place == kNowhere || place == near || place == far) return true;
  if (far != kNowhere) return false;
  far = std::max(near, place);
  near = std::min(near, place);
  return true;
}

// A jump leads to a follower of an item that it is in. The deeper that item, the higher its rank.
inline FitProof::Place FitProof::StartOf(Item item) const {
  return EndOf(placement_->parent(item)) |
         (placement_->IsContinuing(item) ? 0 : graph_->rank(item));
}

// Where `continue` leads from the item.
inline FitProof::Place FitProof::ContinuedFrom(Item item) const {
  return target_.jumps == Jumps::kTailExit ? kNowhere : EndOf(placement_->loop(item));
}

// Whether a `break` can take a jump past the item.
inline bool FitProof::MaySkip(Item item, Place destination) const {
  if (target_.jumps != Jumps::kLoop) return target_.jumps == Jumps::kInnermost;
  const Item loop = placement_->loop(item);
  return loop != graph_->root() && destination > EndOf(loop);
}

[[gnu::always_inline]] inline bool FitProof::LeaveBlock(Node block, Ways& ways) const {
  const std::span<const Arm> arms = graph_->arms(block);
  if (arms.empty() && !target_.early_return) ways.near = kEndOfFunction;
  uint32_t open_arms = 0;
  uint32_t bare_arms = 0;
  for (const Arm& arm : arms) {
    if (placement_->IsInArm(arm)) {
      const Ways& inner = ways_[arm.item];
      if (inner.near == kNowhere) continue;
      if (arms.size() == 1) {
        ways = inner;
      } else if (!ways.Add(inner)) {
        return false;
      }
    } else {
      ++bare_arms;
      const Place place = arm.repeats ? EndOf(arm.item) : StartOf(arm.item);
      if (place == ContinuedFrom(block)) continue;
      if (!ways.Add(place)) return false;
    }
    ++open_arms;
  }
  ways.ends_in_fork |= arms.size() == 2 && bare_arms == 2;
  // A switch catches every `break`, unless the one arm that has any can go after it.
  return arms.size() <= 2 || target_.jumps != Jumps::kInnermost || open_arms <= 1 ||
         ways.far == kNowhere;
}

// A loop catches every `break`.
inline bool FitProof::LeaveLoop(Item loop, Ways& ways) const {
  Ways body = ways_[graph_->header(loop)];
  if (target_.jumps == Jumps::kTailExit) {
    ways.near = body.far;
    return body.near == EndOf(loop) && (body.far == kNowhere || body.ends_in_fork);
  }
  const Item continuing = placement_->continuing(loop);
  if (continuing != kNoItem && !body.Add(ways_[continuing])) return false;
  if (body.near != ContinuedFrom(loop)) ways.near = body.near;
  return body.far == kNowhere;
}

[[gnu::always_inline]] inline bool FitProof::PassFollowers(Item item, Ways& ways) const {
  for (Item next = placement_->first_follower(item); next != kNoItem;
       next = placement_->next(next)) {
    if (ways.near != kNowhere && ways.near != StartOf(next)) return false;
    const Place skipping = ways.far;
    ways = ways_[next];
    if (skipping == kNowhere) continue;
    const Place farthest = ways.far == kNowhere ? ways.near : ways.far;
    if (!MaySkip(next, skipping) || (farthest != kNowhere && farthest > skipping) ||
        !ways.Add(skipping)) {
      return false;
    }
  }
  return true;
}

bool FitProof::Holds(const ReducibleView& graph, const Placement& placement,
                     const Capabilities& target) {
  if (target.jumps == Jumps::kAny || graph.is_widened() || !graph.IsReducible()) return false;
  graph_ = &graph;
  placement_ = &placement;
  target_ = target;
  ways_.resize_for_overwrite(graph.item_count());
  for (Item item : std::views::reverse(graph.order())) {
    Ways ways;
    if (!(graph.IsBlock(item) ? LeaveBlock(item, ways) : LeaveLoop(item, ways)) ||
        !PassFollowers(item, ways)) {
      return false;
    }
    ways_[item] = ways;
  }
  Ways ways;
  return PassFollowers(graph.root(), ways);
}

}  // namespace cfgkit::nesting
