#include "passes/structurize/rewriting/loop_metadata.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/ir/body.h"
#include "cfg/ir/metadata.h"
#include "passes/utils/loop_hints.h"

namespace cfgkit::rewriting {
namespace {

struct Loop {
  Node start = kNoNode;
  Node last_latch = 0;
  std::optional<MetadataId> hint = std::nullopt;  // Set by the first of its old latches.
};

// Leaves none unless all agree.
void Meet(std::optional<MetadataId>& so_far, MetadataId hint) {
  so_far = so_far.value_or(hint) == hint ? hint : MetadataId();
}

class HintMover {
 public:
  HintMover(const WiredBody& wired, const CycleNest& cycles)
      : wired_(wired), wiring_(wired.wiring()), cycles_(cycles), loops_(wired.size()) {}

  void Run() {
    for (Node node = 0; node < wired_.size(); ++node) NoteLatch(node);
    DropHintsOfOtherCycles();
    Body& body = wired_.body();
    std::vector<InstId> hinted;
    for (const Attachment<InstId>& attachment : body.attachments()) {
      if (attachment.kind == kLoopAttachment && IsTerminator(body.opcode(attachment.subject))) {
        hinted.push_back(attachment.subject);
      }
    }
    for (InstId terminator : hinted) SetHint(wired_.home(terminator));
    for (Node latch : latches_) SetHint(latch);
  }

 private:
  InstId TerminatorOf(Node node) const { return wired_.body().terminator(wired_.block(node)); }
  Loop& LoopOfHeader(Node header) { return loops_[wired_.NodeOfOriginal(header)]; }
  Loop& LoopAt(Node start) { return LoopOfHeader(wiring_.node(start).repeated_block); }

  // A branch gets the hint on which all the loops that it now repeats agree.
  void SetHint(Node node) {
    if (wired_.IsChained(node)) return;
    std::optional<MetadataId> hint;
    for (const Wire& edge : wiring_.out_edges(node)) {
      if (edge.goes_back()) Meet(hint, LoopAt(edge.to).hint.value_or(MetadataId()));
    }
    wired_.body().SetAttachment(TerminatorOf(node), kLoopAttachment, hint.value_or(MetadataId()));
  }

  // An old edge to a loop's header repeated the loop exactly if it comes after the loop's start. A
  // branch that repeated several spoke of the innermost.
  void NoteLatch(Node node) {
    if (wiring_.node(node).repeated_block != kNoNode) LoopAt(node).start = node;
    Node innermost = 0;
    for (const Wire& edge : wiring_.out_edges(node)) {
      if (edge.goes_back()) {
        LoopAt(edge.to).last_latch = node;
        latches_.push_back(node);
      }
      const Node start = wired_.IsNew(node) ? kNoNode : LoopOfHeader(edge.successor).start;
      if (start != kNoNode) innermost = std::max(innermost, start);
    }
    if (innermost == 0) return;  // The entry starts no loop.
    for (const Wire& edge : wiring_.out_edges(node)) {
      Loop& loop = LoopOfHeader(edge.successor);
      if (loop.start == kNoNode) continue;
      const bool is_meant = loop.start == innermost && !wired_.IsChained(node);
      Meet(loop.hint, is_meant ? wired_.body().FindAttachment(TerminatorOf(node), kLoopAttachment)
                               : MetadataId());
    }
  }

  // Whether what the outer hint promises is still true once its loop holds the inner one. All but
  // these properties are only advice.
  bool HoldsOfBoth(MetadataId outer, MetadataId inner) const {
    const IrView ir = wired_.editor().ir();
    const auto must_progress = [&](MetadataId hint) {
      return internal::HasLoopProperty(ir, hint, "llvm.loop.mustprogress");
    };
    return (!must_progress(outer) || must_progress(inner)) &&
           !internal::HasLoopProperty(ir, outer, "llvm.loop.parallel_accesses");
  }

  // An irreducible cycle was no loop to LLVM. And a loop on the way out of another may now be in
  // it.
  void DropHintsOfOtherCycles() {
    std::vector<Node> open;
    for (Node start = 0; start < wired_.size(); ++start) {
      const Node header = wiring_.node(start).repeated_block;
      if (header == kNoNode) continue;
      if (!cycles_.IsReducible(cycles_.innermost(header))) LoopAt(start).hint = MetadataId();
      while (!open.empty() && LoopOfHeader(open.back()).last_latch < start) open.pop_back();
      for (size_t level = open.size(); level-- > 0;) {
        if (cycles_.Contains(cycles_.innermost(open[level]), header)) break;
        std::optional<MetadataId>& outer = LoopOfHeader(open[level]).hint;
        if (!HoldsOfBoth(outer.value_or(MetadataId()), LoopAt(start).hint.value_or(MetadataId())))
          outer = MetadataId();
      }
      open.push_back(header);
    }
  }

  const WiredBody& wired_;
  const Wiring& wiring_;
  const CycleNest& cycles_;
  std::vector<Loop> loops_;  // By the node of the old header.
  std::vector<Node> latches_;
};

}  // namespace

void MoveLoopMetadata(const WiredBody& wired, const CycleNest& cycles) {
  if (internal::HasLoopHints(wired.body())) HintMover(wired, cycles).Run();
}

}  // namespace cfgkit::rewriting
