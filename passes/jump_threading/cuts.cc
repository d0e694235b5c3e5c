#include "passes/jump_threading/cuts.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace cfgkit::jump_threading {
namespace {

// After this many visits for each edge of the plan, the remaining transitions are cut unseen. From
// 64 to 1,024, as much of PostgreSQL is threaded for WebAssembly.
constexpr int64_t kVisitsForEachEdge = 256;
constexpr int64_t kVisitsInStep = 32;

class CutChooser {
 public:
  CutChooser(const Workspace& workspace, const Request& request, const Plan& plan)
      : body_(workspace.body()),
        plan_(plan),
        nodes_(plan.graph.size()),
        is_open_(plan.graph.edge_count(), true),
        branches_(request.branches.begin(), request.branches.end()) {
    std::sort(branches_.begin(), branches_.end());
    for (Node node = Plan::kAfter + 1; node < plan.graph.size(); ++node) {
      const Plan::Version& version = plan.versions[node];
      const bool is_dispatch = version.block == request.branches.front() && !version.only_edge;
      uint32_t edge = plan.graph.first_edge(node);
      for (Node to : plan.graph.successors(node)) {
        nodes_[to].starts_state |= IsBranch(node) && !IsBranch(to);
        nodes_[to].incoming.push_back({node, edge});
        is_open_[edge++] = !is_dispatch;
      }
    }
  }

  int64_t Run(std::span<const double> flows, absl::flat_hash_set<EdgeId>& cuts) {
    std::vector<Transition> transitions = FindTransitions(cuts);
    for (const Transition& each : transitions) is_open_[each.number] = false;
    std::stable_sort(transitions.begin(), transitions.end(),
                     [&](const Transition& left, const Transition& right) {
                       return flows[left.number] > flows[right.number];
                     });
    const int64_t most_visits = kVisitsForEachEdge * plan_.graph.edge_count();
    for (const Transition& each : transitions) {
      is_open_[each.number] = visits_ < most_visits / 2 && StatesInCycleOf(each) == 1;
    }
    for (const Transition& each : transitions) {
      if (is_open_[each.number] || cuts.contains(each.edge)) continue;
      is_open_[each.number] = visits_ < most_visits && StatesInCycleOf(each) <= 1;
      if (!is_open_[each.number]) cuts.insert(each.edge);
    }
    for (EdgeId entry : plan_.entries) cuts.insert(entry);
    return visits_ / kVisitsInStep;
  }

 private:
  // An edge of the plan on which the paths to one next state part from those to the others.
  struct Transition {
    Node from;
    Node to;
    uint32_t number;
    EdgeId edge;
  };
  struct NodeState {
    std::vector<std::pair<Node, uint32_t>> incoming;
    uint32_t mark = 0;
    bool starts_state = false;
  };

  bool IsBranch(Node node) const {
    return std::binary_search(branches_.begin(), branches_.end(), plan_.versions[node].block);
  }

  // A cut holds for every version of an edge, so only an edge will do whose versions all lead to
  // one version of a block that has several.
  std::vector<Transition> FindTransitions(const absl::flat_hash_set<EdgeId>& cuts) const {
    std::vector<Transition> transitions;
    absl::flat_hash_map<EdgeId, Node> targets;
    for (Node node = Plan::kAfter + 1; node < plan_.graph.size(); ++node) {
      const std::span<const EdgeId> edges = plan_.EdgesOf(body_, node);
      for (uint32_t position = 0; position < edges.size(); ++position) {
        const EdgeId edge = edges[position];
        const Node to = plan_.graph.successors(node)[position];
        Node& target = targets.emplace(edge, to).first->second;
        if (target != to) target = kNoNode;
        if (!plan_.versions[to].is_changed || cuts.contains(edge)) continue;
        transitions.push_back({node, to, plan_.graph.first_edge(node) + position, edge});
      }
    }
    std::erase_if(transitions, [&](const Transition& each) {
      return targets[each.edge] == kNoNode || !is_open_[each.number];
    });
    return transitions;
  }

  // How many states lie on the open paths from the transition's end back to its start.
  int64_t StatesInCycleOf(const Transition& transition) {
    const uint32_t reached = ++last_mark_;
    nodes_[transition.to].mark = reached;
    for (pending_.assign(1, transition.to); !pending_.empty();) {
      const Node node = pending_.back();
      pending_.pop_back();
      uint32_t edge = plan_.graph.first_edge(node);
      for (Node to : plan_.graph.successors(node)) {
        ++visits_;
        if (is_open_[edge++] && std::exchange(nodes_[to].mark, reached) != reached) {
          pending_.push_back(to);
        }
      }
    }
    if (nodes_[transition.from].mark != reached) return 0;
    int64_t states = 0;
    nodes_[transition.from].mark = 0;
    for (pending_.assign(1, transition.from); !pending_.empty();) {
      const Node node = pending_.back();
      pending_.pop_back();
      states += nodes_[node].starts_state ? 1 : 0;
      for (const auto& [from, edge] : nodes_[node].incoming) {
        ++visits_;
        if (!is_open_[edge] || nodes_[from].mark != reached) continue;
        nodes_[from].mark = 0;
        pending_.push_back(from);
      }
    }
    return states;
  }

  const Body& body_;
  const Plan& plan_;
  std::vector<NodeState> nodes_;
  std::vector<bool> is_open_;  // The edges that bypass the dispatch so far.
  std::vector<BlockId> branches_;
  std::vector<Node> pending_;
  uint32_t last_mark_ = 0;
  int64_t visits_ = 0;
};

}  // namespace

int64_t ChooseCuts(Workspace& workspace, const Request& request, const Plan& plan,
                   std::span<const double> flows, absl::flat_hash_set<EdgeId>& cuts) {
  return CutChooser(workspace, request, plan).Run(flows, cuts);
}

}  // namespace cfgkit::jump_threading
