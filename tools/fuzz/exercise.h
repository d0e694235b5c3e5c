// What the fuzzers do with a module that has loaded.

#ifndef TOOLS_FUZZ_EXERCISE_H_
#define TOOLS_FUZZ_EXERCISE_H_

#include <string_view>

#include "cfg/ir/module.h"

namespace cfgkit::fuzz {

// Prints the module. If it is valid, also runs a pass and the structurizer as `input` picks them,
// and prints and writes the result. Aborts if the result, or the bitcode of it, is not valid.
void Exercise(Module& module, std::string_view input);

// Takes two copies of a module whose bodies are not loaded, and gives `RunAndWrite` one as it is
// and the other with its bodies. Aborts unless both give the same program, or the same error.
void CompareTripsWithPhases(Module& lazy, Module& twin, std::string_view input);

}  // namespace cfgkit::fuzz

#endif  // TOOLS_FUZZ_EXERCISE_H_
