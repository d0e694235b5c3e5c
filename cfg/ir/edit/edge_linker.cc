#include "cfg/ir/edit/edge_linker.h"

#include <algorithm>
#include <utility>

namespace cfgkit {
namespace {

constexpr uint32_t kNoSlot = UINT32_MAX;

}  // namespace

InstId EdgeLinker::Link(Body& body) {
  GatherIncomingEdges(body);
  if (phis_.empty()) return {};
  order_is_fixed_.assign(body.block_count(), false);
  first_slot_.assign(body.block_count(), kNoSlot);
  for (const Phi& phi : phis_) {
    const std::span<const BlockId> sources =
        std::span(sources_).subspan(phi.first_source, body.operands(phi.inst).size());
    if (!LinkPhi(body, phi, sources)) return phi.inst;
  }
  return {};
}

void EdgeLinker::GatherIncomingEdges(Body& body) {
  const std::span<Edge> edges(body.edges_.begin(), body.edge_count());
  if (edges.empty()) return;
  std::vector<uint32_t>& starts = first_slot_;  // At first, the counts.
  starts.assign(body.block_count(), 0);
  for (Edge& edge : edges) edge.slot = starts[edge.to.index()]++;
  uint32_t start = body.edge_lists_.size();
  body.edge_lists_.Extend(edges.size());
  uint32_t* count = starts.data();
  for (Body::Block& block : body.blocks_) {
    block.in = {start, *count};
    start += std::exchange(*count++, uint32_t{start});
  }
  EdgeId* const lists = body.edge_lists_.begin();
  uint32_t index = 0;
  for (const Edge& edge : edges) lists[starts[edge.to.index()] + edge.slot] = EdgeId(index++);
}

// The first phi of a block settles the order of its edges, and later ones nearly always agree.
bool EdgeLinker::LinkPhi(Body& body, const Phi& phi, std::span<const BlockId> sources) {
  const std::span<EdgeId> incoming = body.at(phi.block).in.In(body.edge_lists_);
  const bool order_is_fixed = order_is_fixed_[phi.block.index()];
  order_is_fixed_[phi.block.index()] = true;
  if (std::ranges::equal(incoming, sources, {}, [&](EdgeId id) { return body.edge(id).from; })) {
    return true;
  }
  if (incoming.size() != sources.size() || !MatchEdges(body, phi.block, sources)) return false;
  if (!order_is_fixed) {
    for (uint32_t slot = 0; slot < incoming.size(); ++slot) {
      incoming[slot] = matched_[slot];
      body.edges_[matched_[slot].index()].slot = slot;
    }
    return true;
  }
  const std::span<ValueId> operands = body.mutable_operands(phi.inst);
  inputs_.assign(operands.begin(), operands.end());
  for (size_t i = 0; i < inputs_.size(); ++i) operands[body.edge(matched_[i]).slot] = inputs_[i];
  const uint32_t start = body.edge_lists_.Append(matched_);
  body.mutable_extras().written_orders.Push(
      {phi.inst, {start, static_cast<uint32_t>(matched_.size())}});
  return true;
}

bool EdgeLinker::MatchEdges(const Body& body, BlockId block, std::span<const BlockId> sources) {
  const std::span<const EdgeId> incoming = body.in_edges(block);
  next_slot_.resize(incoming.size());
  for (auto slot = static_cast<uint32_t>(incoming.size()); slot-- > 0;) {
    uint32_t& first = first_slot_[body.edge(incoming[slot]).from.index()];
    next_slot_[slot] = first;
    first = slot;
  }
  // A full match uses up every chain, which leaves `first_slot_` ready for the next phi.
  matched_.clear();
  for (BlockId source : sources) {
    uint32_t& first = first_slot_[source.index()];
    if (first == kNoSlot) return false;
    matched_.push_back(incoming[first]);
    first = next_slot_[first];
  }
  return true;
}

}  // namespace cfgkit
