#include "cfg/testing/lock_step.h"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <random>
#include <utility>

#include "cfg/analysis/convergence.h"
#include "cfg/analysis/openmp/abi.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/local_names.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/testing/machine.h"
#include "cfg/testing/thread.h"

namespace cfgkit::testing {
namespace {

uint64_t Mix(uint64_t state, uint64_t value) {
  state = (state ^ value) * 0x9E3779B97F4A7C15 + 1;
  return state ^ state >> 29;
}

Graph WithShuffledSuccessors(const Graph& graph, uint32_t seed) {
  std::minstd_rand random(seed);
  Graph shuffled;
  for (Node node = 0; node < graph.size(); ++node) {
    std::vector<Node> successors(graph.successors(node).begin(), graph.successors(node).end());
    if (seed != 0) std::ranges::shuffle(successors, random);
    shuffled.AddNode(successors);
  }
  return shuffled;
}

// The lanes in the block of least rank run next. A header ranks after the rest of its loop, so that
// lanes wait there until all the others have come to it or left.
using Rank = std::pair<uint32_t, uint32_t>;

IdMap<BlockId, Rank> RanksByCycles(const Body& body, uint32_t header_seed) {
  const CycleNest cycles(WithShuffledSuccessors(FlowGraph(body), header_seed));
  IdMap<BlockId, Rank> ranks(body.block_count());
  for (Node node : cycles.order()) ranks[BlockId(node)] = {cycles.position(node), 0};
  for (Cycle cycle = 0; cycle < cycles.size(); ++cycle) {
    ranks[BlockId(cycles.header(cycle))] = {cycles.position(cycles.nodes(cycle).back()),
                                            UINT32_MAX - cycle};
  }
  return ranks;
}

IdMap<BlockId, Rank> RanksByTree(const Body& body, const Tree& tree) {
  IdMap<BlockId, Rank> ranks(body.block_count());
  for (TreeIndex index = tree.size(); index-- > 0;) {
    const TreeNode& node = tree[index];
    if (node.op == TreeOp::kBlock) ranks[body.blocks()[node.block]] = {index, 0};
    if (node.op == TreeOp::kLoop)
      ranks[body.blocks()[node.block]] = {node.end - 1, UINT32_MAX - index};
  }
  return ranks;
}

// What is known of a function before it runs.
struct Plan {
  Plan(const IrView& ir, const LockStepOptions& options, const Tree* tree)
      : ranks(tree != nullptr ? RanksByTree(ir.body(), *tree)
                              : RanksByCycles(ir.body(), options.header_seed)),
        uniformity(ir, options.uniformity) {}

  IdMap<BlockId, Rank> ranks;
  Uniformity uniformity;
};

struct Lane {
  Lane(const Module& module, uint32_t number, const Buffers& buffers)
      : number(number), machine(module), resources(machine, number, buffers) {}

  const Thread::Frame& frame() const { return thread->frames().back(); }
  const Value& ValueOf(ValueId value) const {
    return value.is_inst() ? frame().results[value.inst()] : frame().arguments[value.index()];
  }

  uint32_t number;
  Machine machine;
  LaneResources resources;
  std::optional<Thread> thread;
  Outcome outcome;
  uint64_t last_call_step = 0;
};

using Group = std::vector<Lane*>;

class Wave {
 public:
  Wave(const Module& module, const LockStepOptions& options) : module_(module), options_(options) {}

  LockStepRun Run(GlobalId function, std::span<const uint64_t> arguments) {
    std::vector<Value> values(module_.types()[module_.global(function).value_type].members.size());
    for (size_t index = 0; index < arguments.size(); ++index) {
      values.at(values.size() - arguments.size() + index).bits = arguments[index];
      seed_ = Mix(seed_, arguments[index]);
    }
    function_ = function;
    Group all;
    for (uint32_t number = 0; number < options_.lanes; ++number) {
      Lane& lane = lanes_.emplace_back(module_, number, options_.buffers);
      lane.thread.emplace(lane.machine, function, values,
                          [this, &lane](std::string_view callee, std::span<const Value> given) {
                            return Answer(lane, callee, given);
                          });
      all.push_back(&lane);
    }
    RunFrame(all, 1);
    run_.buffers = options_.buffers;
    bool is_defined = true;
    for (Lane& lane : lanes_) {
      is_defined &= lane.resources.WriteBack(run_.buffers);
      lane.outcome.state = lane.thread->state();
      lane.outcome.result = lane.thread->result();
      lane.outcome.fault = lane.thread->fault();
      run_.lanes.push_back(std::move(lane.outcome));
    }
    if (!is_defined) run_.buffers.clear();
    return std::move(run_);
  }

