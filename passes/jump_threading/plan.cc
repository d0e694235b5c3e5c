#include "passes/jump_threading/plan.h"

#include "cfg/ir/block_cloner.h"

namespace cfgkit::jump_threading {
namespace {

// Returns the block of each node.
std::vector<BlockId> MakeCopies(const Plan& plan, Editor& editor, SsaRepair& repair,
                                BlockCloner& cloner) {
  std::vector<BlockId> blocks;
  auto constant = plan.constants.begin();
  for (const Plan::Version& version : plan.versions) {
    blocks.push_back(version.is_copy ? cloner.Clone(version.block, version.only_edge)
                                     : version.block);
    for (; constant != plan.constants.end() && constant->version < blocks.size(); ++constant) {
      const TypeId type = editor.body().inst(constant->inst).type;
      // Equal pointers may differ in what they allow access to.
      if (!constant->value.is_number() || !editor.module().types()[type].is_integer()) continue;
      repair.Replace(version.is_copy ? cloner.CopyOf(constant->inst) : constant->inst,
                     editor.Integer(type, constant->value.low));
    }
  }
  return blocks;
}

void LinkCopies(const Plan& plan, std::span<const BlockId> blocks, const Body& body,
                BlockCloner& cloner) {
  for (Node node = 0; node < plan.graph.size(); ++node) {
    const std::span<const Node> successors = plan.graph.successors(node);
    for (size_t position = 0; position < successors.size(); ++position) {
      if (!plan.versions[successors[position]].is_copy) continue;
      const std::span<const EdgeId> edges =
          plan.versions[node].is_copy ? body.out_edges(blocks[node]) : plan.EdgesOf(body, node);
      cloner.MoveEdge(edges[position], blocks[successors[position]]);
    }
  }
}

}  // namespace

absl::Status Apply(std::span<const Plan> plans, Editor& editor, SsaRepair& repair) {
  repair.Start(editor);
  BlockCloner cloner(editor, repair);
  std::vector<std::vector<BlockId>> blocks;
  for (const Plan& plan : plans) blocks.push_back(MakeCopies(plan, editor, repair, cloner));
  for (size_t i = 0; i < plans.size(); ++i) LinkCopies(plans[i], blocks[i], editor.body(), cloner);
  for (const Plan& plan : plans) {
    for (const Plan::Version& version : plan.versions) {
      if (version.only_edge && !version.is_copy) editor.KeepOnlyEdge(version.only_edge);
    }
  }
  cloner.Finish();
  editor.EraseUnreachableBlocks();
  return repair.Run();
}

}  // namespace cfgkit::jump_threading
