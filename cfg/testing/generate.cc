// Writes modules of random functions, for checks with other tools.
//
// usage: generate FOLDER

#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>

#include "cfg/testing/random_conditions.h"
#include "cfg/testing/random_machine.h"
#include "cfg/testing/random_program.h"

int main(int argc, char** argv) {
  namespace testing = cfgkit::testing;
  constexpr uint32_t kFunctions = 60;
  constexpr uint32_t kMostBlocks = 20;
  constexpr uint32_t kMachines = 8;
  if (argc != 2) {
    std::cerr << "usage: generate FOLDER\n";
    return 2;
  }
  bool is_written = true;
  const auto write = [&](const std::string& name, const std::string& text) {
    is_written &= (std::ofstream(argv[1] + ("/" + name + ".ll")) << text << std::flush).good();
  };
  for (const testing::ProgramKind& kind : testing::kProgramKinds) {
    write(kind.name, testing::RandomModule(kFunctions, kMostBlocks, kind.options));
  }
  for (uint32_t seed = 0; seed < kMachines; ++seed) {
    write("machine_" + std::to_string(seed),
          testing::RandomMachine(seed, {.machines = 1 + seed / 2 % 2, .in_memory = seed % 2 == 0}));
    write("conditions_" + std::to_string(seed), testing::RandomConditions(seed));
  }
  if (!is_written) std::cerr << "generate: cannot write to " << argv[1] << "\n";
  return is_written ? 0 : 1;
}
