// The part of TreeBuilder that gets each jump to its destination by the cheapest means.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/nesting/destinations.h"
#include "cfg/graph/structure/nesting/draft.h"
#include "cfg/graph/structure/nesting/open_jumps.h"
#include "cfg/graph/structure/nesting/placement.h"
#include "cfg/graph/structure/nesting/reducible_view.h"
#include "cfg/graph/structure/nesting/tree_builder.h"
#include "cfg/graph/structure/target.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit::nesting {

void TreeBuilder::JumpAlong(const Arm& arm, Cursor& cursor) {
  Position destination = placement_.position(arm.to);
  if (arm.repeats) {
    destination = placement_.latch_position(arm.item);
  } else if (arm.item != arm.to && graph_.IsHeader(arm.to)) {
    const Item loop = graph_.enclosing(arm.to);
    if (graph_.IsReducible(loop) && !flattening_.is_strict())
      destination = placement_.position(loop);
  }
  const float frequency = arm_frequencies_.empty() ? 0 : arm_frequencies_[graph_.IndexOf(arm)];
  Route(draft_.Append(cursor, {.op = TreeOp::kSet}), Destinations::Only(destination, frequency));
}

// Starts a jump, after tests that split off the destinations to which there is a direct one.
void TreeBuilder::JumpTo(Destinations to, Cursor& cursor) {
  if (to.single()) return Route(draft_.Append(cursor, {.op = TreeOp::kSet}), to);
  groups_.clear();
  FinishGroups(to, cursor);
}

// The same, where `groups_` already has the nearest.
void TreeBuilder::FinishGroups(Destinations to, Cursor& cursor) {
  while (!to.single() && EndOfFirstGroup(to) < to.farthest) {
    groups_.push_back(pool_.TakeUpTo(EndOfFirstGroup(to), to));
  }
  groups_.push_back(to);
  JumpToGroups(groups_, cursor);
}

// The first of all the groups is where a loop's every round goes, so it has a test to itself. The
// others share a switch, or are halved, so the recursion is logarithmic.
void TreeBuilder::JumpToGroups(std::span<const Destinations> groups, Cursor& cursor) {
  if (groups.size() == 1) return Route(draft_.Append(cursor, {.op = TreeOp::kSet}), groups[0]);
  Cursor arms =
      AppendTest(cursor, groups[0].web, loops_.empty() ? graph_.root() : loops_.back().item);
  const auto add_arm = [&](std::span<const Destinations> part) {
    Cursor body = {.parent = AppendArm(arms, part.front().nearest, part.back().farthest)};
    JumpToGroups(part, body);
  };
  const bool has_first = groups.data() == groups_.data();
  if (!has_first && options_.target.selector_switch && groups.size() >= kLeastCases) {
    for (const Destinations& group : groups) add_arm({&group, 1});
    return;
  }
  const size_t half = has_first ? 1 : groups.size() / 2;
  add_arm(groups.first(half));
  add_arm(groups.subspan(half));
}

// The last of the nearest destinations that are worth a test of their own, or kNone.
Position TreeBuilder::EndOfFirstGroup(const Destinations& to) const {
  if (LoopToContinue(to.nearest) != nullptr) return to.nearest;
  if (options_.target.jumps != Jumps::kAny) return kNone;
  if (!loops_.empty() && to.nearest > placement_.latch_position(loops_.back().item)) return kNone;
  return LastPositionAt(NextStop(to.nearest));
}

void TreeBuilder::Route(DraftId slot, const Destinations& to) {
  if (const Loop* loop = LoopToContinue(to.nearest)) {
    if (loop->dispatch != kNone) {
      SetSelector(slot, loop->dispatch, placement_.position(graph_.header(loop->item)));
    }
    draft_[slot].leave = Leave::kContinue;
    draft_[slot].label = loop->node;
  } else if (to.nearest == placement_.exit_position() && options_.target.early_return) {
    draft_[slot].leave = Leave::kReturn;
  } else {
    jumps_.Open(slot, to, NextStop(to.nearest));
    chunks_.back().farthest = std::max(chunks_.back().farthest, to.farthest);
  }
}

// The way to a destination in loops that have not begun is through the outermost of them.
Position TreeBuilder::NextStop(Position destination) const {
  Position stop = destination;
  for (Item loop = graph_.enclosing(placement_.item_at(destination));
       loop != graph_.root() && loop_index_[loop] == kNone; loop = graph_.enclosing(loop)) {
    stop = placement_.position(loop);
  }
  return stop;
}

// The farthest destination that is reached through `stop`.
Position TreeBuilder::LastPositionAt(Position stop) const {
  const Item item = placement_.item_at(stop);
  return graph_.IsBlock(item) || item == graph_.root() ? stop : placement_.latch_position(item);
}

// The loop whose `continue` leads from here to `destination`, if any.
const TreeBuilder::Loop* TreeBuilder::LoopToContinue(Position destination) const {
  if (loops_.empty()) return nullptr;
  if (loops_.back().continue_position == destination) return &loops_.back();
  if (!crosses_loops() || destination < loops_.back().continue_position) return nullptr;
  const Item item = placement_.item_at(destination);
  for (Item loop : {item, graph_.enclosing(item)}) {
    const uint32_t index = loop_index_[loop];
    if (index != kNone && loops_[index].continue_position == destination) return &loops_[index];
  }
  return nullptr;
}

