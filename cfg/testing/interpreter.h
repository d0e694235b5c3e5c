// Runs a function and records all that can be seen of it, so that a test can hold a pass's output
// against its input. It covers integers, memory, the lives of stack slots, calls, exceptions and
// setjmp.

#ifndef CFG_TESTING_INTERPRETER_H_
#define CFG_TESTING_INTERPRETER_H_

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cfg/ir/module.h"
#include "cfg/testing/thread.h"
#include "cfg/testing/value.h"

namespace cfgkit::testing {

struct ExternalCall {
  std::string callee;
  std::vector<Value> arguments;
  bool is_guaranteed_tail_call = false;
  // The `!llvm.loop` of each back edge that was taken since the call before.
  std::set<MetadataId> loop_hints = {};
};

struct Outcome {
  // Whether the run returned, unwound or was halted, so that all of it can be compared.
  bool has_ended() const {
    return state == Thread::State::kReturned || state == Thread::State::kUnwound ||
           state == Thread::State::kHalted;
  }

  // kRunning if it went on too long without an external call.
  Thread::State state = Thread::State::kRunning;
  Value result = {};
  std::string fault = {};
  std::vector<ExternalCall> calls = {};
  std::vector<Value> variables = {};  // The final contents of each global variable.
  uint64_t steps = 0;
};

struct RunLimits {
  // The run halts at the call after these.
  size_t calls = 200;
  uint64_t steps_between_calls = 20000;
};

// Declared functions return numbers that depend on the arguments of the run and on how many calls
// came before. One whose name starts with "may_throw" sometimes unwinds, and one that starts with
// "exit" halts the run; "longjmp" is that of C. The module must be sound, with every body loaded.
Outcome Interpret(const Module& module, std::string_view function,
                  std::span<const uint64_t> arguments, const RunLimits& limits = {});

// Empty if `after` is a run that a correct pass may turn `before` into; else the first difference.
// A run that traps or never ends vouches only for its calls so far.
std::string Difference(const Outcome& before, const Outcome& after);

// For two runs with no such difference: empty unless `after` repeats a loop under a hint at a time
// when `before` does not. Both modules must have been parsed from one text.
std::string MisplacedLoopHint(const Outcome& before, const Outcome& after);

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_INTERPRETER_H_
