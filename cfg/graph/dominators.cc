#include "cfg/graph/dominators.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "cfg/graph/graph.h"

namespace cfgkit {
namespace {

constexpr uint32_t kEndOfBucket = UINT32_MAX;

}  // namespace

DominatorTree::DominatorTree() = default;
DominatorTree::DominatorTree(const DominatorTree&) = default;
DominatorTree& DominatorTree::operator=(const DominatorTree&) = default;
DominatorTree::DominatorTree(DominatorTree&&) noexcept = default;
DominatorTree& DominatorTree::operator=(DominatorTree&&) noexcept = default;
DominatorTree::~DominatorTree() = default;

void DominatorTree::Compute(const Graph& graph, Node root) {
  search_.Compute(graph, root);
  places_.assign(graph.size(), Place{});
  preorder_.resize(search_.preorder().size());
  children_.resize(search_.preorder().size());
  if (preorder_.empty()) {
    predecessors_.Clear();
    while (predecessors_.size() < graph.size()) predecessors_.AddNode();
    return;
  }
  predecessors_.AssignReverseOf(graph);
  FindParents();
  LayOut();
}

Node DominatorTree::NearestCommonDominator(Node a, Node b) const {
  while (!Dominates(a, b)) a = parent(a);
  return a;
}

void DominatorTree::FindParents() {
  const std::span<const Node> nodes = search_.preorder();
  const auto count = static_cast<uint32_t>(nodes.size());
  vertices_.resize(count);
  for (uint32_t v = 0; v < count; ++v) {
    vertices_[v] = {.semidominator = v,
                    .dominator = 0,
                    .ancestor = v == 0 ? 0 : search_.preorder_index(search_.parent(nodes[v])),
                    .best = v,
                    .bucket = kEndOfBucket,
                    .next_in_bucket = kEndOfBucket};
  }

  // The root's bucket needs no visit: `dominator` starts as the root.
  for (uint32_t v = count - 1; v > 0; --v) {
    Vertex& vertex = vertices_[v];
    for (uint32_t w = vertex.bucket; w != kEndOfBucket; w = vertices_[w].next_in_bucket) {
      const uint32_t best = Evaluate(w, v + 1);
      vertices_[w].dominator = vertices_[best].semidominator < v ? best : v;
    }
    const std::span<const Node> predecessors = predecessors_.successors(nodes[v]);
    if (predecessors.size() == 1) {  // As most have. It is the parent in the search.
      vertex.semidominator = vertex.dominator = vertex.ancestor;
      continue;
    }
    for (Node from : predecessors) {
      if (!reachable(from)) continue;
      const uint32_t best = Evaluate(search_.preorder_index(from), v + 1);
      vertex.semidominator = std::min(vertex.semidominator, vertices_[best].semidominator);
    }
    vertex.next_in_bucket = vertices_[vertex.semidominator].bucket;
    vertices_[vertex.semidominator].bucket = v;
  }

  for (uint32_t v = 1; v < count; ++v) {
    Vertex& vertex = vertices_[v];
    if (vertex.dominator != vertex.semidominator) {
      vertex.dominator = vertices_[vertex.dominator].dominator;
    }
    places_[nodes[v]].parent = nodes[vertex.dominator];
  }
}

// Of `vertex` and its ancestors from `first_linked` on, the one with the least semidominator.
uint32_t DominatorTree::Evaluate(uint32_t vertex, uint32_t first_linked) {
  if (vertex < first_linked) return vertex;
  for (uint32_t v = vertex; vertices_[v].ancestor >= first_linked; v = vertices_[v].ancestor) {
    path_.push_back(v);
  }
  for (; !path_.empty(); path_.pop_back()) {
    Vertex& below = vertices_[path_.back()];
    const Vertex& above = vertices_[below.ancestor];
    if (vertices_[above.best].semidominator < vertices_[below.best].semidominator) {
      below.best = above.best;
    }
    below.ancestor = above.ancestor;
  }
  return vertices_[vertex].best;
}

// Reverse postorder has every node after its dominators, so the tree needs no walk of its own.
void DominatorTree::LayOut() {
  const std::span<const Node> nodes = search_.reverse_postorder();
  for (size_t i = nodes.size(); i-- > 0;) {
    Place& place = places_[nodes[i]];
    ++place.subtree_size;
    if (place.parent == kNoNode) continue;
    places_[place.parent].subtree_size += place.subtree_size;
    ++places_[place.parent].child_count;
  }

  uint32_t next_child = 0;
  for (Node node : nodes) {
    Place& place = places_[node];
    place.first_child = next_child;
    next_child += place.child_count;
    place.child_count = 0;
    place.index = 0;
    if (place.parent != kNoNode) {
      Place& above = places_[place.parent];
      const uint32_t slot = above.first_child + above.child_count++;
      if (slot == above.first_child) {
        place.index = above.index + 1;
      } else {
        const Place& sibling = places_[children_[slot - 1]];
        place.index = sibling.index + sibling.subtree_size;
      }
      place.depth = above.depth + 1;
      children_[slot] = node;
    }
    preorder_[place.index] = node;
  }
}

}  // namespace cfgkit
