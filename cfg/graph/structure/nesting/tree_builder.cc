#include "cfg/graph/structure/nesting/tree_builder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/nesting/destinations.h"
#include "cfg/graph/structure/nesting/draft.h"
#include "cfg/graph/structure/nesting/open_jumps.h"
#include "cfg/graph/structure/nesting/placement.h"
#include "cfg/graph/structure/nesting/reducible_view.h"
#include "cfg/graph/structure/options.h"
#include "cfg/graph/structure/target.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit::nesting {

void TreeBuilder::SetOptions(const TreeOptions& options) {
  options_ = options;
  if (flattening_.is_strict() && options.target.jumps == Jumps::kAny) {
    options_.target.jumps = options.target.single_exit_loops ? Jumps::kTailExit : Jumps::kInnermost;
  }
}

void TreeBuilder::Place(const Graph& graph, const TreeOptions& options,
                        const Flattening& flattening) {
  flattening_ = flattening;
  SetOptions(options);
  graph_.Compute(graph, options.traits, flattening);
  placement_.Compute(graph_, options_, flattening);
  is_numbered_ = false;
}

void TreeBuilder::Write(const Graph& graph, const TreeOptions& options,
                        const Frequencies* frequencies) {
  SetOptions(options);
  if (!std::exchange(is_numbered_, true)) placement_.Number(graph_);
  frequencies_ = frequencies;
  arm_frequencies_.clear();
  if (frequencies != nullptr) PrepareToArrange(graph, *frequencies);
  pool_.Clear();
  // Few graphs need more than this, and growing a large array costs as much as filling it.
  const size_t steps = size_t{graph.size()} + graph.edge_count();
  jumps_.Reset(placement_.exit_position() + 1, steps);
  divergent_before_.assign(graph_.item_count(), 0);
  loop_index_.assign(graph_.item_count(), kNone);
  divergent_count_ = test_count_ = set_count_ = longest_row_ = 0;
  tasks_.clear();
  chunks_.assign(1, {.before = kNone, .first_jump = 0});

  PushEnd(placement_.exit_position());
  PushBody(BodyKind::kFunction, draft_.Reset(3 * steps).parent);
  PushTasks(placement_.first_follower(graph_.root()));
  while (!bodies_.empty()) {
    if (tasks_.size() > bodies_.back().first_task || AbsorbNextTask()) {
      WriteNextTask();
    } else {
      CloseBody();
    }
  }
}

TreeBuilder::Task TreeBuilder::PopTask() {
  Task task = tasks_.back();
  tasks_.pop_back();
  PushTasks(task.next);
  task.next = kNoItem;
  return task;
}

void TreeBuilder::PushBody(BodyKind kind, DraftId parent) {
  const auto first_task = static_cast<uint32_t>(tasks_.size());
  bodies_.push_back({.kind = kind,
                     .cursor = {.parent = parent},
                     .first_task = first_task,
                     .first_chunk = static_cast<uint32_t>(chunks_.size()),
                     .first_jump = jumps_.next_id(),
                     .first_absorbable_task = kind == BodyKind::kUnguarded
                                                  ? bodies_.back().first_absorbable_task
                                                  : first_task});
}

TreeBuilder::Body TreeBuilder::PopBody() {
  const Body body = bodies_.back();
  bodies_.pop_back();
  Position& farthest = chunks_[body.first_chunk - 1].farthest;
  for (; chunks_.size() > body.first_chunk; chunks_.pop_back()) {
    farthest = std::max(farthest, chunks_.back().farthest);
  }
  return body;
}

// Moves the item after a guard into the guard's else arm, if nothing else leads to it. That makes
// `test { Y } else { Z }` of what would be two guards.
inline bool TreeBuilder::AbsorbNextTask() {
  Body& body = bodies_.back();
  if (tasks_.size() <= body.first_absorbable_task || placement_.IsPinned(tasks_.back().item) ||
      jumps_.FirstWaiting(tasks_.back().position) < body.first_jump) {
    return false;
  }
  // No test may follow an exit that goes last, so those are absorbed however flat the tree is.
  if (const Item item = tasks_.back().item;
      flattening_.is_strict() &&
      !(options_.exits_last && graph_.IsBlock(item) && graph_.arms(item).empty())) {
    return false;
  }
  const Task task = PopTask();
  body.first_task = static_cast<uint32_t>(tasks_.size());
  tasks_.push_back(task);
  return true;
}

