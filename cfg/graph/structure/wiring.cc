#include "cfg/graph/structure/wiring.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit::internal {

// Walks the tree with the list of the edges that lead to the current place.
class Wiring::Builder {
 public:
  Builder(const Graph& graph, const Tree& tree, const WiringOptions& options, Wiring& wiring)
      : graph_(graph),
        tree_(tree),
        options_(options),
        wiring_(wiring),
        lists_constructs_(options.lists_constructs || options.unique || !options.traits.empty()) {}

  void Run() {
    tree_.Walk([&](TreeIndex index) { Enter(index); }, [&](TreeIndex index) { Leave(index); });
    for (uint32_t i = 0; i < wiring_.constructs_.size(); ++i) {
      wiring_.constructs_[i].merge = TargetOf(wiring_.witnesses_[i].merge);
      wiring_.constructs_[i].continue_target = TargetOf(wiring_.witnesses_[i].continue_target);
    }
  }

 private:
  static constexpr uint32_t kNoConstruct = UINT32_MAX;

  [[gnu::always_inline]] void Enter(TreeIndex index) {
    const TreeNode& node = tree_[index];
    switch (node.op) {
      case TreeOp::kBlock:
      case TreeOp::kTest:
        return EnterBranch(index);
      case TreeOp::kArm:
        return EnterArm(index);
      case TreeOp::kLoop:
        return EnterLoop(index);
      case TreeOp::kScope:
        return EnterScope(index);
      case TreeOp::kContinuing:
        return EnterContinuing(index);
      case TreeOp::kBreak:
        return Move(here_, Opened(node.label).exits);
      case TreeOp::kContinue:
        Opened(node.label).continued = true;
        return Move(here_, Opened(node.label).repeats);
      case TreeOp::kReturn:
        return;
      case TreeOp::kSet:
        for (WireId id = here_.first; id != kNoWire; id = wiring_.edges_[id].next_in) {
          wiring_.edges_[id].set = node.values.low;
        }
    }
  }

  [[gnu::always_inline]] void Leave(TreeIndex index) {
    const TreeNode& node = tree_[index];
    if (node.op == TreeOp::kArm) return Move(here_, Opened(node.parent).exits);
    if (node.op == TreeOp::kContinuing || tree_.children(index).empty()) return;
    OpenConstruct& open = wiring_.open_.back();
    if (node.op == TreeOp::kLoop) Repeat(index, open);
    Move(open.exits, here_);
    const uint32_t construct = open.construct;
    wiring_.open_.pop_back();
    if (IsDivergentBranch(index)) --divergent_depth_;
    if (construct == kNoConstruct || here_.first == kNoWire) return;
    wiring_.witnesses_[construct].merge = here_.first;
    if (NeedsOwnMerge(index) && !CanMergeAt(tree_.next_sibling(index)))
      AddEmptyNode(index, Side::kAfter);
  }

  void EnterBranch(TreeIndex index) {
    const TreeNode& node = tree_[index];
    const bool is_continue_target = lists_constructs_ && IsContinueTarget(index);
    if (is_continue_target) NoteContinueTarget(LoopEndedBy(index));
    const Node added =
        AddNode(node.op == TreeOp::kBlock ? WiringKind::kOriginal : WiringKind::kGuard, node.block);
    if (tree_.children(index).empty()) {
      const std::span<const Node> successors = graph_.successors(node.block);
      if (!successors.empty()) here_ = ListOf(AddEdge({.from = added, .successor = successors[0]}));
      return;
    }
    // The arms claim their edges one by one.
    for (TreeIndex arm : tree_.children(index)) {
      Wire edge = {.from = added, .successor = tree_[arm].block};
      if (node.op == TreeOp::kTest) edge.values = tree_[arm].values;
      wiring_.open_index_[arm] = AddEdge(edge);
    }
    const bool ends_continuing = lists_constructs_ && tree_.IsTailExit(index) &&
                                 tree_[node.parent].op == TreeOp::kContinuing;
    Open(index, added, /*is_construct=*/!is_continue_target && !ends_continuing);
  }

