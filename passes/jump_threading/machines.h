// Finds the state machines of a body.

#ifndef PASSES_JUMP_THREADING_MACHINES_H_
#define PASSES_JUMP_THREADING_MACHINES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/ir/ids.h"
#include "passes/jump_threading/request.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// Values that pass a state on to each other, and the branches in a cycle that test them.
struct Machine {
  // A constant that the state gets as control leaves `block`.
  struct Assignment {
    ValueId value;
    BlockId block;
  };

  std::vector<BlockId> branches;  // The one with the most edges is first.
  std::vector<uint64_t> cases;    // The numbers that the branches test for, sorted.
  std::vector<Assignment> assignments;
  std::vector<BlockId> choosers;  // As control leaves one, the state is what a select chose.
  Cycle cycle = kNoCycle;         // The smallest that holds its branches and phis.
  bool counts = false;            // Some state is computed from another.
  bool is_guessed = false;        // Some state comes from a guess that has been unfolded.
  uint32_t label = 0;
};

// Reuse one object from body to body.
class MachineFinder {
 public:
  // A machine's state is set to a constant within a loop, and is tested by a switch or carried
  // round a loop. A counter is none. Those with the most edges come first. They last until the next
  // call.
  std::span<const Machine> Find(Workspace& workspace, std::span<const BlockId> branches);

  StateValues StateOf(const Machine& machine) const {
    return {&labels_, machine.label, machine.cases};
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  // A set of values that share a label.
  struct Web {
    uint32_t merged_into;
    Cycle cycle;  // The outermost one, which holds them all.
    bool is_assigned = false;
    bool is_carried = false;
    bool has_switch = false;
    uint32_t machine = kNone;
  };
  struct Test {
    BlockId branch;
    InstId value;
    ValueId bound = {};  // What it is compared with for equality.
  };

  uint32_t Root(uint32_t label);
  void FindTests(BlockId branch, ValueId condition, int depth);
  void AddTest(const Test& test);
  void Join(ValueId value, uint32_t label, bool may_be_opaque);
  void Spread(InstId member, uint32_t label);
  void AddBranch(const Test& test);
  void Enclose(Machine& machine, BlockId block) const;
  void AddMember(InstId member);
  bool IsCounter(const Machine& machine) const;

  Workspace* workspace_ = nullptr;
  IdMap<InstId, uint32_t> labels_;
  std::vector<InstId> members_;  // The values that have a label.
  std::vector<Cycle> outermost_;
  std::vector<Web> webs_;
  std::vector<Test> tests_;
  std::vector<Machine> machines_;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_MACHINES_H_