// Whether a `break` can take a jump past the next item.
bool TreeBuilder::CanSkip(const Destinations& to) const {
  if (options_.target.jumps == Jumps::kTailExit) return false;
  if (options_.target.jumps != Jumps::kLoop && !flattening_.is_strict()) return true;
  return !loops_.empty() && to.nearest > placement_.latch_position(loops_.back().item);
}

// Returns its list of arms. Only branches from `decided_since` on choose between them.
Cursor TreeBuilder::AppendTest(Cursor& cursor, Web web, Item decided_since) {
  ++test_count_;
  if (divergent_before_[decided_since] != divergent_count_) pool_.MarkDivergent(web);
  return {.parent = draft_.Append(cursor, {.op = TreeOp::kTest, .web = web})};
}

DraftId TreeBuilder::AppendArm(Cursor& arms, Position nearest, Position farthest) {
  return draft_.Append(arms, {.op = TreeOp::kArm, .values = {nearest, farthest}});
}

// Brings the jumps that stop at `position` to the end of the current body, with those that cannot
// avoid coming along, and returns where they are all heading.
Destinations TreeBuilder::Arrive(Position position) {
  const JumpId first = bodies_.back().first_jump;
  if (placement_.IsPinned(placement_.item_at(position))) {
    jumps_.TakeAll(first, taken_);
    BringTakenHere();
  } else if (options_.target.jumps == Jumps::kAny) {
    jumps_.TakeSkipping(position, first, taken_);
    BringTakenHere();
  } else if (const JumpId skipping = jumps_.FirstSkipping(position, first); skipping != kNone) {
    const DraftId scope = WrapFrom(skipping);
    jumps_.TakeAll(chunks_.back().first_jump, taken_);
    BreakTaken(scope, /*tails_too=*/false);
  }
  const auto comes_along = [&](const OpenJumps::Jump& jump) {
    return jump.next_stop == position || !CanSkip(jump.to);
  };
  jumps_.TakeTails(first, comes_along, taken_);
  return MergeTaken();
}

// A scope stops every `break` in it, so it should be small. If jumps skip to where the current body
// falls anyway, and no other jump would be caught, they get their scope here.
void TreeBuilder::CloseLocalScope() {
  const Position position = tasks_.back().position;
  const JumpId skipping = jumps_.FirstSkipping(position, bodies_.back().first_jump);
  if (skipping == kNone) return;
  for (size_t i = chunks_.size() - 1;; --i) {
    if (chunks_[i].farthest > LastPositionAt(position)) return;
    if (chunks_[i].first_jump <= skipping) break;
  }
  const DraftId scope = WrapFrom(skipping);
  jumps_.TakeAll(chunks_.back().first_jump, taken_);
  BreakTaken(scope, /*tails_too=*/false);
  JumpOnFromTaken();
}

// Puts the chunk that holds `jump`, and all after it, in a scope. They become one chunk.
DraftId TreeBuilder::WrapFrom(JumpId jump) {
  while (chunks_.back().first_jump > jump) chunks_.pop_back();
  chunks_.back().farthest = 0;
  return draft_.WrapInScope(bodies_.back().cursor, chunks_.back().before);
}

// Gives the taken jumps a scope that ends here, if any of them needs one.
void TreeBuilder::BringTakenHere() {
  if (std::ranges::none_of(taken_, [&](JumpId id) { return jumps_[id].skipping; })) return;
  BreakTaken(WrapFrom(std::ranges::min(taken_)), /*tails_too=*/false);
}

void TreeBuilder::BreakTaken(DraftId construct, bool tails_too) {
  for (JumpId id : taken_) {
    if (!tails_too && !jumps_[id].skipping) continue;
    DraftNode& slot = draft_[jumps_[id].slot];
    slot.leave = Leave::kBreak;
    slot.label = construct;
  }
}

// Makes one of the taken jumps. Only if they are heading for different places do they set a
// selector, so no `set` is ever written that nothing reads.
Destinations TreeBuilder::MergeTaken() {
  Destinations merged = jumps_[taken_[0]].to;
  const auto agrees = [&](JumpId id) {
    return jumps_[id].to.single() && jumps_[id].to.nearest == merged.nearest;
  };
  if (taken_.size() > 1 && std::ranges::all_of(taken_, agrees)) {
    merged.web = kNone;
    for (JumpId id : std::span(taken_).subspan(1)) merged.frequency += jumps_[id].to.frequency;
  } else if (taken_.size() > 1) {
    merged.web = pool_.NewWeb();
    for (JumpId id : taken_) {
      const OpenJumps::Jump& jump = jumps_[id];
      if (jump.to.web == kNone) {
        SetSelector(jump.slot, merged.web, jump.to.nearest);
      } else {
        pool_.Unite(jump.to.web, merged.web);
      }
      if (id != taken_[0]) merged = pool_.Merge(merged, jump.to);
    }
  }
  taken_.clear();
  return merged;
}

// Goes on from the end of the construct that has caught the taken jumps.
void TreeBuilder::JumpOnFromTaken() {
  chunks_.back().farthest = 0;
  if (!taken_.empty()) JumpTo(MergeTaken(), bodies_.back().cursor);
}

void TreeBuilder::SetSelector(DraftId slot, Web web, Position destination) {
  ++set_count_;
  const Item item = placement_.item_at(destination);
  DraftNode& node = draft_[slot];
  node.web = web;
  node.values = {destination, destination};
  if (item != graph_.root()) node.block = graph_.IsBlock(item) ? item : graph_.header(item);
}

}  // namespace cfgkit::nesting
