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

  // What passes must take special care of.
  bool typed_pointers = false;
  bool lifetimes =
      false;  // Slots, some outside the entry block, begin and end; pointers meet in phis.
  bool setjmp = false;      // After its second return, the function shows older values and returns.
  bool exceptions = false;  // With `invokes`: what was caught is resumed later, and may be a token.
  bool tail_calls = false;  // Some exits are `musttail`, `tailcc` or deoptimizing calls.
  bool convergence_tokens = false;  // With `kernel`, and opaque pointers.
  bool loop_hints = false;          // Most loops have `!llvm.loop`, on all their latches.
};

struct ProgramKind {
  const char* name;
  ProgramOptions options;
};

// Between them these use every option.
inline constexpr ProgramKind kProgramKinds[] = {
    {"lifetimes", {.indirect_branches = true, .lifetimes = true}},
    {"typed_lifetimes", {.typed_pointers = true, .lifetimes = true}},
    {"setjmp", {.stack_slots = true, .setjmp = true}},
    {"exceptions", {.invokes = true, .metadata = false, .exceptions = true}},
    {"tail_calls", {.tail_calls = true}},
    {"tokens", {.kernel = true, .convergence_tokens = true}},
    {"loop_hints", {.metadata = false, .loop_hints = true}},
    {"mixed",
     {.invokes = true,
      .indirect_branches = true,
      .stack_slots = true,
      .typed_pointers = true,
      .lifetimes = true,
      .setjmp = true,
      .exceptions = true,
      .tail_calls = true,
      .loop_hints = true}},
};

// Assembly that defines `i32 @f(i32, i32)` with a block `bN` for each node N of `graph`, after an
// entry block. It never has undefined behaviour, and most blocks show their values to an external
// call. Values of several types cross blocks both through phis and by dominance alone, and some
// branches test phis of constants.
std::string RandomProgram(const Graph& graph, uint32_t seed, const ProgramOptions& options = {});

// The same over `RandomGraph(seed, max_blocks)`.
std::string RandomProgram(uint32_t seed, uint32_t max_blocks, const ProgramOptions& options = {});

// One module with the functions `@f0`, `@f1` and so on, each over a `LeakyGraph`.
std::string RandomModule(uint32_t functions, uint32_t max_blocks, const ProgramOptions& options);

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_RANDOM_PROGRAM_H_
