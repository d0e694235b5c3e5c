// What the `llvm.spv` intrinsics of an integer compute shader do in the lock-step interpreter.

#ifndef CFG_TESTING_SHADER_CALLS_H_
#define CFG_TESTING_SHADER_CALLS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cfg/testing/machine.h"
#include "cfg/testing/value.h"

namespace cfgkit::testing {

// The words of each storage buffer, by binding.
using Buffers = std::vector<std::vector<uint32_t>>;

// One lane's own copy of the buffers, so no lane may read what another writes.
class LaneResources {
 public:
  LaneResources(Machine& machine, uint32_t lane, const Buffers& buffers);

  // The lane's index, a buffer's handle or an element's address; nothing for another callee.
  std::optional<Value> Answer(std::string_view callee, std::span<const Value> arguments) const;
  // Copies the words that the lane has changed. Returns false if one is poison.
  bool WriteBack(Buffers& buffers) const;

 private:
  Machine& machine_;
  uint32_t lane_;
  const Buffers& initial_;
  std::vector<Value> addresses_;
};

// The result for `lane`, given the argument of each lane that takes part; nothing if the callee is
// no subgroup operation.
std::optional<Value> SubgroupResult(std::string_view callee, uint32_t lane,
                                    const std::map<uint32_t, Value>& arguments);

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_SHADER_CALLS_H_