 private:
  const Tree* TreeOf(const IrView& ir) const {
    return ir.body().function() == function_ ? options_.tree : nullptr;
  }

  // Drops the lanes that have stopped, or have left the call at this depth.
  void KeepRunning(Group& group, size_t depth) const {
    std::erase_if(group, [&](const Lane* lane) {
      return lane->thread->state() != Thread::State::kRunning ||
             lane->thread->frames().size() < depth ||
             lane->outcome.steps - lane->last_call_step >= options_.limits.steps_between_calls;
    });
  }

  // Runs lanes that have just entered one function, until all have left it.
  void RunFrame(Group group, size_t depth) {
    const IrView ir = group.front()->thread->ir();
    const Plan& plan =
        plans_.try_emplace(ir.body().function(), ir, options_, TreeOf(ir)).first->second;
    for (; !group.empty(); KeepRunning(group, depth)) {
      const auto rank_of = [&](const Lane* lane) { return plan.ranks[lane->frame().block]; };
      const BlockId block = std::ranges::min(group, {}, rank_of)->frame().block;
      Group together = group;
      std::erase_if(together, [&](const Lane* lane) { return lane->frame().block != block; });
      RunBlock(ir, plan.uniformity, block, std::move(together), depth);
    }
  }

  void RunBlock(const IrView& ir, const Uniformity& uniformity, BlockId block, Group group,
                size_t depth) {
    for (InstId inst : ir.body().insts(block)) {
      if (ir.body().opcode(inst) != Opcode::kPhi) {
        for (ValueId operand : ir.body().operands(inst)) {
          if (!ir.IsDebug(inst) && uniformity.IsUniformAt(operand, block))
            Compare(ir, group, operand);
        }
        Step(ir, inst, group, depth);
      }
      if (group.empty()) return;
      if (inst != ir.body().terminator(block) && ir.body().inst(inst).has_result() &&
          uniformity.IsUniform(inst)) {
        Compare(ir, group, inst);
      }
    }
    if (ir.body().out_edges(block).size() < 2 || !uniformity.IsUniformBranch(block)) return;
    for (const Lane* lane : std::span(group).subspan(1)) {
      ++run_.comparisons;
      if (lane->frame().block == group.front()->frame().block) continue;
      NoteFalseUniformity("the branch in " + LocalNames(module_, ir.body())[block].Spell("%"));
    }
  }

  // The lanes by the instance of the token that the instruction uses; all together if it has none.
  std::map<uint64_t, Group> SplitByToken(const IrView& ir, InstId inst, const Group& group) const {
    const std::span<const ValueId> operands = ir.body().operands(inst);
    const InstId token = operands.empty() ? InstId() : operands.back().inst();
    const bool has_token =
        token && TreeOf(ir) == nullptr && ir.IntrinsicOf(token).Has(CallTrait::kConvergenceControl);
    std::map<uint64_t, Group> parts;
    for (Lane* lane : group) parts[has_token ? lane->ValueOf(token).bits : 0].push_back(lane);
    return parts;
  }

  void PrepareCall(const IrView& ir, InstId inst, const Group& group) {
    call_ = {.instance = call_.instance + 1};
    if (!IsCall(ir.body().opcode(inst))) return;
    call_.is_pure = ir.FindCallAttribute(inst, AttributeKind::kNoDivergenceSource) != nullptr;
    call_.time = group.front()->outcome.calls.size();
    if (!IsConvergent(ir, inst)) return;
    const std::span<const ValueId> arguments = CallView(ir.body(), inst).arguments();
    for (const Lane* lane : group) {
      call_.lanes |= uint64_t{1} << lane->number;
      call_.first_arguments[lane->number] =
          arguments.empty() ? Value() : lane->thread->Read(arguments[0]).value_or(Value::Poison());
    }
  }

