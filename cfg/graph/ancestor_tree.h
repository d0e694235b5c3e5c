// A tree that grows by leaves and finds ancestors in logarithmic time.

#ifndef CFG_GRAPH_ANCESTOR_TREE_H_
#define CFG_GRAPH_ANCESTOR_TREE_H_

#include <cstdint>
#include <vector>

namespace cfgkit::internal {

// Each node has one link to a distant ancestor, spaced as in Myers, "An Applicative Random-Access
// Stack". Only nodes that have been added may be asked about.
class AncestorTree {
 public:
  // Leaves room for the nodes below `size`, and adds `root`, which is its own parent.
  void Reset(uint32_t size, uint32_t root) {
    if (links_.size() < size) links_.resize(size);
    links_[root] = {.parent = root, .far = root, .depth = 0};
  }

  void AddLeaf(uint32_t node, uint32_t parent) {
    const Link& above = links_[parent];
    const Link& far = links_[above.far];
    const bool equal_spans = above.depth - far.depth == far.depth - links_[far.far].depth;
    links_[node] = {
        .parent = parent, .far = equal_spans ? far.far : parent, .depth = above.depth + 1};
  }

  uint32_t parent(uint32_t node) const { return links_[node].parent; }
  uint32_t depth(uint32_t node) const { return links_[node].depth; }

  // `node` itself if it lies no deeper than `level`.
  uint32_t AncestorAt(uint32_t node, uint32_t level) const {
    while (depth(node) > level) {
      const Link& link = links_[node];
      node = depth(link.far) >= level ? link.far : link.parent;
    }
    return node;
  }

  // The highest ancestor up to which `holds` is true all the way from `node`. It must be false of
  // the root, and of all that lies above a node of which it is false.
  template <typename Predicate>
  uint32_t ClimbWhile(uint32_t node, Predicate holds) const {
    while (holds(parent(node))) node = holds(links_[node].far) ? links_[node].far : parent(node);
    return node;
  }

  uint32_t CommonAncestor(uint32_t a, uint32_t b) const {
    a = AncestorAt(a, depth(b));
    b = AncestorAt(b, depth(a));
    while (a != b) {
      const bool apart = links_[a].far != links_[b].far;
      a = apart ? links_[a].far : links_[a].parent;
      b = apart ? links_[b].far : links_[b].parent;
    }
    return a;
  }

 private:
  struct Link {
    uint32_t parent;
    uint32_t far;
    uint32_t depth;
  };

  std::vector<Link> links_;
};

}  // namespace cfgkit::internal

#endif  // CFG_GRAPH_ANCESTOR_TREE_H_
