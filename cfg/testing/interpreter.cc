#include "cfg/testing/interpreter.h"

#include <algorithm>
#include <random>
#include <utility>

#include "cfg/testing/machine.h"

namespace cfgkit::testing {
namespace {

using State = Thread::State;

std::string ToString(const ExternalCall& call) {
  return "@" + call.callee + " with " + testing::ToString({.members = call.arguments});
}

std::string DescribeEnding(const Outcome& outcome) {
  switch (outcome.state) {
    case State::kRunning:
      return "runs on without a call";
    case State::kReturned:
      return "returns " + testing::ToString(outcome.result);
    case State::kUnwound:
      return "unwinds with " + testing::ToString(outcome.result);
    case State::kHalted:
      return "halts";
    default:
      return "stops on " + outcome.fault;
  }
}

std::vector<Value> Variables(const Machine& machine) {
  std::vector<Value> variables;
  for (GlobalId id : machine.module().globals()) {
    const Global& global = machine.module().global(id);
    if (global.kind != GlobalKind::kVariable) continue;
    variables.push_back(
        machine.Load(global.value_type, machine.AddressOf(id)).value_or(Value::Poison()));
  }
  return variables;
}

std::string CallDifference(const Outcome& before, const Outcome& after) {
  for (size_t index = 0; index < before.calls.size(); ++index) {
    const ExternalCall& expected = before.calls[index];
    const bool made = index < after.calls.size();
    if (made && expected.callee == after.calls[index].callee &&
        std::ranges::equal(expected.arguments, after.calls[index].arguments, Refines)) {
      continue;
    }
    return "call " + std::to_string(index) + " was " + ToString(expected) + ", but now " +
           (made ? "is " + ToString(after.calls[index]) : "it " + DescribeEnding(after));
  }
  return "";
}

}  // namespace

Outcome Interpret(const Module& module, std::string_view function,
                  std::span<const uint64_t> arguments, const RunLimits& limits) {
  const GlobalId id = module.FindGlobal(function);
  if (!id || module.body(id) == nullptr) {
    return {.state = State::kUnsupported, .fault = "a missing function"};
  }
  uint64_t seed = 0;
  std::vector<Value> values;
  for (TypeId parameter : module.types()[module.global(id).value_type].members) {
    const uint64_t argument = values.size() < arguments.size() ? arguments[values.size()] : 0;
    const uint32_t bits = module.types()[parameter].bits;
    values.push_back({bits >= 1 && bits <= 64 ? Truncate(argument, bits) : argument});
    seed = seed * 31 + argument;
  }

  Outcome outcome;
  std::mt19937_64 random(seed);
  uint64_t last_call_step = 0;
  const auto host = [&](std::string_view callee, std::span<const Value> given) -> Reply {
    last_call_step = outcome.steps;
    outcome.calls.push_back({std::string(callee), {given.begin(), given.end()}});
    if (outcome.calls.size() > limits.calls || callee.starts_with("exit")) {
      return {Reply::Kind::kHalt};
    }
    const bool unwinds = random() % 3 == 0 && callee.starts_with("may_throw");
    return {unwinds ? Reply::Kind::kUnwind : Reply::Kind::kReturn, {random()}};
  };

  Machine machine(module);
  Thread thread(machine, id, std::move(values), host);
  for (; thread.state() == State::kRunning &&
         outcome.steps - last_call_step < limits.steps_between_calls;
       ++outcome.steps) {
    thread.Step();
  }
  outcome.state = thread.state();
  outcome.result = thread.result();
  outcome.fault = thread.fault();
  outcome.variables = Variables(machine);
  return outcome;
}

std::string Difference(const Outcome& before, const Outcome& after) {
  if (before.state == State::kUnsupported) return "the input " + DescribeEnding(before);
  if (std::string difference = CallDifference(before, after); !difference.empty()) {
    return difference;
  }
  if (!before.has_ended()) return "";
  if (after.calls.size() > before.calls.size()) {
    return "it now also calls " + ToString(after.calls[before.calls.size()]);
  }
  if (before.state != after.state ||
      (before.state != State::kHalted && !Refines(before.result, after.result))) {
    return "the input " + DescribeEnding(before) + ", but the output " + DescribeEnding(after);
  }
  for (size_t index = 0; index < before.variables.size(); ++index) {
    if (index >= after.variables.size() ||
        !Refines(before.variables[index], after.variables[index])) {
      return "global variable " + std::to_string(index) + " no longer ends as " +
             testing::ToString(before.variables[index]);
    }
  }
  return "";
}

}  // namespace cfgkit::testing