  void Step(const IrView& ir, InstId inst, Group& group, size_t depth) {
    for (const auto& [token, together] : SplitByToken(ir, inst, group)) {
      PrepareCall(ir, inst, together);
      std::map<GlobalId, Group> callers;
      for (Lane* lane : together) {
        lane->thread->Step();
        ++lane->outcome.steps;
        if (lane->thread->frames().size() > depth) {
          callers[lane->frame().body->function()].push_back(lane);
        }
      }
      for (auto& [callee, lanes] : callers) RunFrame(std::move(lanes), depth + 1);
    }
    KeepRunning(group, depth);
  }

  // Poison may be taken to equal anything.
  void Compare(const IrView& ir, const Group& group, ValueId id) {
    if ((!id.is_inst() && !id.is_argument()) || ir.TypeOf(id) == kTokenType) return;
    const Value* first = nullptr;
    for (const Lane* lane : group) {
      const Value& value = lane->ValueOf(id);
      if (value.poison) continue;
      if (first == nullptr) {
        first = &value;
        continue;
      }
      ++run_.comparisons;
      if (Refines(*first, value) || Refines(value, *first)) continue;
      const LocalNames names(module_, ir.body());
      NoteFalseUniformity(
          (id.is_inst() ? names[id.inst()] : names.argument(id.index())).Spell("%") + " in " +
          names[lane->frame().block].Spell("%"));
    }
  }

  void NoteFalseUniformity(std::string what) {
    if (run_.false_uniformity.empty()) run_.false_uniformity = std::move(what);
  }

  Reply Answer(Lane& lane, std::string_view callee, std::span<const Value> arguments) const {
    if (FindIntrinsic(callee).Has(CallTrait::kOpenMpRuntime))
      return {.value = {openmp::kRunsUserCode}};
    if (FindIntrinsic(callee).Has(CallTrait::kConvergenceControl))
      return {.value = {call_.instance}};
    if (const auto resource = lane.resources.Answer(callee, arguments)) return {.value = *resource};
    std::vector<ExternalCall>& calls = lane.outcome.calls;
    lane.last_call_step = lane.outcome.steps;
    calls.push_back({std::string(callee), {arguments.begin(), arguments.end()}});
    if (call_.lanes != 0) calls.back().arguments.push_back({call_.lanes});
    if (calls.size() > options_.limits.calls || callee.starts_with("exit")) {
      return {Reply::Kind::kHalt};
    }
    if (const auto shared = SubgroupResult(callee, lane.number, call_.first_arguments)) {
      return {.value = *shared};
    }
    uint64_t result = seed_;
    if (call_.lanes != 0) {
      result = Mix(Mix(result, call_.lanes), call_.time);
    } else if (call_.is_pure) {
      for (const Value& argument : arguments) {
        if (argument.poison) return {.value = Value::Poison()};
        result = Mix(result, argument.bits);
      }
    } else {
      result = Mix(Mix(result, ~uint64_t{lane.number}), calls.size());
    }
    const bool unwinds = callee.starts_with("may_throw") && result % 3 == 0;
    return {unwinds ? Reply::Kind::kUnwind : Reply::Kind::kReturn, {result}};
  }

  // The call that a group is making.
  struct Call {
    uint64_t instance = 0;
    uint64_t lanes = 0;  // Zero unless it is convergent.
    uint64_t time = 0;
    bool is_pure = false;
    std::map<uint32_t, Value> first_arguments = {};  // By lane, if it is convergent.
  };

  const Module& module_;
  const LockStepOptions& options_;
  GlobalId function_;
  uint64_t seed_ = 0;
  std::deque<Lane> lanes_;
  std::map<GlobalId, Plan> plans_;
  Call call_;
  LockStepRun run_;
};

}  // namespace

LockStepRun RunInLockStep(const Module& module, std::string_view function,
                          std::span<const uint64_t> arguments, const LockStepOptions& options) {
  return Wave(module, options).Run(module.FindGlobal(function), arguments);
}

std::string Difference(const LockStepRun& before, const LockStepRun& after) {
  for (size_t lane = 0; lane < before.lanes.size(); ++lane) {
    const std::string difference = Difference(before.lanes[lane], after.lanes[lane]);
    if (!difference.empty()) return "in lane " + std::to_string(lane) + ", " + difference;
  }
  return before.buffers.empty() || before.buffers == after.buffers ? "" : "the buffers differ";
}

}  // namespace cfgkit::testing
