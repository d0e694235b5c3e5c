#include "passes/jump_threading/untangling.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/cycles.h"
#include "passes/jump_threading/cost_model.h"

namespace cfgkit::jump_threading {
namespace {

// In PostgreSQL for WebAssembly, 1 threads 55 machines of 58, and 48 no more.
constexpr size_t kMostHeadersTried = 12;
// A step of exploring takes as long as following this many edges.
constexpr int64_t kEdgesInStep = 8;
constexpr int64_t kPinnedSize = int64_t{1} << 32;

// The outermost ones. An irreducible cycle is an old one if it holds no copy, and was irreducible.
std::vector<Cycle> FindTangles(Workspace& workspace, const Plan& plan, const CycleNest& cycles) {
  std::vector<uint32_t> copies_before = {0};  // By position.
  for (Node node : cycles.order()) {
    copies_before.push_back(copies_before.back() + (plan.versions[node].is_copy ? 1 : 0));
  }
  const CycleNest& before = workspace.cycles();
  std::vector<Cycle> tangles;
  for (Cycle cycle = 0; cycle < cycles.size(); ++cycle) {
    const Node header = cycles.header(cycle);
    if (cycles.IsReducible(cycle)) continue;
    if (!tangles.empty() && cycles.Contains(tangles.back(), header)) continue;
    const uint32_t first = cycles.position(header);
    if (copies_before[first + cycles.nodes(cycle).size()] != copies_before[first] ||
        before.IsReducible(before.innermost(plan.versions[header].block.index()))) {
      tangles.push_back(cycle);
    }
  }
  return tangles;
}

class Untangler {
 public:
  Untangler(Workspace& workspace, Plan& plan, int64_t& steps)
      : workspace_(workspace), plan_(plan), steps_(steps) {}

  bool Run(int64_t room) {
    while (steps_ >= 0) {
      cycles_.Compute(plan_.graph);
      steps_ -= 1 + plan_.graph.edge_count() / kEdgesInStep;
      const std::vector<Cycle> tangles = FindTangles(workspace_, plan_, cycles_);
      if (tangles.empty()) return true;
      tangle_of_.assign(plan_.graph.size(), kNoCycle);
      seen_by_.assign(plan_.graph.size(), kNoNode);
      std::vector<Node> copied;
      for (Cycle tangle : tangles) {
        for (Node node : cycles_.nodes(tangle)) tangle_of_[node] = tangle;
        for (Node node : ChooseCopies(tangle)) {
          room -= WeightOf(node);
          copied.push_back(node);
        }
      }
      if (room < 0) return false;
      Copy(copied);
    }
    return false;
  }

 private:
  // An empty block counts for nothing, as the price has it.
  int64_t WeightOf(Node node) {
    const Plan::Version& version = plan_.versions[node];
    return workspace_.PinOf(version.block) == Pin::kNone ? SizeOf(workspace_, version)
                                                         : kPinnedSize;
  }

  int64_t WeightOf(std::span<const Node> nodes) {
    int64_t weight = 0;
    for (Node node : nodes) weight += WeightOf(node);
    return weight;
  }

  // The nodes of the tangle that its entries reach before `header`.
  std::vector<Node> FindPrefix(Cycle tangle, std::span<const Node> entries, Node header) {
    std::vector<Node> prefix;
    seen_by_[header] = header;
    const auto reach = [&](Node node) {
      if (tangle_of_[node] == tangle && std::exchange(seen_by_[node], header) != header) {
        prefix.push_back(node);
      }
    };
    for (Node entry : entries) reach(entry);
    for (size_t next = 0; next < prefix.size(); ++next) {  // NOLINT(modernize-loop-convert): grows.
      for (Node successor : plan_.graph.successors(prefix[next])) reach(successor);
    }
    return prefix;
  }

  // A guess at what the tangles within a tangle will take, once it has this header.
  double InnerWeight(Cycle tangle, Node header) {
    const std::span<const Node> nodes = cycles_.nodes(tangle);
    const uint32_t first = cycles_.position(nodes.front());
    inner_.Clear();
    inner_.AddNode();
    inner_.AddSuccessor(cycles_.position(header) - first + 1);
    for (Node node : nodes) {
      inner_.AddNode();
      for (Node to : plan_.graph.successors(node)) {
        if (tangle_of_[to] != tangle || to == header) continue;
        inner_.AddSuccessor(cycles_.position(to) - first + 1);
      }
    }
    inner_cycles_.Compute(inner_);
    steps_ -= 1 + inner_.edge_count() / kEdgesInStep;
    double weight = 0;
    for (Node node : inner_cycles_.order()) {
      const Cycle cycle = inner_cycles_.innermost(node);
      if (cycle == kNoCycle || inner_cycles_.IsReducible(cycle)) continue;
      weight += static_cast<double>(SizeOf(workspace_, plan_.versions[nodes[node - 1]]) + 1) *
                inner_cycles_.depth(cycle);
    }
    return weight;
  }

  std::vector<Node> ChooseCopies(Cycle tangle) {
    const std::vector<Node> entries = cycles_.Entries(tangle);
    std::vector<Node> best;
    double least = 0;
    for (Node header : std::span(entries).first(std::min(entries.size(), kMostHeadersTried))) {
      std::vector<Node> prefix = FindPrefix(tangle, entries, header);
      const double weight =
          static_cast<double>(WeightOf(prefix) + std::ssize(prefix)) + InnerWeight(tangle, header);
      if (!best.empty() && weight >= least) continue;
      best = std::move(prefix);
      least = weight;
    }
    return best;
  }

  void Copy(std::vector<Node>& copied) {
    std::sort(copied.begin(), copied.end());
    const Graph old = std::exchange(plan_.graph, {});
    std::vector<Node> copy_of(old.size(), kNoNode);
    size_t constant = 0;
    for (Node node : copied) {
      copy_of[node] = static_cast<Node>(plan_.versions.size());
      plan_.versions[node].is_changed = true;
      Plan::Version copy = plan_.versions[node];
      copy.is_copy = true;
      plan_.versions.push_back(copy);
      for (; constant < plan_.constants.size() && plan_.constants[constant].version <= node;
           ++constant) {
        Plan::Constant same = plan_.constants[constant];
        if (std::exchange(same.version, copy_of[node]) == node) plan_.constants.push_back(same);
      }
    }
    const auto add_node = [&](Node model, Cycle tangle) {
      plan_.graph.AddNode();
      for (Node to : old.successors(model)) {
        const bool enters_copy = copy_of[to] != kNoNode && tangle_of_[to] != tangle;
        plan_.graph.AddSuccessor(enters_copy ? copy_of[to] : to);
      }
    };
    for (Node node = 0; node < old.size(); ++node) add_node(node, tangle_of_[node]);
    for (Node node : copied) add_node(node, kNoCycle);
    steps_ -= std::ssize(copied);
  }

  Workspace& workspace_;
  Plan& plan_;
  int64_t& steps_;
  CycleNest cycles_;
  std::vector<Cycle> tangle_of_;
  std::vector<Node> seen_by_;  // The header for which the node was last reached.
  Graph inner_;
  CycleNest inner_cycles_;
};

}  // namespace

bool IsTangled(Workspace& workspace, const Plan& plan) {
  return !FindTangles(workspace, plan, CycleNest(plan.graph)).empty();
}

bool Untangle(Workspace& workspace, Plan& plan, int64_t room, int64_t& steps) {
  return Untangler(workspace, plan, steps).Run(std::min(room, kPinnedSize - 1));
}

}  // namespace cfgkit::jump_threading