  // In SPIR-V a switch leads only to its merge block and to blocks of its own. And a back end
  // cannot split the edges of a jump table, so without a block there, every case would pay for a
  // `set`.
  void EnterArm(TreeIndex index) {
    here_ = ListOf(wiring_.open_index_[index]);
    if (tree_.children(index).empty()) return;
    const TreeOp first = tree_[index + 1].op;
    if ((first == TreeOp::kSet || (options_.unique && first == TreeOp::kContinue)) &&
        tree_.IsSwitch(tree_[index].parent)) {
      AddEmptyNode(index, Side::kAtStart);
    }
  }

  void EnterLoop(TreeIndex index) {
    SplitParallelEdges(here_);
    Open(index, wiring_.size(), /*is_construct=*/true);
    if (options_.unique && !IsPlainBlock(index + 1)) AddEmptyNode(index, Side::kAtStart);
  }

  // Scopes that start together take as their headers the nodes just before them that only jump.
  void EnterScope(TreeIndex index) {
    if (index > 0 && tree_[index].parent == index - 1 && tree_[index - 1].op == TreeOp::kScope)
      return;
    uint32_t count = 1;
    while (tree_[index + count].op == TreeOp::kScope) ++count;
    uint32_t headers = 0;
    while (headers < count && headers < index && IsFreeHeader(index - headers - 1, index))
      ++headers;
    for (; options_.unique && headers < count; ++headers) AddEmptyNode(index, Side::kBefore);
    SplitParallelEdges(here_);
    for (uint32_t i = 0; i < count; ++i) {
      Open(index + i, wiring_.size() - headers + std::min(i, headers), /*is_construct=*/true);
    }
  }

  bool IsPlainBlock(TreeIndex index) const {
    return tree_[index].op == TreeOp::kBlock && tree_.children(index).empty();
  }

  bool IsFreeHeader(TreeIndex index, TreeIndex scope) const {
    const TreeIndex parent = tree_[index].parent;
    const bool starts_loop = index > 0 && parent == index - 1 && tree_[parent].op == TreeOp::kLoop;
    return IsPlainBlock(index) && parent == tree_[scope].parent && !starts_loop;
  }

  void EnterContinuing(TreeIndex index) {
    if (!IsContinued(tree_[index].parent)) return;
    Move(wiring_.open_.back().repeats, here_);
    NoteContinueTarget(tree_[index].parent);
    if (options_.unique && tree_[index + 1].op != TreeOp::kBlock)
      AddEmptyNode(index, Side::kAtStart);
  }

  // Ends a loop's body.
  void Repeat(TreeIndex index, OpenConstruct& loop) {
    const TreeNode& node = tree_[index];
    wiring_.nodes_[loop.header].repeated_block = node.block;
    wiring_.nodes_[loop.header].repeated_value = node.values.low;
    Move(loop.repeats, here_);
    if (lists_constructs_ && wiring_.witnesses_[loop.construct].continue_target == kNoWire) {
      NoteContinueTarget(index);
      if (options_.unique) AddEmptyNode(index, Side::kAtEnd);
    }
    SplitParallelEdges(here_);
    Bind(loop.header);
  }

  void NoteContinueTarget(TreeIndex loop) {
    if (!lists_constructs_) return;
    wiring_.witnesses_[Opened(loop).construct].continue_target = here_.first;
  }

  // Whether a `continue` names the loop. Without one, a continuing part is just more of the body.
  bool IsContinued(TreeIndex loop) const { return Opened(loop).continued; }

  // The loop whose body or continuing part the node ends, or kNoTreeIndex.
  TreeIndex LoopEndedBy(TreeIndex index) const {
    TreeIndex owner = tree_[index].parent;
    if (owner == kNoTreeIndex || tree_[owner].end != tree_[index].end) return kNoTreeIndex;
    if (tree_[owner].op == TreeOp::kContinuing) owner = tree_[owner].parent;
    return tree_[owner].op == TreeOp::kLoop ? owner : kNoTreeIndex;
  }

