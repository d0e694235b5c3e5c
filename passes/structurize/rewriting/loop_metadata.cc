#include "passes/structurize/rewriting/loop_metadata.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/ir/body.h"
#include "cfg/ir/metadata.h"

namespace cfgkit::rewriting {
namespace {

struct Loop {
  Node start = kNoNode;
  std::optional<MetadataId> metadata = std::nullopt;  // Set by the first latch.
};

}  // namespace

void MoveLoopMetadata(const WiredBody& wired) {
  Body& body = wired.body();
  const auto is_of_loop = [](const Attachment<InstId>& each) {
    return each.kind == kLoopAttachment;
  };
  if (std::ranges::none_of(body.attachments(), is_of_loop)) return;

  // By the node of the block that a repeat runs first. An edge to that block repeats the loop
  // exactly if it comes after the loop's start.
  std::vector<Loop> loops(wired.size());
  std::vector<InstId> old_latches;
  std::vector<Node> new_latches;
  for (Node node = 0; node < wired.size(); ++node) {
    const Node repeated = wired.wiring().node(node).repeated_block;
    if (repeated != kNoNode) loops[wired.NodeOfOriginal(repeated)].start = node;
    const auto back_edges = std::ranges::count_if(wired.wiring().out_edges(node), &Wire::goes_back);
    if (wired.IsNew(node)) {
      if (back_edges == 1) new_latches.push_back(node);
      continue;
    }
    const InstId terminator = body.terminator(wired.block(node));
    for (const Wire& edge : wired.wiring().out_edges(node)) {
      Loop& loop = loops[wired.NodeOfOriginal(edge.successor)];
      if (loop.start == kNoNode) continue;
      const MetadataId own = body.FindAttachment(terminator, kLoopAttachment);
      loop.metadata = loop.metadata.value_or(own) == own ? own : MetadataId();
      if (back_edges == 0) old_latches.push_back(terminator);
    }
  }
  for (InstId terminator : old_latches) body.SetAttachment(terminator, kLoopAttachment, {});
  for (Node latch : new_latches) {
    const Node start = std::ranges::find_if(wired.wiring().out_edges(latch), &Wire::goes_back)->to;
    const Loop& loop = loops[wired.NodeOfOriginal(wired.wiring().node(start).repeated_block)];
    body.SetAttachment(body.terminator(wired.block(latch)), kLoopAttachment,
                       loop.metadata.value_or(MetadataId()));
  }
}

}  // namespace cfgkit::rewriting
