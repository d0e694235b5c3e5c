#include "cfg/analysis/uniformity.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cfg/analysis/gpu/divergence_sources.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/graph/control_divergence.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/body.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/schema/lane_behavior.h"

namespace cfgkit {

// Spreads divergence from its sources, breadth first so that each cause lies on a short chain.
// Values are numbered as in `causes_`.
class Uniformity::Solver {
 public:
  Solver(const IrView& ir, Uniformity& result)
      : ir_(ir), body_(ir.body()), result_(result), graph_(FlowGraph(body_)) {
    control_.Reset(graph_);
  }

  void Solve(const UniformityOptions& options) {
    result_.causes_.resize(body_.inst_count() + ir_.function_type().members.size());
    result_.block_of_.Assign(body_.inst_count());
    result_.divergent_branches_.Assign(body_.block_count());
    FindSources(options);
    IndexUsers();
    // The queue grows meanwhile.
    for (size_t next = 0; next < queue_.size();) Spread(queue_[next++]);
    RecordCycles();
  }

 private:
  using Effect = ControlDivergence::Effect;
  using Kind = DivergenceCause::Kind;

  enum class Inputs : uint8_t { kSame, kSomeUndefined, kDiffer };

  Node NumberOf(ValueId value) const {
    return value.index() + (value.is_argument() ? body_.inst_count() : 0);
  }

  bool IsBranch(InstId inst) const {
    return IsTerminator(body_.opcode(inst)) && body_.out_edges(result_.block_of_[inst]).size() > 1;
  }

  void FindSources(const UniformityOptions& options) {
    const internal::DivergenceSources sources(
        ir_, options.target ? *options.target : GpuTargetOf(ir_.module()));
    const auto classify = [&](ValueId value) {
      const std::optional<LaneBehavior> told =
          options.classify ? options.classify(ir_, value) : std::nullopt;
      const LaneBehavior behavior = told ? *told : sources.Of(value);
      may_change_[NumberOf(value)] = behavior != LaneBehavior::kUniform;
      if (behavior == LaneBehavior::kDivergent) Mark(value, {.kind = Kind::kSource});
    };
    may_change_.assign(result_.causes_.size(), false);
    for (uint32_t position = 0; position < ir_.function_type().members.size(); ++position) {
      classify(ValueId::Argument(position));
    }
    for (BlockId block : body_.blocks()) {
      for (InstId inst : body_.insts(block)) {
        result_.block_of_[inst] = block;
        if (body_.inst(inst).has_result() || IsBranch(inst)) classify(inst);
      }
    }
  }

  bool IsConvergenceToken(ValueId value) const {
    return value.is_inst() && body_.inst(value.inst()).type == kTokenType &&
           ir_.IntrinsicOf(value.inst()).Has(CallTrait::kConvergenceControl);
  }

  // Lists only the users that could become divergent, and those of convergence tokens.
  void IndexUsers() {
    Graph operands;
    for (Node user = 0; user < may_change_.size(); ++user) {
      operands.AddNode();
      if (user >= body_.inst_count() || !result_.block_of_[InstId(user)]) continue;
      if (!may_change_[user] && !IsCall(body_.opcode(InstId(user)))) continue;
      for (ValueId operand : body_.operands(InstId(user))) {
        if (may_change_[user] ? operand.is_inst() || operand.is_argument()
                              : IsConvergenceToken(operand)) {
          operands.AddSuccessor(NumberOf(operand));
        }
      }
    }
    users_.AssignReverseOf(operands);
  }

  void Mark(ValueId value, const DivergenceCause& cause) {
    const Node number = NumberOf(value);
    if (!may_change_[number]) return;
    may_change_[number] = false;
    result_.causes_[number] = cause;
    queue_.push_back(value);
  }

  void Spread(ValueId value) {
    for (Node user : users_.successors(NumberOf(value))) {
      Mark(InstId(user), {.kind = Kind::kOperand, .operand = value});
    }
    if (!value.is_inst() || !IsBranch(value.inst())) return;
    const BlockId branch = result_.block_of_[value.inst()];
    result_.divergent_branches_[branch] = true;
    for (const Effect& effect : control_.AddDivergentBranch(branch.index())) {
      if (effect.kind == Effect::kJoin || effect.kind == Effect::kLatchJoin) {
        MarkPhis(effect, branch);
      } else {
        MarkCycle(effect, branch);
      }
    }
  }

  void MarkPhis(const Effect& join, BlockId branch) {
    for (InstId phi : body_.phis(BlockId(join.node))) {
      if (!may_change_[phi.index()]) continue;
      const Inputs inputs = CompareInputs(phi, join);
      if (inputs == Inputs::kDiffer) Mark(phi, {.kind = Kind::kJoin, .branch = branch});
      if (inputs == Inputs::kSomeUndefined) MarkFreezes(phi, branch);
    }
  }

  // What is computed from the phi is undefined in some lanes, and those may not branch on it. But a
  // freeze gives them a value, which need not be that of the others.
  void MarkFreezes(InstId phi, BlockId branch) {
    is_partly_undefined_.resize(may_change_.size());
    for (std::vector<Node> pending = {phi.index()}; !pending.empty();) {
      const Node value = pending.back();
      pending.pop_back();
      if (is_partly_undefined_[value]) continue;
      is_partly_undefined_[value] = true;
      if (body_.opcode(InstId(value)) == Opcode::kFreeze) {
        Mark(InstId(value), {.kind = Kind::kJoin, .branch = branch});
      } else {
        pending.insert(pending.end(), users_.successors(value).begin(),
                       users_.successors(value).end());
      }
    }
  }

