// Says what became of each switch and state machine of a function.

#ifndef PASSES_JUMP_THREADING_MACHINE_REMARKS_H_
#define PASSES_JUMP_THREADING_MACHINE_REMARKS_H_

#include <cstdint>
#include <optional>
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

  // Forgets the successes that were not committed, and which machines had to wait.
  void StartRequests();
  // The planner's latest verdict, on a machine in the body as it is now.
  void Note(const Workspace& workspace, const Machine& machine, const Verdict& verdict,
            const Planner& planner);
  void Commit();

  // `otherwise` is the reason for leaving a switch in a loop that was in no machine.
  void Report(const Body& body, const std::string& otherwise, PassReport& report) const;

 private:
  struct Outcome {
    std::string reason = {};  // Empty if it was threaded.
    int64_t cost = 0;
    int64_t limit = 0;
    std::string paths = {};
    std::string leftovers = {};
  };
  struct Branch {
    BlockId block;
    InstId terminator;
    bool is_switch = false;
    bool is_in_cycle = false;
    bool is_waiting = false;
    std::optional<Outcome> outcome = {};
    std::optional<Outcome> success = {};  // Not yet committed.
  };

  const std::string& NameOf(const Body& body, BlockId block) const;
  std::string DescribePaths(const IrView& ir, const Machine& machine) const;
  std::string DescribeLeftovers(const Workspace& workspace, const Machine& machine, BlockId branch,
                                const Verdict& verdict, const Planner& planner) const;
  std::string DescribeObstacle(const Body& body, const Verdict& verdict) const;
  std::string ReasonFor(const Body& body, const Verdict& verdict) const;

  GlobalId function_;
  IdMap<BlockId, std::string> names_;
  std::vector<Branch> branches_;
  absl::flat_hash_map<InstId, size_t> index_of_;  // By terminator.
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_MACHINE_REMARKS_H_
