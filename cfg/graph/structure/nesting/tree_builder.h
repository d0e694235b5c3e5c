// The last step from graph to tree: writes the placed items and turns arms into jumps.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_TREE_BUILDER_H_
#define CFG_GRAPH_STRUCTURE_NESTING_TREE_BUILDER_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/frequency.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/stack.h"
#include "cfg/graph/structure/nesting/destinations.h"
#include "cfg/graph/structure/nesting/draft.h"
#include "cfg/graph/structure/nesting/open_jumps.h"
#include "cfg/graph/structure/nesting/placement.h"
#include "cfg/graph/structure/nesting/reducible_view.h"
#include "cfg/graph/structure/options.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit::nesting {

// Works in one pass, in the order of the code. A jump stays open until it reaches its destination
// or a construct that it cannot cross. Jumps that meet there go on as one; if their destinations
// differ, each sets the selector first, and a guard then lets the right ones into each item:
//
//   A; if (c) { set Y } else { set Z }        One range test serves however many jumps pass it,
//   test (selector <= Y) { Y }                so the tree grows linearly.
//   Z
class TreeBuilder {
 public:
  // Places the items of a non-empty graph, reusing memory. Ignores the options' clone budget, depth
  // and hints.
  void Place(const Graph& graph, const TreeOptions& options, const Flattening& flattening);
  const ReducibleView& view() const { return graph_; }
  const Placement& placement() const { return placement_; }
  // Drafts the tree of the graph that was placed last. The options may have changed in what does
  // not sway the places: which nodes are uniform, and whether a test may be a switch. With
  // frequencies, guards are arranged so that a jump meets few.
  void Write(const Graph& graph, const TreeOptions& options, const Frequencies* frequencies);

  // Of the graph's nodes that the entry reaches: all, and those without successors.
  uint32_t block_count() const { return graph_.reachable_count(); }
  uint32_t exit_count() const { return graph_.exit_count(); }
  const CycleNest& cycles() const { return graph_.cycles(); }
  bool has_loops() const { return graph_.has_loops(); }
  bool is_reducible() const { return graph_.IsReducible(); }
  uint32_t test_count() const { return test_count_; }
  uint32_t set_count() const { return set_count_; }
  // The most guards that a jump passes.
  uint32_t longest_row() const { return longest_row_; }
  void Finish(Tree& tree) { draft_.Finish(pool_, tree); }

 private:
  // An item still to be written, or with kNoItem, the end of a loop's body or of the function. The
  // top of the stack of tasks is always where falling through leads.
  struct Task {
    Item item;
    Position position;
    Item next;
  };

  enum class BodyKind : uint8_t {
    kFunction,
    kArm,
    kCase,
    kGuarded,
    kUnguarded,
    kLoop,
    kContinuing
  };

  // A body being written, and where its share of each stack starts.
  struct Body {
    BodyKind kind;
    Cursor cursor;
    uint32_t first_task;
    uint32_t first_chunk;
    JumpId first_jump;
    // A guard's else arm may take over the tasks from here on; see AbsorbNextTask().
    uint32_t first_absorbable_task;
  };

  // A part of a body at which a scope may start.
  struct Chunk {
    DraftId before;
    JumpId first_jump;
    Position farthest = 0;  // No open jump in it leads beyond this.
  };

  // A block with arms, or a test with more than two.
  struct Branch {
    Node block;  // kNoNode for a test.
    Cursor arms;
    JumpId first_jump;
    uint32_t next_arm = 0;  // For a test: where its share of `cases_` starts.
    uint32_t open_before_arm = 0;
    uint32_t open_arm_count = 0;  // The arms that open jumps leave, and the last of them.
    Cursor open_arm = {};
  };

  struct Guard {
    DraftId else_arm;
    Destinations passing;
    bool is_mostly_entered;
  };

  // An arm of a test that is still to be written. In its turn, its tasks are the last of
  // `held_tasks_`.
  struct Case {
    Destinations entering;
    uint32_t task_count;
  };

  // A place among the tasks, for looking at those to come without taking them.
  struct Lookahead {
    uint32_t index;
    Item item;  // kNoItem once no more may go into a guard.
  };

  struct Loop {
    Item item;
    DraftId node;
    JumpId first_jump;
    Web dispatch;  // Tells the entries of an irreducible loop apart.
    Position continue_position;
  };

  void SetOptions(const TreeOptions& options);

