#include "cfg/ir/verify/dominance_spans.h"

#include <algorithm>
#include <utility>

namespace cfgkit::verify {

[[gnu::flatten, gnu::noinline]] bool DominanceSpans::Compute(const Body& body) {
  if (body.blocks().size() > Span::kMaxSize) return false;
  nodes_.Assign(body.block_count());
  marks_.Assign(body.edge_count());
  order_.resize(body.blocks().size());
  back_edges_.clear();
  unmatched_ends_ = 0;
  if (!Search(body) || unmatched_ends_ != 0 || !FindParents(body)) return false;
  Number();
  for (EdgeId id : back_edges_) {
    const Edge& edge = body.edge(id);
    if (!span(nodes_[edge.to].parent).Has(span(edge.from).first)) return false;
  }
  return true;
}

// Depth first. It takes a block's last edge first, so that the reverse postorder tends to follow
// the layout, and so the body's memory.
bool DominanceSpans::Search(const Body& body) {
  constexpr uint16_t kOpen = 0;
  const auto enter = [&](BlockId block) {
    nodes_[block].rank = kOpen;
    unmatched_ends_ += body.in_edges(block).size();
    const std::span<const EdgeId> edges = body.out_edges(block);
    return Frame{block, static_cast<uint32_t>(edges.size()), edges.data()};
  };
  uint32_t rank = order_.size();
  if (path_.size() < rank) path_.resize(rank);
  size_t depth = 0;
  for (Frame top = enter(kEntryBlock);;) {
    if (top.edges_left == 0) {
      nodes_[top.block].rank = --rank;
      order_[rank] = top.block;
      if (depth == 0) break;
      top = path_[--depth];
      continue;
    }
    const EdgeId id = top.edges[--top.edges_left];
    if (!TakeEdge(body, top.block, id)) return false;
    const BlockId target = body.edge(id).to;
    if (nodes_[target].rank != kUnreached) continue;
    nodes_[target].parent = top.block;
    path_[depth++] = std::exchange(top, enter(target));
  }
  return rank == 0 || AddUnreached(body, rank);
}

// The search has left the first `count` places of the order empty.
[[gnu::noinline]] bool DominanceSpans::AddUnreached(const Body& body, uint32_t count) {
  auto next = std::copy(order_.begin() + count, order_.end(), order_.begin());
  for (BlockId block : body.blocks()) {
    if (nodes_[block].rank != kUnreached) continue;
    *next++ = block;
    nodes_[block].has_parallel_edges = true;
    unmatched_ends_ += body.in_edges(block).size();
    for (EdgeId id : body.out_edges(block)) {
      if (!TakeEdge(body, block, id)) return false;
    }
  }
  return true;
}

// Each edge claims another slot, so if none is left over, the incoming edges are sound too.
bool DominanceSpans::TakeEdge(const Body& body, BlockId from, EdgeId id) {
  if (id.index() >= body.edge_count() || std::exchange(marks_[id], Mark::kTaken) != Mark::kNew)
    return false;
  const Edge& edge = body.edge(id);
  if (edge.from != from || edge.to.index() >= body.block_count()) return false;
  --unmatched_ends_;
  const std::span<const EdgeId> incoming = body.in_edges(edge.to);
  return edge.slot < incoming.size() && incoming[edge.slot] == id;
}

// Raises the parent of each join to the common ancestor of its earlier predecessors.
bool DominanceSpans::FindParents(const Body& body) {
  // A ladder of branches to one join takes quadratic time. Beyond this, the full checks win.
  size_t steps_left = size_t{50} * body.edge_count();
  for (BlockId block : order_) {
    const std::span<const EdgeId> incoming = body.in_edges(block);
    Node& node = nodes_[block];
    if (incoming.size() < 2 || node.rank == kUnreached) continue;
    BlockId parent = node.parent;
    for (EdgeId id : incoming) {
      BlockId other = body.edge(id).from;
      Node& source = nodes_[other];
      node.has_parallel_edges |= std::exchange(source.last_target, block) == block;
      if (source.rank >= node.rank) {
        if (source.rank != kUnreached) back_edges_.push_back(id);
        continue;
      }
      while (other != parent) {
        if (steps_left-- == 0) return false;
        if (nodes_[other].rank < nodes_[parent].rank) std::swap(other, parent);
        other = nodes_[other].parent;
      }
    }
    node.parent = parent;
  }
  return true;
}

// First relative to the parent, from the leaves up; then from the root down.
void DominanceSpans::Number() {
  for (size_t position = order_.size(); --position != 0;) {
    Node& node = nodes_[order_[position]];
    Span& above = nodes_[node.parent].span;
    node.span.first = above.size;
    above.size += node.span.size;
  }
  for (BlockId block : order().subspan(1)) {
    Node& node = nodes_[block];
    node.span.first += nodes_[node.parent].span.first;
  }
}

}  // namespace cfgkit::verify