  // Lanes that enter a loop never meet those that repeat it, so each join concerns only some edges.
  Inputs CompareInputs(InstId phi, const Effect& join) const {
    const CycleNest& cycles = control_.cycles();
    ValueId first;
    Inputs inputs = Inputs::kSame;
    for (EdgeId edge : body_.in_edges(BlockId(join.node))) {
      const Node from = body_.edge(edge).from.index();
      const bool is_back_edge = cycles.position(from) >= cycles.position(join.node);
      const ValueId input = body_.phi_input(phi, edge);
      if (!cycles.reachable(from) || is_back_edge != (join.kind == Effect::kLatchJoin)) continue;
      if (ir_.IsUndefOrPoison(input)) {
        inputs = Inputs::kSomeUndefined;
        continue;
      }
      if (!first) first = input;
      if (!ir_.SameValue(first, input)) return Inputs::kDiffer;
    }
    return inputs;
  }

  // Skips the nested cycles for which the same has been done, since that did all of this.
  void MarkCycle(const Effect& effect, BlockId branch) {
    const CycleNest& cycles = control_.cycles();
    const Cycle cycle = cycles.innermost(effect.node);
    const std::span<const Node> nodes = cycles.nodes(cycle);
    for (size_t i = 0; i < nodes.size();) {
      if (i > 0 && control_.WasReported({effect.kind, nodes[i]})) {
        i += cycles.nodes(cycles.innermost(nodes[i])).size();
        continue;
      }
      for (InstId inst : body_.insts(BlockId(nodes[i++]))) {
        if (effect.kind == Effect::kDivergentExit) {
          MarkUsersOutside(cycle, inst, branch);
        } else if (body_.inst(inst).has_result()) {
          Mark(inst, {.kind = Kind::kIrreducibleCycle, .branch = branch});
        }
      }
    }
  }

  void MarkUsersOutside(Cycle cycle, InstId inst, BlockId branch) {
    for (Node user : users_.successors(inst.index())) {
      if (control_.cycles().Contains(cycle, result_.block_of_[InstId(user)].index())) continue;
      const DivergenceCause cause = {.kind = Kind::kCycleExit, .operand = inst, .branch = branch};
      if (IsConvergenceToken(inst)) {
        MarkUnderToken(InstId(user), cause);
      } else {
        Mark(InstId(user), cause);
      }
    }
  }

  // Lanes that bring tokens of different iterations run the call apart, so even a result that is
  // uniform by its nature differs between them. So it does under a token that the call makes.
  void MarkUnderToken(InstId call, const DivergenceCause& cause) {
    is_under_token_.resize(may_change_.size());
    for (std::vector<InstId> pending = {call}; !pending.empty();) {
      const InstId next = pending.back();
      pending.pop_back();
      if (is_under_token_[next.index()] || !body_.inst(next).has_result()) continue;
      is_under_token_[next.index()] = true;
      may_change_[next.index()] = result_.IsUniform(next);
      Mark(next, cause);
      if (!IsConvergenceToken(next)) continue;
      for (Node user : users_.successors(next.index())) pending.emplace_back(user);
    }
  }

  void RecordCycles() {
    const CycleNest& cycles = result_.cycles_ = control_.cycles();
    std::vector<Cycle>& nearest = result_.nearest_divergent_cycle_;
    for (Cycle cycle = 0; cycle < cycles.size(); ++cycle) {
      const Node header = cycles.header(cycle);
      const Cycle parent = cycles.parent(cycle);
      const Cycle inherited = parent == kNoCycle ? kNoCycle : nearest[parent];
      nearest.push_back(control_.WasReported({Effect::kDivergentExit, header}) ? cycle : inherited);
      result_.divergent_entries_.push_back(control_.WasReported({Effect::kDivergentEntry, header}));
    }
  }

  const IrView ir_;
  const Body& body_;
  Uniformity& result_;
  const Graph graph_;
  ControlDivergence control_;
  Graph users_;
  std::vector<bool> may_change_;  // Uniform so far, but not by its nature.
  std::vector<bool> is_partly_undefined_;
  std::vector<bool> is_under_token_;
  std::vector<ValueId> queue_;
};

Uniformity::Uniformity(const IrView& ir, const UniformityOptions& options) {
  Solver(ir, *this).Solve(options);
}

bool Uniformity::IsUniformAt(ValueId value, BlockId block) const {
  if (!IsUniform(value)) return false;
  const BlockId home = value.is_inst() ? block_of_[value.inst()] : BlockId();
  const Cycle innermost = home ? cycles_.innermost(home.index()) : kNoCycle;
  const Cycle cycle = innermost == kNoCycle ? kNoCycle : nearest_divergent_cycle_[innermost];
  return cycle == kNoCycle ||
         (block.index() < divergent_branches_.size() && cycles_.Contains(cycle, block.index()));
}

DivergenceCause Uniformity::cause(ValueId value) const {
  if (value.is_argument()) return causes_[block_of_.size() + value.index()];
  if (!value.is_inst()) return {};
  if (value.index() >= block_of_.size()) return {.kind = DivergenceCause::Kind::kSource};
  return causes_[value.index()];
}

}  // namespace cfgkit
