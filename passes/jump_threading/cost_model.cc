#include "passes/jump_threading/cost_model.h"

#include <algorithm>
#include <span>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace cfgkit::jump_threading {
namespace {

// However likely an edge of a lone branch is, it counts as at most this many average ones. In
// PostgreSQL, 1 decides 5% fewer branches, and 100 no more.
constexpr double kHottest = 4;

// A switch of four cases is a range check and a jump through a table; a shorter one is some tests.
double DispatchCost(const Body& body, BlockId block) {
  // Of 19 scanners and state machines, one runs 70% more instructions with 2, and one 2% fewer with
  // 10.
  constexpr size_t kTableJump = 5;
  switch (body.opcode(body.terminator(block))) {
    case Opcode::kSwitch:
      return static_cast<double>(std::min(body.out_edges(block).size(), kTableJump));
    case Opcode::kIndirectBr:
      return kTableJump;
    default:
      return 1;
  }
}

int64_t FoldedIn(const Workspace& workspace, const Plan::Version& version) {
  return version.has_facts ? workspace.FoldableIn(version.block) : 0;
}

int64_t GrowthOf(Workspace& workspace, const Plan& plan) {
  int64_t growth = 0;
  for (const Plan::Version& version : plan.versions) {
    if (!version.is_changed) continue;
    growth += SizeOf(workspace, version);
    if (!version.is_copy) growth -= SizeOf(workspace, {.block = version.block, .only_edge = {}});
  }
  return growth;
}

// Adds the saving and the parts, given what each changed version counts for.
void AddParts(Workspace& workspace, const Plan& plan, std::span<const double> weights,
              Price& price) {
  constexpr uint32_t kNoPart = UINT32_MAX;
  absl::flat_hash_map<EdgeId, uint32_t> part_of_edge;
  std::vector<uint32_t> part_of(plan.versions.size(), kNoPart);
  std::vector<Node> queue;
  for (Node node = 0; node < plan.versions.size(); ++node) {
    const Plan::Version& version = plan.versions[node];
    price.saving += static_cast<double>(FoldedIn(workspace, version)) * weights[node];
    if (!version.only_edge) continue;
    const auto [entry, is_new] = part_of_edge.emplace(version.only_edge, price.parts.size());
    if (is_new) price.parts.push_back({version.only_edge});
    const double saving = DispatchCost(workspace.body(), version.block) * weights[node];
    price.saving += saving;
    price.parts[entry->second].saving += saving;
    part_of[node] = entry->second;
    queue.push_back(node);
  }
  if (price.parts.size() < 2) return;

  // Each copy is charged to the nearest decision that follows it.
  Graph predecessors;
  predecessors.AssignReverseOf(plan.graph);
  for (size_t next = 0; next < queue.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    const Node node = queue[next];
    Price::Part& part = price.parts[part_of[node]];
    part.growth += SizeOf(workspace, plan.versions[node]);
    part.saving += static_cast<double>(FoldedIn(workspace, plan.versions[node])) * weights[node];
    for (Node earlier : predecessors.successors(node)) {
      if (!plan.versions[earlier].is_copy || part_of[earlier] != kNoPart) continue;
      part_of[earlier] = part_of[node];
      queue.push_back(earlier);
    }
  }
  std::ranges::stable_sort(price.parts, std::greater(), [](const Price::Part& part) {
    return part.saving / static_cast<double>(part.growth + 1);
  });
}

// What the branches cost that were unfolded for the constants which the plan uses.
double TollsOf(Workspace& workspace, const Plan& plan) {
  absl::flat_hash_set<InstId> paid;
  double tolls = 0;
  for (const Plan::Constant& constant : plan.constants) {
    const double toll = workspace.TollOf(constant.inst);
    if (toll == 0 || !paid.insert(constant.inst).second) continue;
    tolls += toll * workspace.FrequencyOf(workspace.BlockOf(constant.inst));
  }
  return tolls;
}

}  // namespace

bool PrefersSize(const IrView& ir) {
  for (const Attachment<GlobalId>& attachment : ir.body().function_attachments()) {
    if (attachment.kind != kProfAttachment) continue;
    const MetadataView count = ir.metadata(attachment.node);
    if (count.kind() == MetadataKind::kTuple && count.size() > 1 &&
        ir.AsInteger(count.reference(1)) == 0) {
      return true;
    }
  }
  return ir.FunctionHas(AttributeKind::kOptSize) || ir.FunctionHas(AttributeKind::kMinSize) ||
         ir.FunctionHas(AttributeKind::kCold);
}

// The compare of a decided branch goes with the branch.
int64_t SizeOf(Workspace& workspace, const Plan::Version& version) {
  const Body& body = workspace.body();
  const int64_t folded = FoldedIn(workspace, version);
  const int64_t size = workspace.SizeOf(version.block) - folded;
  if (!version.only_edge) return size + std::ssize(body.out_edges(version.block)) / 2;
  const ValueId condition = internal::BranchCondition(body, version.block);
  const bool loses_compare = folded == 0 && workspace.BlockOf(condition) == version.block &&
                             body.opcode(condition.inst()) == Opcode::kICmp;
  return size - (loses_compare ? 1 : 0);
}

Price PriceOfBranch(Workspace& workspace, const Plan& plan) {
  Price price;
  price.growth = GrowthOf(workspace, plan);
  std::vector<double> weights(plan.versions.size(), 1);
  // Most plans cost nothing, and so need no frequencies.
  for (Node node = 0; price.growth > 0 && node < plan.versions.size(); ++node) {
    const Plan::Version& version = plan.versions[node];
    if (!version.only_edge) continue;
    const auto ways = static_cast<double>(workspace.body().out_edges(version.block).size());
    weights[node] = std::min(workspace.ProbabilityOf(version.only_edge) * ways, kHottest);
  }
  AddParts(workspace, plan, weights, price);
  return price;
}

Price PriceOfLoop(Workspace& workspace, const Request& request, const Plan& plan,
                  const Flows& flows) {
  double size = 0;
  double run = 0;
  for (Node node : request.blocks) {
    const BlockId block(node);
    const double insts = workspace.SizeOf(block) + DispatchCost(workspace.body(), block);
    size += insts;
    run += insts * workspace.FrequencyOf(block);
  }
  const double mean_frequency = run / size;
  double dispatching = 0;
  for (BlockId block : request.branches) {
    dispatching += DispatchCost(workspace.body(), block) * workspace.FrequencyOf(block);
  }

  // What comes in tells how likely a state is to be set, and what goes out how likely it is to be
  // dispatched. A profile may speak of either. In PostgreSQL, the first alone threads 66 machines,
  // the mean 59, and the second alone 52, with which a flex scanner runs 3% more instructions.
  std::vector<double> weights(plan.versions.size());
  Price price;
  for (Node node = 0; node < plan.versions.size(); ++node) {
    double flow = flows.nodes[node];
    if (const Plan::Version& version = plan.versions[node]; version.only_edge) {
      flow = (flow + flows.edges[plan.graph.first_edge(node)]) / 2;
      price.bypassed += DispatchCost(workspace.body(), version.block) * flow / dispatching;
    }
    weights[node] = flow / mean_frequency;
  }
  price.growth = GrowthOf(workspace, plan);
  AddParts(workspace, plan, weights, price);
  price.saving -= TollsOf(workspace, plan) / mean_frequency;
  price.loop_size = size;
  price.gain = price.saving / size;
  return price;
}

}  // namespace cfgkit::jump_threading