  // Whether a block or test is the only way to repeat its loop, and is not that loop's header.
  bool IsContinueTarget(TreeIndex index) const {
    const TreeIndex loop = LoopEndedBy(index);
    if (loop == kNoTreeIndex || IsContinued(loop)) return false;
    return IsPlainBlock(index) ? index != loop + 1 : tree_.IsTailExit(index);
  }

  bool IsDivergentBranch(TreeIndex index) const {
    const TreeNode& node = tree_[index];
    if (options_.traits.empty()) return false;
    if (node.op == TreeOp::kBlock) return !options_.traits[node.block].uniform;
    return node.op == TreeOp::kTest && node.selector != kUniformSelector;
  }

  bool NeedsOwnMerge(TreeIndex index) const {
    if (options_.unique) return true;
    if (options_.traits.empty() || here_.first == here_.last) return false;
    const bool is_branch = tree_[index].op == TreeOp::kBlock || tree_[index].op == TreeOp::kTest;
    return !is_branch || IsDivergentBranch(index) || divergent_depth_ > 0;
  }

  // Whether the node after a construct is free to be its merge.
  bool CanMergeAt(TreeIndex next) const {
    if (next == kNoTreeIndex) return false;
    if (tree_[next].op == TreeOp::kContinuing && !IsContinued(tree_[next].parent)) ++next;
    const TreeOp op = tree_[next].op;
    if (op == TreeOp::kScope) return true;
    return (op == TreeOp::kBlock || op == TreeOp::kTest) && !IsContinueTarget(next);
  }

  void Open(TreeIndex index, Node header, bool is_construct) {
    is_construct &= lists_constructs_;
    wiring_.open_index_[index] = static_cast<uint32_t>(wiring_.open_.size());
    const auto construct = static_cast<uint32_t>(wiring_.constructs_.size());
    wiring_.open_.push_back(
        {.header = header, .construct = is_construct ? construct : kNoConstruct});
    if (IsDivergentBranch(index)) ++divergent_depth_;
    if (!is_construct) return;
    wiring_.constructs_.push_back({.index = index, .header = header});
    wiring_.witnesses_.push_back({});
  }

  OpenConstruct& Opened(TreeIndex index) const { return wiring_.open_[wiring_.open_index_[index]]; }

  // Adds a node that the current edges lead to.
  Node AddNode(WiringKind kind, Node block) {
    if (here_.first != here_.last) SplitParallelEdges(here_);
    const Node node = AddUnboundNode(kind, block);
    Bind(node);
    return node;
  }

  Node AddUnboundNode(WiringKind kind, Node block) {
    wiring_.nodes_.push_back({.kind = kind, .block = block, .first_out = wiring_.edge_count()});
    wiring_.last_round_seen_.push_back(0);
    return wiring_.size() - 1;
  }

  void AddEmptyNode(TreeIndex index, Side side) {
    wiring_.spots_.push_back({index, side});
    here_ = ListOf(AddEdge({.from = AddNode(WiringKind::kEmpty, kNoNode)}));
  }

  WireId AddEdge(const Wire& edge) {
    ++wiring_.nodes_[edge.from].out_count;
    wiring_.edges_.push_back(edge);
    wiring_.continued_by_.push_back(kNoWire);
    return wiring_.edge_count() - 1;
  }

  // Arms that set different values must reach a phi from different blocks, so all but one of a
  // node's edges in the list get an empty node.
  void SplitParallelEdges(EdgeList& list) {
    if (list.first == list.last) return;
    ++round_;
    EdgeList kept;
    for (WireId next = list.first; next != kNoWire;) {
      WireId id = next;
      next = std::exchange(wiring_.edges_[id].next_in, kNoWire);
      if (std::exchange(wiring_.last_round_seen_[wiring_.edges_[id].from], round_) == round_) {
        const Node empty = AddUnboundNode(WiringKind::kEmpty, kNoNode);
        wiring_.nodes_[empty].first_in = id;
        wiring_.edges_[id].to = empty;
        const WireId second_half = AddEdge({.from = empty});
        wiring_.continued_by_[id] = second_half;
        id = second_half;
      }
      EdgeList single = ListOf(id);
      Move(single, kept);
    }
    list = kept;
  }

