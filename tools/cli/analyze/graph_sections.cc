// The sections on the shape of the flow graph.

#include <cstdint>
#include <string_view>
#include <vector>

#include "cfg/analysis/function_size.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/dominators.h"
#include "cfg/graph/frontiers.h"
#include "cfg/graph/post_dominators.h"
#include "cfg/graph/regions.h"
#include "cfg/ir/source_location.h"
#include "tools/cli/analyze/sections.h"

namespace cfgkit::cli {
namespace {

// A row for each block of the tree, in layout order, to which `add_fields(node)` adds.
template <typename AddFields>
void ListBlocks(const Subject& subject, const DominatorTree& tree, std::string_view key,
                Report& report, AddFields add_fields) {
  report.OpenList(key);
  for (const BlockId block : subject.ir.body().blocks()) {
    if (!tree.reachable(block.index())) continue;
    report.OpenRow("block", subject.LabelOf(block));
    add_fields(block.index());
    report.Close();
  }
  report.Close();
}

// Each block is listed only with the innermost of its groups, which keeps a deep nest linear.
template <typename Innermost>
std::vector<std::vector<Label>> OwnBlocks(const Subject& subject, size_t group_count,
                                          Innermost innermost) {
  std::vector<std::vector<Label>> groups(group_count);
  for (const BlockId block : subject.ir.body().blocks()) {
    const uint32_t group = innermost(block.index());
    if (group < group_count) groups[group].push_back(subject.LabelOf(block));
  }
  return groups;
}

}  // namespace

void ReportDominators(const Subject& subject, Report& report) {
  const DominatorTree tree(subject.graph);
  ListBlocks(subject, tree, "dom", report, [&](Node node) {
    report.Field("idom", subject.LabelIfAny(BlockId(tree.parent(node))));
  });
}

void ReportPostDominators(const Subject& subject, Report& report) {
  const PostDominatorTree tree(subject.graph);
  std::vector<bool> is_exit(subject.graph.size());
  for (const Node exit : tree.exits()) is_exit[exit] = true;
  ListBlocks(subject, tree.tree(), "postdom", report, [&](Node node) {
    const Node parent = tree.parent(node);
    report
        .Field("ipdom",
               subject.LabelIfAny(parent == tree.virtual_exit() ? BlockId() : BlockId(parent)))
        .Flag("exit", is_exit[node]);
  });
}

void ReportFrontiers(const Subject& subject, Report& report) {
  const DominatorTree tree(subject.graph);
  const Graph frontiers = DominanceFrontiers(tree);
  ListBlocks(subject, tree, "frontier", report, [&](Node node) {
    report.Field("frontier", subject.LabelsOf(frontiers.successors(node)));
  });
}

void ReportControlDependences(const Subject& subject, Report& report) {
  const PostDominatorTree tree(subject.graph);
  const Graph dependences = ControlDependences(tree);
  ListBlocks(subject, tree.tree(), "control-deps", report, [&](Node node) {
    report.Field("depends_on", subject.LabelsOf(dependences.successors(node)));
  });
}

void ReportCycles(const Subject& subject, Report& report) {
  const CycleNest nest(subject.graph);
  const std::vector<std::vector<Label>> blocks =
      OwnBlocks(subject, nest.size(), [&](Node node) { return nest.innermost(node); });
  const std::vector<SourceLocation> places = SourceLocationsOf(subject.ir, nest);
  report.OpenList("cycles");
  for (Cycle cycle = 0; cycle < nest.size(); ++cycle) {
    const Cycle parent = nest.parent(cycle);
    report.OpenRow("header", subject.LabelOf(nest.header(cycle)))
        .Choice("reducible", nest.IsReducible(cycle), "irreducible")
        .Number("depth", nest.depth(cycle))
        .Field("parent",
               subject.LabelIfAny(parent == kNoCycle ? BlockId() : BlockId(nest.header(parent))))
        .Field("entries", subject.LabelsOf(nest.Entries(cycle)))
        .Field("own_blocks", blocks[cycle])
        .Place(places[cycle])
        .Close();
  }
  report.Close();
}

void ReportSizes(const Subject& subject, Report& report) {
  const FunctionSize size = MeasureFunction(subject.ir);
  report.OpenGroup("sizes")
      .Number("blocks", size.blocks)
      .Number("instructions", size.instructions)
      .Number("cyclomatic_complexity", size.cyclomatic_complexity)
      .Number("cycles", size.cycles)
      .Number("loop_depth", size.loop_depth)
      .Flag("irreducible", size.irreducible)
      .Close();
}

void ReportRegions(const Subject& subject, Report& report) {
  const RegionTree tree = FindRegions(subject.graph);
  const std::vector<std::vector<Label>> blocks =
      OwnBlocks(subject, tree.regions.size(), [&](Node node) { return tree.innermost[node]; });
  report.OpenList("regions");
  for (size_t index = 0; index < tree.regions.size(); ++index) {
    const Region& region = tree.regions[index];
    std::vector<Node> parent;
    if (region.parent != kNoRegion) {
      parent = {tree.regions[region.parent].entry, tree.regions[region.parent].exit};
    }
    report.OpenRow("entry", subject.LabelOf(region.entry))
        .Field("exit", subject.LabelOf(region.exit))
        .Field("parent", subject.LabelsOf(parent))
        .Field("own_blocks", blocks[index])
        .Close();
  }
  report.Close();
}

}  // namespace cfgkit::cli