  // Writing items, in tree_builder.cc.
  // Only the head of a list is on the stack; the next takes its place.
  void PushTasks(Item first) {
    if (first == kNoItem) return;
    tasks_.push_back({first, placement_.position(first), placement_.next(first)});
  }
  void PushEnd(Position position) { tasks_.push_back({kNoItem, position, kNoItem}); }
  Task PopTask();
  void PushBody(BodyKind kind, DraftId parent);
  Body PopBody();
  DraftId AppendChunk(DraftNode node) {
    StartChunk();
    return draft_.Append(bodies_.back().cursor, node);
  }
  void StartChunk() {
    chunks_.push_back({.before = bodies_.back().cursor.last, .first_jump = jumps_.next_id()});
  }
  bool AbsorbNextTask();
  void WriteNextTask();
  void CloseBody();
  void WriteBlock(Node block);
  void WriteArms();
  void CloseArm(const Cursor& body);
  void CloseSwitch(const Branch& branch);
  void OpenLoop(Item loop, const Destinations& entries);
  void OpenContinuing();
  void CloseLoop();
  void UniteExits();
  bool TakenFormTailExit();
  bool TakenLeaveForOnePlace(Position latch) const;

  // Writing guards, in tree_builder_guards.cc.
  void PrepareToArrange(const Graph& graph, const Frequencies& frequencies);
  Destinations WithRepeats(Item loop, const Destinations& entries);
  void OpenGuard(const Task& task, Destinations arriving);
  void OpenElse();
  bool MayGoIntoGuard(Item item) {
    return !placement_.IsPinned(item) && jumps_.FirstWaiting(placement_.position(item)) == kNone;
  }
  Lookahead LookFrom(uint32_t task_count);
  Lookahead Advance(Lookahead ahead);
  uint32_t ExtendGroup(Destinations& entering, Destinations& rest);
  uint32_t FindCases(const Task& task, Position farthest);
  void OpenSwitch(const Task& task, const Destinations& entering, Destinations rest,
                  uint32_t task_count);
  void HoldTasks(const Task& first, uint32_t count);
  void OpenGuarded(BodyKind kind, DraftId arm, uint32_t task_count, const Destinations& entering);
  void WriteCases();

  // Routing jumps, in tree_builder_jumps.cc.
  void JumpAlong(const Arm& arm, Cursor& cursor);
  void JumpTo(Destinations to, Cursor& cursor);
  void FinishGroups(Destinations to, Cursor& cursor);
  void JumpToGroups(std::span<const Destinations> groups, Cursor& cursor);
  void Route(DraftId slot, const Destinations& to);
  Position EndOfFirstGroup(const Destinations& to) const;
  Position NextStop(Position destination) const;
  Position LastPositionAt(Position stop) const;
  const Loop* LoopToContinue(Position destination) const;
  bool CanSkip(const Destinations& to) const;
  Cursor AppendTest(Cursor& cursor, Web web, Item decided_since);
  DraftId AppendArm(Cursor& arms, Position nearest, Position farthest);
  Destinations Arrive(Position position);
  void CloseLocalScope();
  DraftId WrapFrom(JumpId jump);
  void BringTakenHere();
  void BreakTaken(DraftId construct, bool tails_too);
  Destinations MergeTaken();
  void JumpOnFromTaken();
  void SetSelector(DraftId slot, Web web, Position destination);

  bool crosses_loops() const {
    return options_.target.jumps == Jumps::kAny && !options_.target.HasSingleExitLoops();
  }

  // With fewer arms, a switch costs more than the tests that it replaces. Allowing 3 would save
  // only 1% of the guards that PostgreSQL gets for `simt`.
  static constexpr uint32_t kLeastCases = 5;

  TreeOptions options_;
  Flattening flattening_;
  ReducibleView graph_;
  Placement placement_;
  bool is_numbered_ = false;
  Draft draft_;
  DestinationPool pool_;
  OpenJumps jumps_;

  internal::Stack<Task> tasks_;
  internal::Stack<Body> bodies_;
  internal::Stack<Chunk> chunks_;
  internal::Stack<Branch> branches_;
  internal::Stack<Guard> guards_;
  std::vector<Case> cases_;
  std::vector<Task> held_tasks_;  // Taken for guards' bodies that are not open yet; the next last.
  internal::Stack<Loop> loops_;
  std::vector<Destinations> groups_;
  // The next three are empty unless guards are being arranged. For each arm, how often it is taken;
  // and in ascending order, each item with the position of each block that leads to it.
  const Frequencies* frequencies_ = nullptr;
  std::vector<float> arm_frequencies_;
  std::vector<std::pair<Item, Position>> sources_;
  // Of FindCases: where each case starts, by position and by count of tasks.
  std::vector<std::pair<Position, uint32_t>> case_starts_;
  std::vector<JumpId> taken_;
  // For each item that has been written: how many branches before it were not marked as uniform.
  internal::Stack<uint32_t> divergent_before_;
  // For each loop that is being written: its index in `loops_`.
  internal::Stack<uint32_t> loop_index_;
  uint32_t divergent_count_ = 0;
  uint32_t test_count_ = 0;
  uint32_t set_count_ = 0;
  uint32_t longest_row_ = 0;
};

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_TREE_BUILDER_H_
