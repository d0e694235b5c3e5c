// Runs a function on several lanes of the test interpreter, as a GPU runs a wave.

#ifndef CFG_TESTING_LOCK_STEP_H_
#define CFG_TESTING_LOCK_STEP_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cfg/analysis/uniformity.h"
#include "cfg/graph/structure/tree.h"
#include "cfg/ir/module.h"
#include "cfg/testing/interpreter.h"
#include "cfg/testing/shader_calls.h"

namespace cfgkit::testing {

struct LockStepOptions {
  uint32_t lanes = 6;  // Up to 64.
  RunLimits limits = {.calls = 30};
  // Which lanes meet in an irreducible cycle depends on which entry counts as its header. Each seed
  // makes its own choice; with 0 it is that of the analysis.
  uint32_t header_seed = 0;
  UniformityOptions uniformity = {};
  // Runs the function as a GPU runs the structured program made from this tree of it: lanes meet
  // where an arm, an iteration or a loop of the tree ends, and tokens mean nothing. The tree names
  // blocks by their places in the layout, and each only once. Its loops have one entry each.
  const Tree* tree = nullptr;
  Buffers buffers = {};  // For a compute shader.
};

struct LockStepRun {
  // A convergent call has one more argument here: a bit for each lane that ran it together.
  std::vector<Outcome> lanes;
  // The first value or branch that the analysis calls uniform, but that differed between lanes that
  // ran it together. Empty if there is none.
  std::string false_uniformity = {};
  // How many times such a value or branch was compared between lanes.
  uint64_t comparisons = 0;
  // As the lanes leave them. Empty if a lane has stored poison.
  Buffers buffers = {};
};

// Lanes converge maximally: they run a block together whenever they are in the same iteration of
// every cycle round it. A call with a convergence token, and all that it calls, is run together by
// those that got the token together: so before a `break`, by those that leave in one iteration.
// Each lane has its own memory, and `arguments` fill the last parameters.
//
// What a declared function returns depends on its arguments if it is `nodivergencesource`; instead
// on the lanes that call it if it is convergent; and else on the lane and its calls so far. Names
// mean what they do to `Interpret`. The OpenMP runtime lets every lane in, and is not recorded. The
// intrinsics of shader_calls.h have their real meanings.
LockStepRun RunInLockStep(const Module& module, std::string_view function,
                          std::span<const uint64_t> arguments, const LockStepOptions& options = {});

// Empty if a correct pass may turn `before` into `after`; else the first lane's difference.
std::string Difference(const LockStepRun& before, const LockStepRun& after);

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_LOCK_STEP_H_