inline void TreeBuilder::WriteNextTask() {
  const Task task = PopTask();
  Destinations arriving = Destinations::Only(task.position);
  if (jumps_.FirstWaiting(task.position) != kNone) {
    arriving = Arrive(task.position);
    const bool lets_all_in = flattening_.is_strict() && !graph_.IsBlock(task.item);
    if (arriving.farthest > LastPositionAt(task.position) && !lets_all_in) {
      return OpenGuard(task, arriving);
    }
  }
  divergent_before_[task.item] = divergent_count_;
  PushTasks(placement_.first_follower(task.item));
  if (graph_.IsBlock(task.item)) {
    WriteBlock(task.item);
  } else {
    OpenLoop(task.item, arriving);
  }
}

inline void TreeBuilder::CloseBody() {
  if (options_.target.jumps == Jumps::kInnermost) CloseLocalScope();
  switch (bodies_.back().kind) {
    case BodyKind::kFunction:
      if (jumps_.open_count() > 0) Arrive(placement_.exit_position());
      PopBody();
      return;
    case BodyKind::kArm:
      CloseArm(PopBody().cursor);
      return WriteArms();
    case BodyKind::kCase:
      CloseArm(PopBody().cursor);
      return WriteCases();
    case BodyKind::kGuarded:
      return OpenElse();
    case BodyKind::kUnguarded:
      PopBody();
      return;
    case BodyKind::kLoop:
      return placement_.continuing(loops_.back().item) == kNoItem ? CloseLoop() : OpenContinuing();
    case BodyKind::kContinuing:
      return CloseLoop();
  }
}

inline void TreeBuilder::WriteBlock(Node block) {
  const DraftId node = AppendChunk({.op = TreeOp::kBlock, .block = block});
  const std::span<const Arm> arms = graph_.arms(block);
  if (arms.size() > 1) {
    if (options_.traits.empty() || !options_.traits[block].uniform) ++divergent_count_;
    branches_.push_back({.block = block, .arms = {.parent = node}, .first_jump = jumps_.next_id()});
    WriteArms();
  } else if (arms.empty()) {
    JumpTo(Destinations::Only(placement_.exit_position()), bodies_.back().cursor);
  } else if (placement_.IsInArm(arms[0])) {
    PushTasks(arms[0].item);
  } else {
    JumpAlong(arms[0], bodies_.back().cursor);
  }
}

// Goes on with the innermost branch, until it is done or an arm needs a body.
void TreeBuilder::WriteArms() {
  Branch& branch = branches_.back();
  const std::span<const Arm> arms = graph_.arms(branch.block);
  while (branch.next_arm < arms.size()) {
    const Arm& arm = arms[branch.next_arm++];
    Cursor body = {.parent = draft_.Append(branch.arms, {.op = TreeOp::kArm, .block = arm.to})};
    branch.open_before_arm = jumps_.open_count();
    if (placement_.IsInArm(arm)) {
      PushBody(BodyKind::kArm, body.parent);
      return PushTasks(arm.item);
    }
    JumpAlong(arm, body);
    CloseArm(body);
  }
  if (arms.size() > 2 && options_.target.jumps == Jumps::kInnermost) CloseSwitch(branch);
  branches_.pop_back();
}

inline void TreeBuilder::CloseArm(const Cursor& body) {
  Branch& branch = branches_.back();
  if (jumps_.open_count() == branch.open_before_arm) return;
  ++branch.open_arm_count;
  branch.open_arm = body;
}

// No `break` can cross this switch. If only one arm has jumps that would, it goes after the switch.
void TreeBuilder::CloseSwitch(const Branch& branch) {
  const DraftId node = branch.arms.parent;
  draft_[node].label = node;
  if (branch.open_arm_count == 1) return draft_.Move(branch.open_arm, bodies_.back().cursor);
  jumps_.TakeAll(branch.first_jump, taken_);
  BreakTaken(node, /*tails_too=*/false);
  JumpOnFromTaken();
}

