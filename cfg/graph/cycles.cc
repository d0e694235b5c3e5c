#include "cfg/graph/cycles.h"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/depth_first.h"
#include "cfg/graph/graph.h"

namespace cfgkit {

CycleNest::CycleNest() = default;
CycleNest::CycleNest(const CycleNest&) = default;
CycleNest& CycleNest::operator=(const CycleNest&) = default;
CycleNest::CycleNest(CycleNest&&) noexcept = default;
CycleNest& CycleNest::operator=(CycleNest&&) noexcept = default;
CycleNest::~CycleNest() = default;

void CycleNest::Compute(const Graph& graph) {
  own_search_.Compute(graph);
  Compute(graph, own_search_);
}

void CycleNest::Compute(const Graph& graph, const DepthFirstSearch& search) {
  status_ = search.status();
  places_.assign(graph.size(), Place{});
  if (!FindNaturalLoops(graph, search)) FindAnyCycles(graph, search);
  LayOut(search);
  NumberCycles(search);
}

void CycleNest::StartVertices(const DepthFirstSearch& search) {
  const std::span<const Node> nodes = search.preorder();
  if (vertices_.size() < nodes.size()) vertices_.resize(nodes.size());
  for (uint32_t vertex = 0; vertex < nodes.size(); ++vertex) {
    vertices_[vertex] = {.collapsed_into = vertex, .ancestor = vertex};
    places_[nodes[vertex]].vertex = vertex;
  }
}

// A node is in the loops that its back edges repeat, and in those of its other successors, so one
// sweep merges chains of headers, as in Wei and others, "A New Algorithm for Identifying Loops in
// Decompilation". That takes a third of the instructions of the general way. It gives up on an
// irreducible graph, and before long chains could make it quadratic.
bool CycleNest::FindNaturalLoops(const Graph& graph, const DepthFirstSearch& search) {
  constexpr size_t kStepsForEachEdge = 4;
  size_t steps_left = kStepsForEachEdge * graph.edge_count();
  StartVertices(search);
  for (Node node : std::views::reverse(search.reverse_postorder())) {
    const uint32_t vertex = search.preorder_index(node);
    for (Node to : graph.successors(node)) {
      uint32_t header = search.preorder_index(to);
      if (search.IsAncestor(to, node)) {
        vertices_[header].back_edges = 0;  // From here on it only matters that there are some.
      } else {
        header = vertices_[header].header;
        if (header == kNone || header == vertices_[vertex].header) continue;
        if (!search.IsAncestor(search.preorder()[header], node)) return false;
      }
      for (uint32_t inner = vertex; header != inner && header != kNone;) {
        if (steps_left-- == 0) return false;
        uint32_t& outer = vertices_[inner].header;
        if (outer == kNone || outer < header) std::swap(outer, header);
        inner = outer;
      }
    }
    const Vertex& member = vertices_[vertex];
    if (member.header != kNone) vertices_[member.header].size += member.size;
  }
  return true;
}

// A cycle is what reaches its header's back edges from within the header's subtree, so inner cycles
// are found first and collapsed. An edge stays hidden from the backward walks until the common
// ancestor of its ends is reached: thus no walk leaves its subtree, and no edge is followed twice.
void CycleNest::FindAnyCycles(const Graph& graph, const DepthFirstSearch& search) {
  StartVertices(search);
  ListEdges(graph, search);
  for (auto vertex = static_cast<uint32_t>(search.preorder().size()); vertex-- > 0;) {
    ClassifyEdgesInto(vertex, search);
    ReleaseDeferredEdges(vertex);
    CollapseCycle(vertex, search);
    if (vertex > 0) {
      vertices_[vertex].ancestor = search.preorder_index(search.parent(search.preorder()[vertex]));
    }
  }
}

bool CycleNest::IsReducible() const { return std::ranges::all_of(cycles_, &Extent::reducible); }

std::vector<Node> CycleNest::Entries(Cycle cycle) const {
  if (IsReducible(cycle)) return {header(cycle)};
  std::vector<Node> entries;
  for (Node node : nodes(cycle)) {
    if (IsEntry(cycle, node)) entries.push_back(node);
  }
  return entries;
}

uint32_t CycleNest::Find(uint32_t vertex, uint32_t Vertex::*link) {
  while (vertices_[vertex].*link != vertex) {
    uint32_t& next = vertices_[vertex].*link;
    next = vertices_[next].*link;
    vertex = next;
  }
  return vertex;
}

void CycleNest::Prepend(uint32_t edge, uint32_t& list) {
  edges_[edge].next = std::exchange(list, edge);
}

void CycleNest::ListEdges(const Graph& graph, const DepthFirstSearch& search) {
  const std::span<const Node> nodes = search.preorder();
  edges_.resize(graph.edge_count());
  uint32_t edge = 0;
  for (uint32_t from = 0; from < nodes.size(); ++from) {
    for (Node successor : graph.successors(nodes[from])) {
      const uint32_t to = search.preorder_index(successor);
      edges_[edge] = {.from = from, .to = to, .next = kNone};
      Prepend(edge++, vertices_[to].incoming);
    }
  }
}

void CycleNest::ClassifyEdgesInto(uint32_t vertex, const DepthFirstSearch& search) {
  Place& place = places_[search.preorder()[vertex]];
  for (uint32_t list = std::exchange(vertices_[vertex].incoming, kNone); list != kNone;) {
    const uint32_t edge = std::exchange(list, edges_[list].next);
    // Just the vertices after this one are linked to their parents by now.
    const uint32_t common = Find(edges_[edge].from, &Vertex::ancestor);
    if (common == vertex) {
      Prepend(edge, vertices_[vertex].back_edges);
    } else {
      Prepend(edge, vertices_[common].deferred);
      place.entered_from = std::min(place.entered_from, common);
    }
  }
}

void CycleNest::ReleaseDeferredEdges(uint32_t vertex) {
  for (uint32_t list = vertices_[vertex].deferred; list != kNone;) {
    const uint32_t edge = std::exchange(list, edges_[list].next);
    Prepend(edge, vertices_[Find(edges_[edge].to, &Vertex::collapsed_into)].incoming);
  }
}

void CycleNest::CollapseCycle(uint32_t header, const DepthFirstSearch& search) {
  Vertex& cycle = vertices_[header];
  if (cycle.back_edges == kNone) return;
  pending_lists_.push_back(cycle.back_edges);
  while (!pending_lists_.empty()) {
    uint32_t edge = pending_lists_.back();
    pending_lists_.pop_back();
    for (; edge != kNone; edge = edges_[edge].next) {
      const uint32_t found = Find(edges_[edge].from, &Vertex::collapsed_into);
      if (found == header) continue;
      Vertex& member = vertices_[found];
      member.collapsed_into = member.header = header;
      cycle.size += member.size;
      cycle.entered_from = std::min({cycle.entered_from, member.entered_from,
                                     places_[search.preorder()[found]].entered_from});
      pending_lists_.push_back(member.incoming);
    }
  }
}

// Sorts the direct members of each cycle, nodes and whole nested cycles, by reverse postorder.
void CycleNest::LayOut(const DepthFirstSearch& search) {
  order_.resize(search.preorder().size());
  uint32_t next_outermost = 0;
  for (Node node : search.reverse_postorder()) {
    Vertex& vertex = vertices_[places_[node].vertex];
    uint32_t& next =
        vertex.header == kNone ? next_outermost : vertices_[vertex.header].next_position;
    places_[node].position = next;
    order_[next] = node;
    vertex.next_position = next + 1;
    next += vertex.size;
  }
}

void CycleNest::NumberCycles(const DepthFirstSearch& search) {
  cycles_.clear();
  for (Node node : order_) {
    Place& place = places_[node];
    const Vertex& vertex = vertices_[place.vertex];
    if (vertex.header != kNone) place.cycle = innermost(search.preorder()[vertex.header]);
    if (vertex.back_edges == kNone) continue;
    cycles_.push_back({.begin = place.position,
                       .size = vertex.size,
                       .parent = place.cycle,
                       .depth = depth(place.cycle) + 1,
                       .reducible = vertex.entered_from >= place.vertex});
    place.cycle = size() - 1;
  }
}

}  // namespace cfgkit