  // Makes the current edges lead to `node`, after any that already do.
  void Bind(Node node) {
    for (WireId id = here_.first; id != kNoWire; id = wiring_.edges_[id].next_in) {
      wiring_.edges_[id].to = node;
    }
    WireId* end = &wiring_.nodes_[node].first_in;
    while (*end != kNoWire) end = &wiring_.edges_[*end].next_in;
    *end = here_.first;
    here_ = {};
  }

  Node TargetOf(WireId id) const {
    if (id == kNoWire) return kNoNode;
    while (wiring_.continued_by_[id] != kNoWire) id = wiring_.continued_by_[id];
    return wiring_.edges_[id].to;
  }

  static EdgeList ListOf(WireId id) { return {id, id}; }

  void Move(EdgeList& from, EdgeList& to) {
    if (from.first == kNoWire) return;
    (to.first == kNoWire ? to.first : wiring_.edges_[to.last].next_in) = from.first;
    to.last = from.last;
    from = {};
  }

  const Graph& graph_;
  const Tree& tree_;
  const WiringOptions& options_;
  Wiring& wiring_;
  const bool lists_constructs_;
  EdgeList here_;
  uint32_t round_ = 0;
  uint32_t divergent_depth_ = 0;  // How many of the open constructs are divergent branches.
};

void Wiring::Compute(const Graph& graph, const Tree& tree, const WiringOptions& options) {
  nodes_.clear();
  edges_.clear();
  spots_.clear();
  constructs_.clear();
  witnesses_.clear();
  continued_by_.clear();
  last_round_seen_.clear();
  open_index_.resize_for_overwrite(tree.size());
  // Growing a large array costs as much as filling it.
  nodes_.reserve(tree.size() / 2);
  edges_.reserve(tree.size());
  Builder(graph, tree, options, *this).Run();
}

void Wiring::ToGraph(Graph& graph) const {
  graph.Clear();
  for (Node node = 0; node < size(); ++node) {
    graph.AddNode();
    for (const Wire& edge : out_edges(node)) graph.AddSuccessor(edge.to);
  }
}

Tree Wiring::ToTree(const Tree& tree) const {
  Tree result;
  std::vector<TreeIndex> moved_to(tree.size());
  std::vector<WireId> next_edges(tree.size());  // For each block, that of its next arm.
  std::vector<bool> is_continued(tree.size());
  Node next = 0;
  std::span<const Spot> spots = spots_;
  const auto is_due = [&](TreeIndex index, Side side) {
    return !spots.empty() && spots.front().index == index && spots.front().side == side;
  };
  const auto add_empty_blocks = [&](TreeIndex index, Side side) {
    for (; is_due(index, side); spots = spots.subspan(1)) {
      result.Add({.op = TreeOp::kBlock, .block = next++});
    }
  };
  const auto is_idle = [&](TreeIndex index) {
    return tree[index].op == TreeOp::kContinuing && !is_continued[tree[index].parent];
  };
  const auto enter = [&](TreeIndex index) {
    if (is_idle(index)) return;
    add_empty_blocks(index, Side::kBefore);
    TreeNode node = tree[index];
    if (node.op == TreeOp::kContinue) is_continued[node.label] = true;
    if (node.label != kNoTreeIndex) node.label = moved_to[node.label];
    if (node.op == TreeOp::kArm) node.block = edges_[next_edges[node.parent]++].to;
    if (node.op == TreeOp::kLoop) node.block = next;
    if (node.op == TreeOp::kBlock) {
      node.block = next++;
      next_edges[index] = nodes_[node.block].first_out;
    }
    moved_to[index] = result.Open(node);
    add_empty_blocks(index, Side::kAtStart);
  };
  const auto leave = [&](TreeIndex index) {
    if (is_idle(index)) return;
    const bool gains_continuing = is_continued[index] && is_due(index, Side::kAtEnd);
    if (gains_continuing) result.Open({.op = TreeOp::kContinuing});
    add_empty_blocks(index, Side::kAtEnd);
    if (gains_continuing) result.Close();
    result.Close();
    add_empty_blocks(index, Side::kAfter);
  };
  tree.Walk(enter, leave);
  return result;
}

}  // namespace cfgkit::internal