// A loop with several entries, or that some jumps only pass through, starts with a jump to wherever
// the selector says.
void TreeBuilder::OpenLoop(Item loop, const Destinations& entries) {
  const bool dispatches = !entries.single();
  const Item continuing = placement_.continuing(loop);
  const Position end =
      continuing == kNoItem ? placement_.latch_position(loop) : placement_.position(continuing);
  const Node header = graph_.header(loop);
  const Position again = placement_.position(header);
  loop_index_[loop] = static_cast<uint32_t>(loops_.size());
  loops_.push_back(
      {.item = loop,
       .node = AppendChunk({.op = TreeOp::kLoop, .block = header, .values = {again, again}}),
       .first_jump = jumps_.next_id(),
       .dispatch = dispatches ? entries.web : kNone,
       .continue_position = options_.target.HasSingleExitLoops() ? kNone : end});
  PushEnd(end);
  PushBody(BodyKind::kLoop, loops_.back().node);
  PushTasks(placement_.first_in_body(loop));
  if (dispatches) {
    pool_.MarkDivergent(entries.web);
    StartChunk();
    JumpTo(WithRepeats(loop, entries), bodies_.back().cursor);
  }
}

void TreeBuilder::OpenContinuing() {
  PopBody();
  Loop& loop = loops_.back();
  loop.continue_position = tasks_.back().position = placement_.latch_position(loop.item);
  const DraftId part = draft_.Add({.op = TreeOp::kContinuing});
  draft_[loop.node].label = part;
  PushBody(BodyKind::kContinuing, part);
  PushTasks(placement_.continuing(loop.item));
}

void TreeBuilder::CloseLoop() {
  if (options_.target.HasSingleExitLoops()) UniteExits();
  PopBody();
  tasks_.pop_back();
  const Loop loop = loops_.back();
  loops_.pop_back();
  if (crosses_loops()) {
    jumps_.TakeTails(
        loop.first_jump, [](const OpenJumps::Jump&) { return false; }, taken_);
    jumps_.TakeSkipping(tasks_.back().position, loop.first_jump, taken_);
  } else {
    jumps_.TakeAll(loop.first_jump, taken_);
  }
  BreakTaken(loop.node, /*tails_too=*/true);
  JumpOnFromTaken();
}

// No jump in the body has been allowed to repeat or leave the loop yet. Unless they can all do so
// directly, they meet at the end of the body, where one test decides whether to go round again.
void TreeBuilder::UniteExits() {
  Loop& loop = loops_.back();
  loop.continue_position = placement_.latch_position(loop.item);
  jumps_.TakeAll(loop.first_jump, taken_);
  if (options_.target.jumps == Jumps::kAny ? TakenLeaveForOnePlace(loop.continue_position)
                                           : TakenFormTailExit()) {
    for (JumpId id : taken_) {
      const OpenJumps::Jump jump = jumps_[id];
      Route(jump.slot, jump.to);
    }
    taken_.clear();
    return;
  }
  BringTakenHere();
  JumpOnFromTaken();
}

bool TreeBuilder::TakenLeaveForOnePlace(Position latch) const {
  const Destinations* first = nullptr;
  for (JumpId id : taken_) {
    const Destinations& to = jumps_[id].to;
    if (to.nearest == latch) continue;
    if (first != nullptr && !(first->single() && to.single() && to.nearest == first->nearest)) {
      return false;
    }
    first = &to;
  }
  return true;
}

// Whether the taken jumps are just the two arms of the body's last node.
bool TreeBuilder::TakenFormTailExit() {
  const DraftNode& last = draft_[bodies_.back().cursor.last];
  if (taken_.size() != 2 || last.op != TreeOp::kBlock || last.first_child == kNone) return false;
  const DraftNode& first = draft_[last.first_child];
  const DraftNode& second = draft_[first.next];
  return first.first_child == jumps_[taken_[1]].slot &&
         second.first_child == jumps_[taken_[0]].slot && second.next == kNone;
}

}  // namespace cfgkit::nesting
