#include "cfg/testing/shader_calls.h"

#include <algorithm>

namespace cfgkit::testing {
namespace {

Value WordAt(const Value& buffer, uint64_t index) {
  return {buffer.bits + index * sizeof(uint32_t), buffer.poison};
}

}  // namespace

LaneResources::LaneResources(Machine& machine, uint32_t lane, const Buffers& buffers)
    : machine_(machine), lane_(lane), initial_(buffers) {
  for (const std::vector<uint32_t>& words : buffers) {
    addresses_.push_back(machine.Allocate(words.size() * sizeof(uint32_t)));
    for (size_t index = 0; index < words.size(); ++index) {
      machine.Store(kInt32Type, WordAt(addresses_.back(), index), {words[index]});
    }
  }
}

std::optional<Value> LaneResources::Answer(std::string_view callee,
                                           std::span<const Value> arguments) const {
  if (callee.starts_with("llvm.spv.thread.id")) return Value{arguments[0].bits == 0 ? lane_ : 0};
  if (callee.starts_with("llvm.spv.resource.handlefrombinding")) {
    return addresses_.at(arguments[1].bits);
  }
  if (callee.starts_with("llvm.spv.resource.getpointer")) {
    return arguments[1].poison ? Value::Poison() : WordAt(arguments[0], arguments[1].bits);
  }
  return std::nullopt;
}

bool LaneResources::WriteBack(Buffers& buffers) const {
  for (size_t binding = 0; binding < initial_.size(); ++binding) {
    for (size_t index = 0; index < initial_[binding].size(); ++index) {
      const Value word =
          machine_.Load(kInt32Type, WordAt(addresses_[binding], index)).value_or(Value::Poison());
      if (word.poison) return false;
      if (word.bits != initial_[binding][index]) buffers[binding][index] = word.bits;
    }
  }
  return true;
}

std::optional<Value> SubgroupResult(std::string_view callee, uint32_t lane,
                                    const std::map<uint32_t, Value>& arguments) {
  constexpr std::string_view kPrefix = "llvm.spv.wave.";
  if (!callee.starts_with(kPrefix) || arguments.empty()) return std::nullopt;
  const std::string_view operation = callee.substr(kPrefix.size());
  uint64_t ballot = 0;
  uint64_t sum = 0;
  uint64_t greatest = 0;
  for (const auto& [each, value] : arguments) {
    if (value.poison) return Value::Poison();
    ballot |= (value.bits & 1) << each;
    sum += value.bits;
    greatest = std::max(greatest, value.bits);
  }
  if (operation == "ballot") {
    return Value{.members = {{static_cast<uint32_t>(ballot)}, {ballot >> 32}, {0}, {0}}};
  }
  if (operation == "reduce.sum.i32" || operation == "active.countbits") return Value{sum};
  if (operation == "reduce.umax.i32" || operation == "any") return Value{greatest};
  if (operation == "all") return Value{sum == arguments.size()};
  if (operation == "is.first.lane") return Value{lane == arguments.begin()->first};
  return std::nullopt;
}

}  // namespace cfgkit::testing
