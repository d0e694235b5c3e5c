// The blocks that threading one request would give.

#ifndef PASSES_JUMP_THREADING_PLAN_H_
#define PASSES_JUMP_THREADING_PLAN_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/values/known_value.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ssa_repair.h"

namespace cfgkit::jump_threading {

struct Plan {
  // The first nodes stand for the rest of the function, before and after the plan's blocks.
  static constexpr Node kBefore = 0;
  static constexpr Node kAfter = 1;

  // A block itself, or a copy of it.
  struct Version {
    BlockId block;
    EdgeId only_edge;  // If its branch is decided.
    bool is_copy = false;
    bool is_changed = false;  // Its block is decided or copied.
    bool has_facts = false;   // It is changed, and something is known on every path to it.
  };
  // A phi or load of a changed block that has one value in a version.
  struct Constant {
    Node version;
    InstId inst;
    internal::KnownValue value;
  };

  // The edges of the body to which the successors of a node run parallel.
  std::span<const EdgeId> EdgesOf(const Body& body, Node node) const {
    if (node <= kAfter) return std::span(entries).first(node == kBefore ? entries.size() : 0);
    const Version& version = versions[node];
    return version.only_edge ? std::span(&version.only_edge, 1) : body.out_edges(version.block);
  }

  std::vector<Version> versions;  // By node. A block itself comes before its copies.
  Graph graph;
  std::vector<EdgeId> entries;
  std::vector<Constant> constants;  // In order of version.
};

// Carries out plans that were made for the editor's body as it is. No block that one changes may be
// next to one that another changes. Leaves dead values and trivial phis behind.
absl::Status Apply(std::span<const Plan> plans, Editor& editor, SsaRepair& repair);

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_PLAN_H_
