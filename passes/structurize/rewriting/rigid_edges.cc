#include "passes/structurize/rewriting/rigid_edges.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "cfg/analysis/convergence.h"
#include "cfg/ir/ssa_repair.h"
#include "cfg/support/status_macros.h"
#include "passes/utils/loop_hints.h"

namespace cfgkit::rewriting {
namespace {

// Replaces each of the branches by a jump to one new indirectbr that has all their targets.
absl::Status FunnelIndirectBranches(Editor& editor, std::span<const BlockId> branches) {
  Body& body = editor.body();
  // The new paths may close loops, whose iterations would decide which lanes meet.
  const auto is_convergent = [&](BlockId block) { return HasConvergentCall(editor.ir(), block); };
  if (std::ranges::any_of(body.blocks(), is_convergent)) {
    return absl::FailedPreconditionError(
        "it has a convergent call, and indirectbr edges to one block cannot be split");
  }
  const internal::LoopHints hints(body);
  SsaRepair repair;
  repair.Start(editor);
  const BlockId funnel = editor.AddBlock(body.has_names() ? "indirect" : "");
  const TypeId address_type = editor.ir().TypeOf(body.operand(body.terminator(branches[0]), 0));
  const VariableId address = repair.AddVariable(address_type);
  std::vector<Destination> targets;
  IdMap<BlockId, bool> is_target(body.block_count());
  IdMap<InstId, VariableId> variables(body.inst_count());
  for (BlockId branch : branches) {
    const ValueId operand = body.operand(body.terminator(branch), 0);
    if (editor.ir().TypeOf(operand) != address_type) {
      return absl::FailedPreconditionError("its indirectbr instructions differ in address type");
    }
    repair.Write(address, branch, operand);
    for (EdgeId edge : body.out_edges(branch)) {
      const BlockId to = body.edge(edge).to;
      if (!is_target[to]) targets.emplace_back(to);
      is_target[to] = true;
      for (InstId phi : body.phis(to)) {
        if (!variables[phi]) variables[phi] = repair.AddVariable(body.inst(phi).type, {}, phi);
        repair.Write(variables[phi], branch, body.phi_input(phi, edge));
      }
    }
    editor.EraseTerminator(branch);
    editor.Jump(funnel);
  }
  editor.InsertAtEnd(funnel);
  const ValueId chosen = repair.Read(address, funnel);
  editor.Terminate(body.AddInst({.opcode = Opcode::kIndirectBr}, {&chosen, 1}), targets);
  for (EdgeId edge : body.out_edges(funnel)) {
    for (InstId phi : body.phis(body.edge(edge).to)) {
      editor.SetPhiInput(phi, edge, repair.Read(variables[phi], edge));
    }
  }
  hints.DropMisplaced(body);
  CFGKIT_RETURN_IF_ERROR(repair.Run());
  editor.Finish();
  return absl::OkStatus();
}

// The targets of the rigid edges that the wiring leads to a new node.
std::vector<bool> FindDetouredTargets(const internal::Wiring& wiring, const Body& body,
                                      const TreeInput& input) {
  std::vector<bool> detoured(input.graph().size());
  for (Node node = 0; node < wiring.size(); ++node) {
    if (wiring.node(node).kind != internal::WiringKind::kOriginal) continue;
    const Opcode opcode = body.opcode(body.terminator(input.block(wiring.node(node).block)));
    if (opcode != Opcode::kInvoke && opcode != Opcode::kIndirectBr) continue;
    for (const internal::Wire& edge :
         wiring.out_edges(node).subspan(opcode == Opcode::kInvoke ? 1 : 0)) {
      if (wiring.node(edge.to).kind != internal::WiringKind::kOriginal)
        detoured[edge.successor] = true;
    }
  }
  return detoured;
}

// Starts each arm that led to `to` with the block that the graph now has on the way there.
Tree WithEdgeBlocks(const Tree& tree, const Graph& graph, Node first_added) {
  absl::flat_hash_map<std::pair<Node, Node>, Node> on_edge;
  for (Node from = 0; from < first_added; ++from) {
    for (Node added : graph.successors(from)) {
      if (added >= first_added) on_edge[{from, graph.successors(added).front()}] = added;
    }
  }
  Tree result;
  std::vector<TreeIndex> moved_to(tree.size());
  const auto enter = [&](TreeIndex index) {
    TreeNode node = tree[index];
    if (node.label != kNoTreeIndex) node.label = moved_to[node.label];
    const auto added = node.op == TreeOp::kArm ? on_edge.find({tree[node.parent].block, node.block})
                                               : on_edge.end();
    if (added != on_edge.end()) node.block = added->second;
    moved_to[index] = result.Open(node);
    if (added != on_edge.end()) result.Add({.op = TreeOp::kBlock, .block = node.block});
  };
  tree.Walk(enter, [&](TreeIndex) { result.Close(); });
  return result;
}

}  // namespace

absl::StatusOr<bool> UniteIndirectBranches(Editor& editor) {
  const Body& body = editor.body();
  std::vector<BlockId> branches;
  IdMap<BlockId, BlockId> source_of(body.block_count());
  bool changed = false;
  bool shared = false;
  for (BlockId block : body.blocks()) {
    if (body.opcode(body.terminator(block)) != Opcode::kIndirectBr) continue;
    const std::span<const EdgeId> edges = body.out_edges(block);
    if (edges.empty()) continue;
    const auto is_like_first = [&](EdgeId edge) {
      return body.edge(edge).to == body.edge(edges[0]).to;
    };
    if (std::ranges::all_of(edges, is_like_first)) {
      editor.KeepOnlyEdge(edges[0]);
      changed = true;
      continue;
    }
    branches.push_back(block);
    for (EdgeId edge : edges) {
      const BlockId other = std::exchange(source_of[body.edge(edge).to], block);
      shared |= other && other != block;
    }
  }
  if (shared) CFGKIT_RETURN_IF_ERROR(FunnelIndirectBranches(editor, branches));
  return changed || shared;
}

absl::StatusOr<bool> SplitRigidEdges(const internal::Wiring& wiring, Editor& editor,
                                     TreeInput& input, Tree& tree) {
  const Body& body = editor.body();
  const Node first_added = input.graph().size();
  const std::vector<bool> detoured = FindDetouredTargets(wiring, body, input);
  for (Node target = 0; target < first_added; ++target) {
    if (!detoured[target]) continue;
    // Splitting one of a block's rigid edges splits them all.
    const EdgeId edge = *std::ranges::find_if(body.in_edges(input.block(target)), [&](EdgeId id) {
      const BlockId from = body.edge(id).from;
      const Opcode opcode = body.opcode(body.terminator(from));
      return opcode == Opcode::kIndirectBr ||
             (opcode == Opcode::kInvoke && id != body.out_edges(from).front());
    });
    if (!editor.CanSplitEdge(edge)) {
      return absl::FailedPreconditionError("a landing pad that yields a token cannot be split");
    }
    editor.SplitEdge(edge);
  }
  if (body.blocks().size() == first_added) return false;
  input.Update(body);
  tree = WithEdgeBlocks(tree, input.graph(), first_added);
  return true;
}

}  // namespace cfgkit::rewriting
