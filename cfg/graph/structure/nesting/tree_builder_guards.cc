// The part of TreeBuilder that lets into each item only the jumps that are meant for it.
//
// A row of guards, one for each item, makes a jump meet as many as it passes items. So a guard may
// stand for a *group* of items, which then have guards of their own; or be a switch, where no case
// leads into another:
//
//   test (<= A) { A }        test (<= B) {              switch {
//   test (<= B) { B }          test (<= A) { A }          case A: A
//   test (<= C) { C }          B                          case B: B
//   D                        }                            case C..D: test (<= C) { C }  D
//                            test (<= C) { C }  D       }

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/frequency.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/nesting/destinations.h"
#include "cfg/graph/structure/nesting/draft.h"
#include "cfg/graph/structure/nesting/tree_builder.h"

namespace cfgkit::nesting {
namespace {

// Each level of groups halves a frequency, so these bound how deep groups nest.
constexpr double kLeastFrequency = 1e-5;
constexpr double kMostFrequency = 1e10;
// However rare a jump is, after this many guards the next one takes it past all that it can. From 2
// to 32, each of 19 scanners and state machines runs the same instructions within 1.5%, for
// `shader` and `simt`.
constexpr uint32_t kLongRow = 8;
// The same, even where that guard would cost a more frequent jump. For `simt`, 8 to 1,000 are as
// close.
constexpr uint32_t kLongestRow = 32;
// The search for a switch's cases ends after this many items that add none, which keeps it linear.
// For `simt`, 4 gives PostgreSQL 8% more guards, and 1,000 no fewer.
constexpr uint32_t kMostIdleItems = 32;

float Clamped(double frequency) {
  return static_cast<float>(std::clamp(frequency, kLeastFrequency, kMostFrequency));
}

}  // namespace

void TreeBuilder::PrepareToArrange(const Graph& graph, const Frequencies& frequencies) {
  arm_frequencies_.resize(graph_.arm_count());
  sources_.clear();
  std::vector<double> toward(graph.size());
  for (Item block : graph_.order()) {
    if (!graph_.IsBlock(block)) continue;
    uint32_t edge = graph.first_edge(block);
    for (Node to : graph.successors(block)) toward[to] += frequencies.edge(edge++);
    for (const Arm& arm : graph_.arms(block)) {
      arm_frequencies_[graph_.IndexOf(arm)] = Clamped(toward[arm.to]);
      toward[arm.to] = 0;
      if (arm.repeats || placement_.IsInArm(arm)) continue;
      sources_.emplace_back(arm.item, placement_.position(block));
    }
  }
  std::ranges::sort(sources_);
}

// Every round but the first starts at the header.
Destinations TreeBuilder::WithRepeats(Item loop, const Destinations& entries) {
  if (frequencies_ == nullptr) return entries;
  const Node header = graph_.header(loop);
  return pool_.Merge(entries, Destinations::Only(placement_.position(header),
                                                 Clamped(frequencies_->node(header))));
}

void TreeBuilder::OpenGuard(const Task& task, Destinations arriving) {
  Destinations entering = pool_.TakeUpTo(LastPositionAt(task.position), arriving);
  longest_row_ = std::max(longest_row_, ++arriving.guards_passed);
  StartChunk();
  uint32_t task_count = 1;
  if (!arm_frequencies_.empty()) {
    if (options_.target.selector_switch && entering.frequency < arriving.frequency) {
      const uint32_t in_cases = FindCases(task, arriving.farthest);
      if (in_cases > 0) return OpenSwitch(task, entering, arriving, in_cases);
    }
    task_count = ExtendGroup(entering, arriving);
  }
  HoldTasks(task, task_count);
  const Item last = held_tasks_[held_tasks_.size() - task_count].item;
  Cursor arms = AppendTest(bodies_.back().cursor, entering.web, placement_.parent(last));
  const DraftId arm = AppendArm(arms, entering.nearest, entering.farthest);
  guards_.push_back({.else_arm = AppendArm(arms, arriving.nearest, arriving.farthest),
                     .passing = arriving,
                     .is_mostly_entered = entering.frequency > arriving.frequency});
  OpenGuarded(BodyKind::kGuarded, arm, task_count, entering);
}

// If most jumps enter the guard, and some go on from there to the next item, that item should need
// no guard. So the others are sorted here, and those that pass it skip it. For `shader`, that saves
// two of the 19 programs 3% of their instructions, and costs one as much.
void TreeBuilder::OpenElse() {
  Guard guard = guards_.back();
  guards_.pop_back();
  PopBody();
  PushBody(BodyKind::kUnguarded, guard.else_arm);
  groups_.clear();
  const Task& next = tasks_.back();
  const Position last = next.item == kNoItem ? 0 : LastPositionAt(next.position);
  if (guard.is_mostly_entered && guard.passing.nearest <= last && last < guard.passing.farthest &&
      jumps_.FirstWaiting(next.position) != kNone && !placement_.IsPinned(next.item)) {
    const Destinations near = pool_.TakeUpTo(last, guard.passing);
    if (CanSkip(guard.passing)) {
      groups_.push_back(near);
      StartChunk();
    } else {
      guard.passing = pool_.Merge(guard.passing, near);
    }
  }
  FinishGroups(guard.passing, bodies_.back().cursor);
}

// A task may go into a guard if it is the current body's to take, and no open jump leads to it.
TreeBuilder::Lookahead TreeBuilder::LookFrom(uint32_t task_count) {
  if (task_count <= bodies_.back().first_absorbable_task) return {0, kNoItem};
  const Task& task = tasks_[task_count - 1];
  return {task_count - 1, MayGoIntoGuard(task.item) ? task.item : kNoItem};
}

TreeBuilder::Lookahead TreeBuilder::Advance(Lookahead ahead) {
  const Item next = ahead.item == tasks_[ahead.index].item ? tasks_[ahead.index].next
                                                           : placement_.next(ahead.item);
  if (next == kNoItem) return LookFrom(ahead.index);
  return {ahead.index, MayGoIntoGuard(next) ? next : kNoItem};
}

// Moves destinations from `rest` to `entering`, and returns the number of tasks in that group. An
// item that most jumps are for stays alone. Else the group takes in every task that none of the
// rest is heading for, and grows until it has about half of the jumps. It errs towards more, since
// those that enter it go on to the later items too.
uint32_t TreeBuilder::ExtendGroup(Destinations& entering, Destinations& rest) {
  if (entering.frequency > rest.frequency && rest.guards_passed <= kLongestRow) return 1;
  const bool takes_all = rest.guards_passed > kLongRow;
  uint32_t count = 1;
  for (Lookahead ahead = LookFrom(tasks_.size()); ahead.item != kNoItem; ahead = Advance(ahead)) {
    const Position last = LastPositionAt(placement_.position(ahead.item));
    if (last >= rest.farthest) break;
    if (last >= rest.nearest) {
      const Destinations next = pool_.TakeUpTo(last, rest);
      // For `simt`, a factor of 1 makes one of the 19 programs run 11% more instructions, and 4
      // another 5%.
      if (!takes_all && entering.frequency >= 2 * rest.frequency) {
        rest = pool_.Merge(rest, next);
        break;
      }
      entering = pool_.Merge(entering, next);
    }
    ++count;
  }
  return count;
}

// Returns how many tasks from `task` on fall into the most cases, and leaves those in
// `case_starts_`; or returns 0 if they are too few for a switch.
uint32_t TreeBuilder::FindCases(const Task& task, Position farthest) {
  const auto scan = [&](uint32_t limit) {
    case_starts_.assign(1, {task.position, 0});
    size_t most_cases = kLeastCases - 1;
    uint32_t best = 0;
    uint32_t count = 1;
    for (Lookahead ahead = LookFrom(tasks_.size());
         ahead.item != kNoItem && count < std::min(limit, best + kMostIdleItems);
         ahead = Advance(ahead)) {
      const Position position = placement_.position(ahead.item);
      if (position > farthest) break;
      case_starts_.emplace_back(position, count++);
      const auto source = std::ranges::lower_bound(sources_, std::pair(ahead.item, task.position));
      if (source != sources_.end() && source->first == ahead.item) {
        while (case_starts_.back().first > source->second) case_starts_.pop_back();
      }
      if (case_starts_.size() < most_cases + (best == 0 ? 1 : 0)) continue;
      most_cases = case_starts_.size();
      best = count;
    }
    return best;
  };
  const uint32_t best = scan(UINT32_MAX);
  return best == 0 ? 0 : scan(best);
}

// The jumps that pass all the cases get the last arm.
void TreeBuilder::OpenSwitch(const Task& task, const Destinations& entering, Destinations rest,
                             uint32_t task_count) {
  HoldTasks(task, task_count);
  const Task last = held_tasks_[held_tasks_.size() - task_count];
  rest = pool_.Merge(rest, entering);
  case_starts_.emplace_back(LastPositionAt(last.position) + 1, task_count);
  const size_t first_case = cases_.size();
  bool passes = true;
  for (size_t i = 1; i < case_starts_.size(); ++i) {
    const auto [end, tasks_so_far] = case_starts_[i];
    passes = rest.farthest >= end;
    cases_.push_back({.entering = passes ? pool_.TakeUpTo(end - 1, rest) : rest,
                      .task_count = tasks_so_far - case_starts_[i - 1].second});
  }
  if (passes) cases_.push_back({.entering = rest, .task_count = 0});
  std::reverse(cases_.begin() + static_cast<std::ptrdiff_t>(first_case), cases_.end());
  branches_.push_back(
      {.block = kNoNode,
       .arms = AppendTest(bodies_.back().cursor, rest.web, placement_.parent(last.item)),
       .first_jump = jumps_.next_id(),
       .next_arm = static_cast<uint32_t>(first_case)});
  WriteCases();
}

// Takes `first`, which has been popped, and the tasks after it.
void TreeBuilder::HoldTasks(const Task& first, uint32_t count) {
  held_tasks_.resize(held_tasks_.size() + count);
  held_tasks_.back() = first;
  for (uint32_t i = 1; i < count; ++i) held_tasks_[held_tasks_.size() - 1 - i] = PopTask();
  uint32_t& first_task = bodies_.back().first_task;
  first_task = std::min(first_task, static_cast<uint32_t>(tasks_.size()));
}

void TreeBuilder::OpenGuarded(BodyKind kind, DraftId arm, uint32_t task_count,
                              const Destinations& entering) {
  PushBody(kind, arm);
  for (const Task& task : std::span(held_tasks_).last(task_count)) tasks_.push_back(task);
  held_tasks_.resize(held_tasks_.size() - task_count);
  if (task_count == 0 || !entering.single()) JumpTo(entering, bodies_.back().cursor);
}

// Opens the next arm of the innermost branch, which is a test, or ends it.
void TreeBuilder::WriteCases() {
  Branch& branch = branches_.back();
  if (cases_.size() == branch.next_arm) {
    if (options_.target.jumps == Jumps::kInnermost) CloseSwitch(branch);
    branches_.pop_back();
    return;
  }
  const Case next = cases_.back();
  cases_.pop_back();
  branch.open_before_arm = jumps_.open_count();
  OpenGuarded(BodyKind::kCase,
              AppendArm(branch.arms, next.entering.nearest, next.entering.farthest),
              next.task_count, next.entering);
}

}  // namespace cfgkit::nesting
