#include "cfg/graph/structure/nesting/clones.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/graph/frequency.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/nesting/tree_builder.h"
#include "cfg/graph/structure/options.h"
#include "cfg/graph/structure/tree.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::nesting {
namespace {

// In instructions. A test compares, branches and merges; a set assigns and keeps a register busy.
// The figures are for `simt` with a budget of 200. Doubling either makes 19 scanners and state
// machines run 0.3% fewer instructions, but adds 6 or 7% to what PostgreSQL gains; a test of 2 or a
// set of 0 leaves it 5 or 11% more guards.
constexpr uint64_t kTestCost = 4;
constexpr uint64_t kSetCost = 2;
// Copies of one join that add more than this are never "small". From 8 to 1,000, those programs run
// as many instructions.
constexpr uint64_t kMaxGrowth = 64;
// Each trial builds a whole tree, so large graphs get fewer and the time stays linear. With the
// least trials alone, PostgreSQL keeps 9% more guards; with ten times the nodes, 0.4% fewer.
constexpr uint32_t kMinTrials = 2;
constexpr uint32_t kTrialNodes = 50'000;

uint64_t SelectorCost(const TreeBuilder& builder) {
  return kTestCost * builder.test_count() + kSetCost * builder.set_count();
}

class JoinCloner {
 public:
  JoinCloner(const Graph& graph, const TreeOptions& options, TreeMaker& maker)
      : graph_(graph),
        options_(options),
        traits_(options.traits.begin(), options.traits.end()),
        maker_(maker),
        original_count_(graph.size()),
        trials_left_(kMinTrials + kTrialNodes / graph.size()) {
    traits_.resize(graph.size());
    if (options.hints != nullptr) hints_ = *options.hints;
    options_.hints = &hints_;
  }

  const std::vector<Clone>& Choose() {
    Analyze();
    ProtectConvergence();
    cost_ = SelectorCost(maker_.draft());
    while (cost_ > 0 && CloneOneJoin()) Analyze();
    return clones_;
  }

  absl::Status Refine() {
    options_.traits = traits_;
    maker_.Draft(graph_, options_);
    CFGKIT_RETURN_IF_ERROR(maker_.Refine(graph_, options_));
    if (!clones_.empty()) RestoreNumbers(maker_.tree());
    return absl::OkStatus();
  }

 private:
  void Analyze() {
    reverse_.AssignReverseOf(graph_);
    cycles_.Compute(graph_);
    if (!hints_.weights.empty()) hints_.weights.resize(graph_.edge_count());
    if (!hints_.cold.empty()) hints_.cold.resize(graph_.size());
    frequencies_.Compute(graph_, cycles_, hints_);
  }

  // Lanes that take different copies of a join do not meet there, so whatever leads to a convergent
  // node stays single.
  void ProtectConvergence() {
    std::vector<bool> seen(graph_.size());
    std::vector<Node> work;
    const auto visit = [&](Node node) {
      if (seen[node]) return;
      seen[node] = true;
      traits_[node].copyable = false;
      work.push_back(node);
    };
    for (Node node = 0; node < graph_.size(); ++node) {
      if (traits_[node].convergent) visit(node);
    }
    while (!work.empty()) {
      const Node node = work.back();
      work.pop_back();
      for (Node predecessor : reverse_.successors(node)) visit(predecessor);
    }
  }

  std::vector<Node> Predecessors(Node node) const {
    std::vector<Node> found;
    for (Node from : reverse_.successors(node)) {
      if (cycles_.reachable(from) && (found.empty() || found.back() != from)) found.push_back(from);
    }
    return found;
  }

  // The joins that a selector leads to and that the budget allows, with their growth, the best
  // first.
  std::vector<std::pair<uint64_t, Node>> Candidates() const {
    std::vector<bool> selected(graph_.size());
    std::vector<std::pair<uint64_t, Node>> found;
    for (const TreeNode& node : maker_.tree().nodes()) {
      if (node.op != TreeOp::kSet || node.block == kNoNode || selected[node.block]) continue;
      selected[node.block] = true;
      if (!traits_[node.block].copyable || cycles_.IsHeader(node.block)) continue;
      const uint64_t copies = Predecessors(node.block).size() - 1;
      const uint64_t growth = copies * std::max(traits_[node.block].size, 1U);
      if (copies > 0 && growth <= std::min<uint64_t>(options_.clone_budget, kMaxGrowth)) {
        found.emplace_back(growth, node.block);
      }
    }
    std::ranges::stable_sort(found, {}, [&](const std::pair<uint64_t, Node>& each) {
      return static_cast<double>(each.first) / frequencies_.node(each.second);
    });
    return found;
  }

  bool CloneOneJoin() {
    for (const auto& [growth, join] : Candidates()) {
      if (trials_left_ == 0) break;
      --trials_left_;
      if (TryCloning(join, growth)) return true;
    }
    return false;
  }

  // Gives all of the join's predecessors but the first a copy of it, if that saves more than
  // `growth`.
  bool TryCloning(Node join, uint64_t growth) {
    std::vector<Node> takers = Predecessors(join);
    takers.erase(takers.begin());
    Graph trial = WithCopies(join, takers);
    const NodeTraits traits = traits_[join];
    traits_.resize(trial.size(), traits);
    options_.traits = traits_;
    maker_.Draft(trial, options_);
    if (SelectorCost(maker_.draft()) + growth >= cost_) {
      traits_.resize(graph_.size());
      return false;
    }
    cost_ = SelectorCost(maker_.draft());
    options_.clone_budget -= growth;
    graph_ = std::move(trial);
    for (Node taker : takers) clones_.push_back({.source = join, .predecessor = taker});
    return true;
  }

  // `takers` are in ascending order.
  Graph WithCopies(Node join, const std::vector<Node>& takers) const {
    Graph result;
    uint32_t copies = 0;
    for (Node node = 0; node < graph_.size(); ++node) {
      const bool takes = copies < takers.size() && takers[copies] == node;
      const Node replacement = takes ? graph_.size() + copies++ : join;
      result.AddNode();
      for (Node to : graph_.successors(node)) result.AddSuccessor(to == join ? replacement : to);
    }
    for (uint32_t i = 0; i < copies; ++i) result.AddNode(graph_.successors(join));
    return result;
  }

  Node Original(Node node) const {
    while (node != kNoNode && node >= original_count_)
      node = clones_[node - original_count_].source;
    return node;
  }

  void RestoreNumbers(Tree& tree) const {
    Tree restored;
    tree.Walk(
        [&](TreeIndex index) {
          TreeNode node = tree[index];
          node.block = Original(node.block);
          restored.Open(node);
        },
        [&](TreeIndex) { restored.Close(); });
    tree = std::move(restored);
  }

  Graph graph_;
  Graph reverse_;
  CycleNest cycles_;
  TreeOptions options_;
  std::vector<NodeTraits> traits_;
  FrequencyHints hints_;
  Frequencies frequencies_;
  TreeMaker& maker_;
  const uint32_t original_count_;
  uint32_t trials_left_;
  uint64_t cost_ = 0;
  std::vector<Clone> clones_;
};

}  // namespace

std::vector<Clone> ChooseClones(const Graph& graph, const TreeOptions& options, TreeMaker& maker) {
  return JoinCloner(graph, options, maker).Choose();
}

absl::Status RefineWithClones(const Graph& graph, const TreeOptions& options, TreeMaker& maker) {
  JoinCloner cloner(graph, options, maker);
  cloner.Choose();
  return cloner.Refine();
}

}  // namespace cfgkit::nesting
