#include "passes/structurize/function_tree.h"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cfg/graph/structure/structurizer.h"
#include "cfg/ir/body.h"
#include "cfg/ir/local_names.h"
#include "passes/structurize/convergence_tokens.h"
#include "passes/structurize/tree_input.h"

namespace cfgkit {

namespace {

// When a block's terminator takes the edge.
std::string Condition(const IrView& ir, const LocalNames& names, BlockId from,
                      const TreeEdge& edge) {
  const InstId terminator = ir.body().terminator(from);
  const auto spell = [&](ValueId value) -> std::string {
    if (value.is_inst()) return names[value.inst()].Spell("%");
    if (value.is_argument()) return names.argument(value.index()).Spell("%");
    const std::optional<uint64_t> number = ir.AsInteger(value);
    if (!number) return "constant";
    const uint32_t bits = ir.types()[ir.TypeOf(value)].bits;
    return bits > 1 && bits <= 64 ? absl::StrCat(SignExtend(*number, bits)) : absl::StrCat(*number);
  };
  switch (ir.body().opcode(terminator)) {
    case Opcode::kBr:
      return absl::StrCat(edge.is_first ? "" : "!", spell(ir.body().operand(terminator, 0)));
    case Opcode::kSwitch: {
      std::vector<std::string> values;
      for (ValueId value : edge.case_values) values.push_back(spell(value));
      if (edge.is_first) values.emplace_back("default");
      return absl::StrCat(spell(ir.body().operand(terminator, 0)), " is ",
                          absl::StrJoin(values, ", "));
    }
    case Opcode::kInvoke:
      return edge.is_first ? "it returns" : "it unwinds";
    default:
      return "it goes to " + names[edge.to].Spell("%");
  }
}

}  // namespace

FunctionTree::FunctionTree(const IrView& ir, const Capabilities& target, uint32_t clone_budget,
                           uint32_t max_depth)
    : ir_(ir) {
  rewriting::TreeInput blocks;
  blocks.Compute(ir.body());
  rewriting::CallTraitsCache calls(ir.body().inst_count());
  const bool has_tokens = blocks.MarkConvergent(ir, calls);
  if (clone_budget > 0) blocks.MarkCopyable(ir, /*exits_too=*/target.early_return);
  graph_ = blocks.graph();
  const FrequencyHints hints = blocks.Hints(ir);
  status_ = Structurizer().Run(graph_,
                               {.target = target,
                                .traits = blocks.traits(),
                                .clone_budget = clone_budget,
                                .max_depth = max_depth,
                                .hints = &hints},
                               tree_);
  if (status_.ok() && has_tokens &&
      rewriting::ConvergenceTokens(ir, blocks).MustSplit(/*may_exit=*/true)) {
    status_ = absl::UnimplementedError(
        "a block uses a loop's token and then an outer one, so it must be split first");
  }
}

void SplitAtOuterTokens(const Module& module, Body& body) {
  rewriting::TreeInput blocks;
  blocks.Compute(body);
  Editor editor(module, body);
  rewriting::ConvergenceTokens(editor.ir(), blocks).Split(editor, /*may_exit=*/true);
}

std::vector<TreeEdge> FunctionTree::EdgesOf(Node node) const {
  const Body& body = ir_.body();
  const InstId terminator = body.terminator(block(node));
  const std::span<const EdgeId> out = body.out_edges(block(node));
  std::vector<TreeEdge> edges;
  absl::flat_hash_map<BlockId, size_t> index_of;
  for (size_t position = 0; position < out.size(); ++position) {
    const BlockId to = body.edge(out[position]).to;
    const auto [entry, is_new] = index_of.emplace(to, edges.size());
    if (is_new) {
      edges.push_back({.to = to, .is_first = position == 0});
      for (InstId phi : body.phis(to)) {
        edges.back().copies.push_back({phi, body.phi_input(phi, out[position])});
      }
    }
    if (position > 0 && body.opcode(terminator) == Opcode::kSwitch) {
      edges[entry->second].case_values.push_back(body.operand(terminator, position));
    }
  }
  return edges;
}

std::string FunctionTree::ToText(TreeSyntax syntax) const {
  const LocalNames names(ir_.module(), ir_.body());
  absl::flat_hash_map<std::pair<Node, BlockId>, std::string> conditions;
  for (Node node = 0; node < graph_.size(); ++node) {
    if (graph_.successors(node).size() < 2) continue;
    for (const TreeEdge& edge : EdgesOf(node))
      conditions[{node, edge.to}] = Condition(ir_, names, block(node), edge);
  }
  return TreeToText(tree_, {.syntax = syntax,
                            .block_name = [&](Node node) { return names[block(node)].Spell("%"); },
                            .condition =
                                [&](Node from, Node to) {
                                  return conditions[{from, block(to)}];
                                }});
}

}  // namespace cfgkit
