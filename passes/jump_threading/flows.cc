#include "passes/jump_threading/flows.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

namespace cfgkit::jump_threading {
namespace {

// The first knows nothing of what comes round a loop. In PostgreSQL, 1 threads 46 machines, 2
// thread 59, and 8 thread 61.
constexpr int kSharingSweeps = 2;

class FlowSharer {
 public:
  FlowSharer(Workspace& workspace, const Plan& plan, Flows& flows)
      : workspace_(workspace),
        plan_(plan),
        flows_(flows),
        inflows_(plan.graph.size()),
        claims_(flows.claims) {
    flows.nodes.assign(plan.graph.size(), 0);
    flows.edges.assign(plan.graph.edge_count(), 0);
    claims_.Grow(workspace.body().edge_count());
  }

  void Run() {
    std::vector<uint64_t> order;  // The position of the block, and then the node.
    for (Node node = Plan::kAfter + 1; node < plan_.graph.size(); ++node) {
      const uint64_t position = workspace_.cycles().position(plan_.versions[node].block.index());
      order.push_back(position << 32 | node);
    }
    std::sort(order.begin(), order.end());
    std::vector<Node> versions;
    for (int sweep = 0; sweep < kSharingSweeps; ++sweep) {
      Share({&Plan::kBefore, 1});
      for (size_t i = 0; i < order.size(); ++i) {
        versions.push_back(static_cast<Node>(order[i]));
        if (i + 1 < order.size() && order[i + 1] >> 32 == order[i] >> 32) continue;
        Share(versions);
        versions.clear();
      }
    }
  }

 private:
  double ClaimOf(Node node, EdgeId edge) {
    const double share = plan_.versions[node].only_edge ? 1 : workspace_.ProbabilityOf(edge);
    return std::max(flows_.nodes[node] * share, Frequencies::kLeast);
  }

  void SumClaims(std::span<const Node> versions) {
    const Body& body = workspace_.body();
    for (EdgeId edge : body.out_edges(plan_.versions[versions.front()].block)) claims_[edge] = 0;
    for (Node node : versions) {
      for (EdgeId edge : plan_.EdgesOf(body, node)) claims_[edge] += ClaimOf(node, edge);
    }
  }

  // For all the versions of one block.
  void Share(std::span<const Node> versions) {
    const Body& body = workspace_.body();
    const bool is_shared = versions.size() > 1;
    for (Node node : versions) flows_.nodes[node] = std::exchange(inflows_[node], 0);
    if (is_shared) SumClaims(versions);
    for (Node node : versions) {
      const std::span<const EdgeId> edges = plan_.EdgesOf(body, node);
      for (size_t position = 0; position < edges.size(); ++position) {
        const EdgeId edge = edges[position];
        double flow = workspace_.FrequencyOf(edge);
        if (is_shared) flow *= ClaimOf(node, edge) / claims_[edge];
        flows_.edges[plan_.graph.first_edge(node) + position] = flow;
        inflows_[plan_.graph.successors(node)[position]] += flow;
      }
    }
  }

  Workspace& workspace_;
  const Plan& plan_;
  Flows& flows_;
  std::vector<double> inflows_;  // Since each node was last visited.
  IdMap<EdgeId, double>& claims_;
};

}  // namespace

void ShareFrequencies(Workspace& workspace, const Plan& plan, Flows& flows) {
  FlowSharer(workspace, plan, flows).Run();
}

}  // namespace cfgkit::jump_threading
