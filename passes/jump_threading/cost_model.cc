#include "passes/jump_threading/cost_model.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/edit/branch_weights.h"

namespace cfgkit::jump_threading {
namespace {

constexpr double kShareOutsideCycles = 0.25;
// However hot an edge is, it counts as at most this many average ones.
constexpr double kHottest = 4;

int64_t SizeOfTerminator(const Body& body, BlockId block) {
  return std::ssize(body.out_edges(block)) / 2;
}

// A long switch is a range check and a jump through a table; a short one is a tree of tests.
double DispatchCost(const Body& body, BlockId block) {
  constexpr size_t kTableJump = 5;
  switch (body.opcode(body.terminator(block))) {
    case Opcode::kBr:
      return 1;
    case Opcode::kSwitch:
      return std::min<size_t>(std::bit_width(body.out_edges(block).size()), kTableJump);
    default:
      return kTableJump;
  }
}

// What the version takes, in instructions. The compare of a decided branch goes with the branch.
int64_t SizeOf(Workspace& workspace, const Plan::Version& version) {
  const Body& body = workspace.body();
  const int64_t size = workspace.SizeOf(version.block);
  if (!version.only_edge) return size + SizeOfTerminator(body, version.block);
  const ValueId condition = internal::BranchCondition(body, version.block);
  const bool loses_compare = workspace.BlockOf(condition) == version.block &&
                             body.opcode(condition.inst()) == Opcode::kICmp;
  return size - (loses_compare ? 1 : 0);
}

// How often edges are taken, beside the average edge of their branch.
class Hotness {
 public:
  explicit Hotness(const IrView& ir) : ir_(ir) {}

  double Of(EdgeId edge) {
    const BlockId block = ir_.body().edge(edge).from;
    if (block != block_) Measure(block);
    const auto found = by_edge_.find(edge);
    return found == by_edge_.end() ? 1 : found->second;
  }

 private:
  void Measure(BlockId block) {
    block_ = block;
    const std::span<const EdgeId> edges = ir_.body().out_edges(block);
    const std::vector<uint64_t> weights =
        BranchWeights(ir_, ir_.body().terminator(block), edges.size());
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (size_t i = 0; total > 0 && i < weights.size(); ++i) {
      by_edge_[edges[i]] = std::min(1.0 * weights[i] * edges.size() / total, kHottest);
    }
  }

  IrView ir_;
  BlockId block_;
  absl::flat_hash_map<EdgeId, double> by_edge_;
};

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

Price PriceOf(Workspace& workspace, const Plan& plan, const CycleNest* cycles) {
  constexpr uint32_t kNoPart = UINT32_MAX;
  Price price;
  Hotness hotness(workspace.ir());
  absl::flat_hash_map<EdgeId, uint32_t> part_of_edge;
  std::vector<uint32_t> part_of(plan.versions.size(), kNoPart);
  std::vector<Node> queue;
  for (Node node = 0; node < plan.versions.size(); ++node) {
    const Plan::Version& version = plan.versions[node];
    if (!version.is_changed) continue;
    price.growth += SizeOf(workspace, version);
    if (!version.is_copy)
      price.growth -= SizeOf(workspace, {.block = version.block, .only_edge = {}});
    if (!version.only_edge) continue;
    const auto [entry, is_new] = part_of_edge.emplace(version.only_edge, price.parts.size());
    if (is_new) price.parts.push_back({version.only_edge});
    const bool recurs = cycles == nullptr || cycles->innermost(node) != kNoCycle;
    const double saving = DispatchCost(workspace.body(), version.block) *
                          hotness.Of(version.only_edge) * (recurs ? 1 : kShareOutsideCycles);
    price.saving += saving;
    price.parts[entry->second].saving += saving;
    part_of[node] = entry->second;
    queue.push_back(node);
  }
  if (price.parts.size() < 2) return price;

  // Each copy is charged to the nearest decision that follows it.
  Graph predecessors;
  predecessors.AssignReverseOf(plan.graph);
  for (size_t next = 0; next < queue.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    const Node node = queue[next];
    price.parts[part_of[node]].growth += SizeOf(workspace, plan.versions[node]);
    for (Node earlier : predecessors.successors(node)) {
      if (!plan.versions[earlier].is_copy || part_of[earlier] != kNoPart) continue;
      part_of[earlier] = part_of[node];
      queue.push_back(earlier);
    }
  }
  std::ranges::stable_sort(price.parts, std::greater(), [](const Price::Part& part) {
    return part.saving / static_cast<double>(part.growth + 1);
  });
  return price;
}

}  // namespace cfgkit::jump_threading
