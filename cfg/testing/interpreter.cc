#include "cfg/testing/interpreter.h"

#include <algorithm>
#include <map>
#include <optional>
#include <random>
#include <utility>

#include "cfg/graph/dominators.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/testing/machine.h"

namespace cfgkit::testing {
namespace {

using State = Thread::State;

std::string ToString(const ExternalCall& call) {
  return (call.is_guaranteed_tail_call ? "a tail call of @" : "@") + call.callee + " with " +
         testing::ToString({.members = call.arguments});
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
        (!expected.is_guaranteed_tail_call || after.calls[index].is_guaranteed_tail_call) &&
        std::ranges::equal(expected.arguments, after.calls[index].arguments, Refines)) {
      continue;
    }
    return "call " + std::to_string(index) + " was " + ToString(expected) + ", but now " +
           (made ? "is " + ToString(after.calls[index]) : "it " + DescribeEnding(after));
  }
  return "";
}

// Whether the call that the thread is making is promised to free the caller's frame. That is worked
// out here, and not asked of the library, so that a mistake there shows.
bool IsGuaranteedTailCall(const Thread& thread) {
  const IrView ir = thread.ir();
  const InstId call = thread.next_inst();
  const Inst& inst = ir.body().inst(call);
  const std::string_view convention =
      Spelling(KeywordFamily::kCallingConvention, inst.calling_convention());
  const bool is_promised = inst.tail_kind() == TailKind::kMustTail ||
                           (inst.tail_kind() == TailKind::kTail &&
                            inst.calling_convention() == ir.function().calling_convention &&
                            (convention == "tailcc" || convention == "swifttailcc"));
  if (inst.opcode != Opcode::kCall || !is_promised) return false;
  const Thread::Frame& frame = thread.frames().back();
  const InstId next =
      *std::ranges::find_if_not(ir.body().insts(frame.block).subspan(frame.position + 1),
                                [&](InstId each) { return ir.IsDebug(each); });
  return ir.body().opcode(next) == Opcode::kRet &&
         std::ranges::all_of(ir.body().operands(next),
                             [&](ValueId value) { return value == call; });
}

// Steps a thread, and collects the hints on the back edges that it takes.
class LoopWatcher {
 public:
  void Step(Thread& thread) {
    const Body& body = thread.ir().body();
    const BlockId from = thread.frames().back().block;
    const InstId inst = thread.next_inst();
    const bool is_branch = inst == body.terminator(from) && !IsCall(body.opcode(inst));
    const MetadataId hint = is_branch ? body.FindAttachment(inst, kLoopAttachment) : MetadataId();
    thread.Step();
    if (!hint || thread.state() != Thread::State::kRunning) return;
    if (!dominators_.contains(&body)) dominators_[&body].Compute(FlowGraph(body));
    if (dominators_[&body].Dominates(thread.frames().back().block.index(), from.index()))
      hints_.insert(hint);
  }

  std::set<MetadataId> TakeHints() { return std::exchange(hints_, {}); }

 private:
  std::map<const Body*, DominatorTree> dominators_;
  std::set<MetadataId> hints_;
};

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
  Machine machine(module);
  std::optional<Thread> thread;
  LoopWatcher loops;
  const auto host = [&](std::string_view callee, std::span<const Value> given) -> Reply {
    if (FindIntrinsic(callee).Has(CallTrait::kConvergenceControl)) return {};
    last_call_step = outcome.steps;
    outcome.calls.push_back({std::string(callee),
                             {given.begin(), given.end()},
                             IsGuaranteedTailCall(*thread),
                             loops.TakeHints()});
    if (outcome.calls.size() > limits.calls || callee.starts_with("exit")) {
      return {Reply::Kind::kHalt};
    }
    if (callee == "longjmp") return {Reply::Kind::kLongJump, given[1]};
    const bool unwinds = random() % 3 == 0 && callee.starts_with("may_throw");
    return {unwinds ? Reply::Kind::kUnwind : Reply::Kind::kReturn, {random()}};
  };

  thread.emplace(machine, id, std::move(values), host);
  for (; thread->state() == State::kRunning &&
         outcome.steps - last_call_step < limits.steps_between_calls;
       ++outcome.steps) {
    loops.Step(*thread);
  }
  outcome.state = thread->state();
  outcome.result = thread->result();
  outcome.fault = thread->fault();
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

std::string MisplacedLoopHint(const Outcome& before, const Outcome& after) {
  for (size_t index = 0; index < std::min(before.calls.size(), after.calls.size()); ++index) {
    if (std::ranges::includes(before.calls[index].loop_hints, after.calls[index].loop_hints))
      continue;
    return "on the way to call " + std::to_string(index) + ", " + ToString(after.calls[index]) +
           ", a cycle is repeated under the hint of another";
  }
  return "";
}

}  // namespace cfgkit::testing
