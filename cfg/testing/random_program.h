// Seeded programs for property tests.

#ifndef CFG_TESTING_RANDOM_PROGRAM_H_
#define CFG_TESTING_RANDOM_PROGRAM_H_

#include <cstdint>
#include <string>

#include "cfg/graph/graph.h"

namespace cfgkit::testing {

struct ProgramOptions {
  bool invokes = false;  // Some share a landing pad, and some exits resume.
  bool indirect_branches = false;
  bool stack_slots = false;  // Variables in allocas, for mem2reg.
  bool metadata = true;      // Branch weights, loop metadata, locations and debug records.
  // Makes `@f` a GPU kernel that returns nothing. Some of its calls are convergent, some give a
  // uniform result, and every cycle has a call.
  bool kernel = false;
};

// Assembly that defines `i32 @f(i32, i32)` with a block `bN` for each node N of `graph`, after an
// entry block. It never has undefined behaviour, and most blocks show their values to an external
// call. Values of several types cross blocks both through phis and by dominance alone, and some
// branches test phis of constants.
std::string RandomProgram(const Graph& graph, uint32_t seed, const ProgramOptions& options = {});

// The same over `RandomGraph(seed, max_blocks)`.
std::string RandomProgram(uint32_t seed, uint32_t max_blocks, const ProgramOptions& options = {});

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_RANDOM_PROGRAM_H_
