// A random function while it is being written: its blocks, and the values that each may use.

#ifndef CFG_TESTING_PROGRAM_DRAFT_H_
#define CFG_TESTING_PROGRAM_DRAFT_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"
#include "cfg/testing/random_program.h"

namespace cfgkit::testing::drafting {

// A kAddress is a byte pointer to an i32 that is always alive.
enum Width : uint8_t { kI1, kI32, kI64, kAddress, kWidthCount };
inline constexpr uint32_t kSmallNumbers = 4;

enum class Ending : uint8_t { kPlain, kInvoke, kIndirect, kSetjmp };
enum class PhiInputs : uint8_t { kAny, kMostlyConstant, kConstant };

struct Phi {
  std::string name;
  Width width;
  PhiInputs inputs;
};

struct Block {
  std::string label;
  std::vector<Node> successors = {};
  Ending ending = Ending::kPlain;
  bool is_pad = false;
  bool follows_longjmp = false;
  std::vector<Phi> phis = {};
  std::string text = {};  // After the phis.
  std::array<std::vector<std::string>, kWidthCount> values = {};
  // The i32s that no pass can replace by another register: results of calls, and phis of constants.
  std::vector<std::string> originals = {};
  std::string invoke_result = {};
  std::string exception = {};
};

struct Draft {
  Draft(uint32_t seed, const ProgramOptions& options) : random(seed), options(options) {}

  uint32_t Below(size_t bound) { return random() % bound; }
  bool OneIn(uint32_t count) { return Below(count) == 0; }

  std::string PointerTo(std::string_view pointee) const;
  std::string TypeOf(Width width) const;
  std::string SmallConstant(Width width);
  // A value that is available at the end of what has been written of `node`.
  std::string Pick(Node node, Width width);
  std::string Pick(Width width) { return Pick(current, width); }
  std::string NewName();

  // These append an instruction to the current block. Only `Define` offers its result to `Pick`.
  void Emit(const std::string& text);
  std::string Temporary(const std::string& text);
  std::string Define(Width width, const std::string& text);
  // `pointer` itself, unless pointers are typed.
  std::string CastPointer(const std::string& pointer, std::string_view from, std::string_view to);

  std::mt19937 random;
  const ProgramOptions options;
  std::vector<Block> blocks;
  Graph graph;
  DominatorTree dominators;
  Node current = 0;
  std::string location;  // What follows each instruction.
  uint32_t next_name = 0;
};

}  // namespace cfgkit::testing::drafting

#endif  // CFG_TESTING_PROGRAM_DRAFT_H_
