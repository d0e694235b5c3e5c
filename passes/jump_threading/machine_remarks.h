// Says what became of each switch and state machine of a function.

#ifndef PASSES_JUMP_THREADING_MACHINE_REMARKS_H_
#define PASSES_JUMP_THREADING_MACHINE_REMARKS_H_

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "passes/jump_threading/machines.h"
#include "passes/jump_threading/planner.h"
#include "passes/pass.h"

namespace cfgkit::jump_threading {

// All is told in terms of the function as it was at first.
class MachineRemarks {
 public:
  explicit MachineRemarks(const IrView& ir);

  // The verdict on a machine in the body as it is now. A success counts once it is committed.
  void Note(const IrView& ir, const Machine& machine, const Verdict& verdict);
  void DropSuccesses() { successes_.clear(); }
  void Commit();

  // `otherwise` is the reason for leaving a switch in a loop that was in no machine.
  void Report(const std::string& otherwise, PassReport& report) const;

 private:
  struct Branch {
    BlockId block;
    bool is_switch = false;
    bool is_in_cycle = false;
    bool is_threaded = false;
    bool is_waiting = false;  // The message only says that it was deferred.
    std::string message = {};
  };

  const std::string& NameOf(const Body& body, BlockId block) const;
  std::string DescribePaths(const IrView& ir, const Machine& machine) const;
  std::string Describe(const Body& body, const Verdict& verdict) const;

  GlobalId function_;
  IdMap<BlockId, std::string> names_;
  std::vector<Branch> branches_;
  absl::flat_hash_map<InstId, size_t> index_of_;  // By terminator.
  std::vector<std::pair<size_t, std::string>> successes_;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_MACHINE_REMARKS_H_
