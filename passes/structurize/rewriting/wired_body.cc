#include "passes/structurize/rewriting/wired_body.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

namespace cfgkit::rewriting {

void WiredBody::Start(const TreeInput& input, const Wiring& wiring, Editor& editor) {
  input_ = &input;
  wiring_ = &wiring;
  editor_ = &editor;
  blocks_.resize(size());
  nodes_.Grow(body().block_count() + size());
  no_inst_ = body().inst_count();
  homes_.Grow(no_inst_ + 1);
  homes_[InstId(no_inst_)] = size();
  const bool named = body().has_names();
  for (Node node = 0; node < size(); ++node) {
    if (IsNew(node)) {
      const std::string_view name = wiring.node(node).kind == WiringKind::kGuard ? "guard" : "flow";
      blocks_[node] = editor.AddBlock(named ? name : "");
    } else {
      blocks_[node] = input.block(wiring.node(node).block);
      for (InstId inst : body().insts(blocks_[node])) homes_[inst] = node;
    }
    nodes_[blocks_[node]] = node;
  }
  detours_.Assign(body().edge_count() + wiring.edge_count(), internal::kNoWire);
  edge_toward_.resize(input.graph().size());
  has_detours_.assign(size(), false);
  loses_edges_.assign(size(), false);
  for (Node node = 0; node < size(); ++node) {
    if (!IsNew(node)) continue;
    wiring.ForEachInEdge(node, [&](WireId id) {
      const Node from = wiring.edge(id).from;
      if (!IsNew(from) && !IsChained(from)) has_detours_[from] = true;
    });
  }
  for (Node node = 0; node < size(); ++node) {
    if (has_detours_[node]) FindDetours(node);
  }
  FindDominators();
}

void WiredBody::FindDetours(Node node) {
  const std::span<const Wire> edges = wiring_->out_edges(node);
  WireId id = wiring_->node(node).first_out;
  for (const Wire& edge : edges) {
    edge_toward_[edge.successor] = IsNew(edge.to) ? id : internal::kNoWire;
    ++id;
  }
  for (EdgeId edge : body().out_edges(block(node))) {
    const BlockId to = body().edge(edge).to;
    detours_[edge] = edge_toward_[input_->node(to)];
    if (detours_[edge] != internal::kNoWire) loses_edges_[nodes_[to]] = true;
  }
}

void WiredBody::Relink() {
  // By target, so that each block's phis are in the cache for all of its edges.
  for (Node node = 0; node < size(); ++node) {
    if (!loses_edges_[node]) continue;
    const BlockId to = block(node);
    for (size_t slot = body().in_edges(to).size(); slot-- > 0;) {
      const EdgeId edge = body().in_edges(to)[slot];
      if (Detour(edge) != internal::kNoWire) body().DetachEdge(edge);
    }
  }
  editor_->SetLocation({});
  selector_values_.clear();
  for (Node node = 0; node < size(); ++node) {
    const BlockId from = block(node);
    if (!IsNew(node)) {
      if (!has_detours_[node]) continue;
      for (size_t position = 0; position < body().out_edges(from).size(); ++position) {
        const EdgeId edge = body().out_edges(from)[position];
        if (Detour(edge) == internal::kNoWire) continue;
        body().AttachEdge(edge, block(wiring_->edge(Detour(edge)).to));  // It has no phis yet.
      }
      continue;
    }
    const std::span<const Wire> edges = wiring_->out_edges(node);
    editor_->InsertAtEnd(from);
    if (edges.size() > 2) {
      EndWithSwitch(node);
      continue;
    }
    if (edges.size() == 1) {
      editor_->Jump(block(edges[0].to));
    } else {
      editor_->Branch(editor_->Poison(kInt1Type), block(edges[0].to), block(edges[1].to));
    }
    for (uint32_t position = 0; position < edges.size(); ++position) {
      if (!IsNew(edges[position].to)) continue;
      detours_[body().out_edges(from)[position]] = wiring_->node(node).first_out + position;
    }
  }
}

void WiredBody::ListSelectorValues() {
  for (WireId id = 0; id < wiring_->edge_count(); ++id) {
    const Wire& edge = wiring_->edge(id);
    if (edge.set != internal::kNotSet) selector_values_.emplace_back(edge.set, edge.from);
  }
  std::ranges::sort(selector_values_);
  const auto repeats = std::ranges::unique(selector_values_, {}, &std::pair<uint32_t, Node>::first);
  selector_values_.erase(repeats.begin(), repeats.end());
}

ValueId WiredBody::SelectorConstant(uint32_t value) const {
  if (selector_values_.empty()) return editor_->Int32(value);
  const auto found =
      std::ranges::lower_bound(selector_values_, std::pair<uint32_t, Node>(value, 0));
  return editor_->Int32(static_cast<uint32_t>(found - selector_values_.begin()) + 1);
}

// The values of an arm's range that are only set further on never reach the guard.
void WiredBody::EndWithSwitch(Node guard) {
  if (selector_values_.empty()) ListSelectorValues();
  const std::span<const Wire> edges = wiring_->out_edges(guard);
  const WireId first = wiring_->node(guard).first_out;
  std::vector<SwitchCase> cases;
  std::vector<WireId> wires = {static_cast<WireId>(first + edges.size() - 1)};
  for (uint32_t arm = 0; arm + 1 < edges.size(); ++arm) {
    const SelectorRange range = edges[arm].values;
    for (auto each =
             std::ranges::lower_bound(selector_values_, std::pair<uint32_t, Node>(range.low, 0));
         each != selector_values_.end() && each->first <= range.high; ++each) {
      if (each->second >= guard && each->first != range.low) continue;
      cases.push_back({SelectorConstant(each->first), block(edges[arm].to)});
      wires.push_back(first + arm);
    }
  }
  editor_->Switch(editor_->Poison(kInt32Type), block(edges.back().to), cases);
  detours_.Grow(body().edge_count() + wiring_->edge_count(), internal::kNoWire);
  for (size_t position = 0; position < wires.size(); ++position) {
    if (!IsNew(wiring_->edge(wires[position]).to)) continue;
    detours_[body().out_edges(block(guard))[position]] = wires[position];
  }
}

// The wiring is reducible, so the edges that go back make no difference. The others ascend, which
// lets one sweep do in a third of the instructions what a DominatorTree would.
void WiredBody::FindDominators() {
  const Node count = size();
  dominators_.Reset(count, 0);
  for (Node node = 1; node < count; ++node) {
    Node parent = kNoNode;
    wiring_->ForEachInEdge(node, [&](WireId id) {
      const Node from = wiring_->edge(id).from;
      if (from < node) parent = parent == kNoNode ? from : dominators_.CommonAncestor(parent, from);
    });
    dominators_.AddLeaf(node, parent == kNoNode ? 0 : parent);
  }
  // Each node's place in its parent's run, and then in the whole.
  subtrees_.assign(count + 1, {});
  for (Node node = count; node-- > 1;) {
    Subtree& parent = subtrees_[dominators_.parent(node)];
    subtrees_[node].first = parent.size;
    parent.size += subtrees_[node].size;
  }
  for (Node node = 0; node < count; ++node) {
    Subtree& subtree = subtrees_[node];
    const Subtree& parent = subtrees_[dominators_.parent(node)];
    subtree.first += parent.first;
    subtree.nearest_original = IsNew(node) ? parent.nearest_original : node;
    const bool invokes =
        !IsNew(node) && body().opcode(body().terminator(block(node))) == Opcode::kInvoke;
    subtree.sure_size = invokes ? 1 : subtree.size;
  }
  subtrees_[count].sure_size = count;
}

// Whether an operand is an instruction cannot be predicted, so this does not ask.
bool WiredBody::SurelyReachAll(std::span<const InstId> users, Node node) const {
  const Body& body = editor_->body();
  const uint32_t index = subtrees_[node].first;
  for (InstId user : users) {
    for (ValueId value : body.operands(user)) {
      const Subtree& home = subtrees_[homes_[InstId(std::min(value.bits(), no_inst_))]];
      if (index - home.first >= home.sure_size) return false;
    }
  }
  return true;
}

Node WiredBody::FirstDominatorAfter(Node earlier, Node node) const {
  return dominators_.ClimbWhile(
      node, [&](Node each) { return subtrees_[each].nearest_original > earlier; });
}

// An invoke's result exists only on its first edge.
bool WiredBody::ReturnDominates(Node invoke, Node node) const {
  const Wire& returns = wiring_->out_edges(invoke).front();
  if (returns.goes_back()) return false;
  const WireId second = wiring_->edge(wiring_->node(returns.to).first_in).next_in;
  const bool is_only_way_in = second == internal::kNoWire || wiring_->edge(second).goes_back();
  return is_only_way_in && Dominates(returns.to, node);
}

}  // namespace cfgkit::rewriting
