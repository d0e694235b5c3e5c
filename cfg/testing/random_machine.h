// Seeded state machines for property tests and benchmarks.

#ifndef CFG_TESTING_RANDOM_MACHINE_H_
#define CFG_TESTING_RANDOM_MACHINE_H_

#include <cstdint>
#include <string>

namespace cfgkit::testing {

struct MachineOptions {
  uint32_t states = 5;
  uint32_t machines = 1;  // They share one loop, and each may hand over to the next.
  // The states lie in a structure, which stores and calls may or may not reach by other ways.
  // Otherwise they are in allocas, for mem2reg.
  bool in_memory = false;
  bool calls_back = false;  // Most arms end with an indirect call that may change the state.
};

// Assembly that defines `i32 @f(i32, i32)`, which runs the machines and shows each step to an
// external call. They dispatch by switch or if-chain, through casts; choose next states by
// branches, nested selects and arithmetic, or leave them unknown; and may be entered at an arm.
std::string RandomMachine(uint32_t seed, const MachineOptions& options = {});

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_RANDOM_MACHINE_H_
