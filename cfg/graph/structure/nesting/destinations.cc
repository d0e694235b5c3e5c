#include "cfg/graph/structure/nesting/destinations.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "cfg/graph/structure/nesting/placement.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit::nesting {

void DestinationPool::Clear() {
  nodes_.clear();
  webs_.clear();
}

Destinations DestinationPool::Merge(const Destinations& a, const Destinations& b) {
  Destinations merged = a;
  merged.frequency += b.frequency;
  merged.guards_passed = std::max(a.guards_passed, b.guards_passed);
  if (b.single() && b.nearest == a.nearest) {
    if (!a.single()) nodes_[a.heap].frequency += b.frequency;
  } else if (!b.single() || b.nearest != a.farthest || b.frequency != 0) {
    const uint32_t heap = HeapOf(a);
    merged.heap = Meld(heap, HeapOf(b));
    merged.nearest = std::min(a.nearest, b.nearest);
    merged.farthest = std::max(a.farthest, b.farthest);
  }
  return merged;
}

Destinations DestinationPool::TakeUpTo(Position last, Destinations& set) {
  Destinations taken = {.nearest = set.nearest, .farthest = set.nearest, .web = set.web};
  while (nodes_[set.heap].position <= last) {
    const HeapNode top = nodes_[set.heap];
    set.heap = Meld(top.left, top.right);
    taken = Merge(taken, Destinations::Only(top.position, top.frequency));
  }
  // Rounding may have lost the rest.
  set.frequency = std::max(set.frequency - taken.frequency, nodes_[set.heap].frequency);
  set.nearest = nodes_[set.heap].position;
  if (set.single()) set.heap = kNone;
  return taken;
}

uint32_t DestinationPool::HeapOf(const Destinations& set) {
  if (set.heap != kNone) return set.heap;
  nodes_.push_back({.position = set.nearest, .frequency = set.frequency});
  return static_cast<uint32_t>(nodes_.size() - 1);
}

uint32_t DestinationPool::Meld(uint32_t a, uint32_t b) {
  uint32_t root = kNone;
  uint32_t* link = &root;
  while (a != kNone && b != kNone) {
    if (nodes_[b].position < nodes_[a].position) std::swap(a, b);
    HeapNode& top = nodes_[a];
    *link = a;
    a = std::exchange(top.right, top.left);
    link = &top.left;
  }
  *link = a != kNone ? a : b;
  return root;
}

Web DestinationPool::NewWeb() {
  const auto web = static_cast<Web>(webs_.size());
  webs_.push_back({.parent = web});
  return web;
}

void DestinationPool::Unite(Web a, Web b) {
  a = Find(a);
  b = Find(b);
  webs_[b].parent = a;
  webs_[a].divergent |= webs_[b].divergent;
}

uint8_t DestinationPool::Selector(Web web) {
  return webs_[Find(web)].divergent ? kGeneralSelector : kUniformSelector;
}

Web DestinationPool::Find(Web web) {
  while (webs_[web].parent != web) {
    Web& parent = webs_[web].parent;
    parent = webs_[parent].parent;
    web = parent;
  }
  return web;
}

}  // namespace cfgkit::nesting
