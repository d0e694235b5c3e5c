#include "cfg/graph/structure/tree.h"

#include <algorithm>

namespace cfgkit {

bool Tree::IsSwitch(TreeIndex index) const {
  if (children(index).empty() || nodes_[index + 1].op != TreeOp::kArm) return false;
  const TreeIndex second = next_sibling(index + 1);
  return second != kNoTreeIndex && next_sibling(second) != kNoTreeIndex;
}

bool Tree::IsTailExit(TreeIndex index) const {
  const TreeNode& branch = nodes_[index];
  if (branch.op != TreeOp::kBlock && branch.op != TreeOp::kTest) return false;
  if (branch.parent == kNoTreeIndex || next_sibling(index) != kNoTreeIndex) return false;
  const TreeNode& owner = nodes_[branch.parent];
  const TreeIndex loop = owner.op == TreeOp::kContinuing ? owner.parent : branch.parent;
  if (nodes_[loop].op != TreeOp::kLoop || IsSwitch(index)) return false;

  int breaks = 0;
  for (TreeIndex arm : children(index)) {
    for (TreeIndex inner : children(arm)) {
      const TreeNode& node = nodes_[inner];
      if (node.op == TreeOp::kSet) continue;
      if (node.op != TreeOp::kBreak || node.label != loop || node.end != nodes_[arm].end) {
        return false;
      }
      ++breaks;
    }
  }
  return breaks == 1;
}

bool Tree::HasSelectors() const {
  return std::ranges::any_of(nodes_, [](const TreeNode& node) {
    return node.op == TreeOp::kSet || node.op == TreeOp::kTest;
  });
}

}  // namespace cfgkit
