#include "passes/structurize/carriers.h"

#include <algorithm>
#include <cstddef>
#include <span>

#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::structurize {
namespace {

using structure::kNotSet;

bool IsPoison(const IrView& ir, ValueId value) {
  return value.is_constant() && ir.constant(value).kind() == ConstantKind::kPoison;
}

SelectorRange Exactly(uint32_t value) { return {value, value}; }

}  // namespace

void Carriers::Load(BlockFlow& flow, const IdMap<InstId, Sharing>& sharing) {
  flow_ = &flow;
  classes_.clear();
  carriers_.clear();
  passengers_.clear();
  parcels_.clear();
  parcels_.reserve(size_t{4} * flow.flow().edge_count());  // Growing costs as much as filling.
  seats_.assign(flow.size(), {});
  cargo_.assign(flow.flow().edge_count(), {});
  for (Node node = 0; node < flow.size(); ++node) {
    if (!flow.IsNew(node)) SeatPassengers(node, sharing);
  }
}

void Carriers::SeatPassengers(Node node, const IdMap<InstId, Sharing>& sharing) {
  const Body& body = flow_->body();
  const BlockId block = flow_->block(node);
  if (body.opcode(body.insts(block).front()) != Opcode::kPhi) return;
  new_predecessors_.clear();
  flow_->flow().ForEachInEdge(node, [&](FlowEdgeId id) {
    const Node from = flow_->flow().edge(id).from;
    if (flow_->IsNew(from)) new_predecessors_.push_back(from);
  });
  if (new_predecessors_.empty()) return;
  routed_edges_.clear();
  for (EdgeId edge : body.in_edges(block)) {
    if (flow_->Detour(edge) != structure::kNoFlowEdge) routed_edges_.push_back(edge);
  }

  seats_[node].begin = static_cast<uint32_t>(passengers_.size());
  for (InstId phi : body.phis(block)) {
    if (const ValueId value = OnlyInput(phi)) {
      passengers_.push_back({phi, kNoCarrier, value});
    } else {
      const Sharing with = phi.index() < sharing.size() ? sharing[phi] : Sharing::kDivergent;
      passengers_.push_back({phi, TakeCarrier(body.inst(phi).type, with, node), {}});
    }
  }
  seats_[node].end = static_cast<uint32_t>(passengers_.size());
  for (EdgeId edge : routed_edges_) LoadEdge(edge, node);
}

// The value that the phi gets on all its routed edges, if that needs no carrying.
ValueId Carriers::OnlyInput(InstId phi) const {
  const Body& body = flow_->body();
  const ValueId value = body.phi_input(phi, routed_edges_.front());
  const auto agrees = [&](EdgeId edge) { return SameValue(body.phi_input(phi, edge), value); };
  const auto is_reached = [&](Node node) { return flow_->Reaches(value, node); };
  const bool is_at_hand = std::ranges::all_of(routed_edges_, agrees) &&
                          std::ranges::all_of(new_predecessors_, is_reached);
  return is_at_hand ? value : ValueId();
}

Carriers::CarrierId Carriers::TakeCarrier(TypeId type, Sharing sharing, Node node) {
  const auto fresh = static_cast<CarrierId>(carriers_.size());
  if (sharing == Sharing::kNone) {
    carriers_.push_back({.type = type});
    return fresh;
  }
  auto found = std::ranges::find_if(
      classes_, [&](const Class& each) { return each.type == type && each.sharing == sharing; });
  if (found == classes_.end()) found = classes_.insert(found, {.type = type, .sharing = sharing});
  CarrierId& next = found->user == node ? carriers_[found->taken].next_of_class : found->first;
  if (next == kNoCarrier) next = fresh;
  found->user = node;
  found->taken = next;
  if (next == fresh) carriers_.push_back({.type = type});
  return found->taken;
}

void Carriers::LoadEdge(EdgeId edge, Node destination) {
  const FlowEdgeId id = flow_->Detour(edge);
  if (cargo_[id].end != 0) return;  // Another edge between the same two blocks has done it.
  const uint32_t set = flow_->flow().edge(id).set;
  const SelectorRange wanted = set == kNotSet ? SelectorRange{0, kNotSet} : Exactly(set);
  cargo_[id].begin = static_cast<uint32_t>(parcels_.size());
  for (const Passenger& passenger : PassengersOf(destination)) {
    const ValueId value = flow_->body().phi_input(passenger.phi, edge);
    if (passenger.carrier == kNoCarrier || IsPoison(flow_->editor().ir(), value)) continue;
    parcels_.push_back({passenger.carrier, value, wanted});
  }
  cargo_[id].end = static_cast<uint32_t>(parcels_.size());
}

// A new node passes on those of its parcels that the selector may still want. `visit` gets copies,
// and may add parcels.
template <typename Visit>
void Carriers::ForEachParcelOn(FlowEdgeId id, Visit visit) const {
  const FlowEdge& edge = flow_->flow().edge(id);
  if (!flow_->IsNew(edge.from)) {
    for (uint32_t i = cargo_[id].begin; i < cargo_[id].end; ++i) visit(Parcel(parcels_[i]));
    return;
  }
  for (uint32_t i = seats_[edge.from].begin; i < seats_[edge.from].end; ++i) {
    Parcel parcel = parcels_[i];
    parcel.wanted.low = std::max(parcel.wanted.low, edge.values.low);
    parcel.wanted.high = std::min(parcel.wanted.high, edge.values.high);
    if (parcel.wanted.low > parcel.wanted.high) continue;
    if (edge.set != kNotSet) parcel.wanted = Exactly(edge.set);
    visit(parcel);
  }
}

void Carriers::Deliver() {
  if (passengers_.empty()) return;
  for (Node node = 0; node < flow_->size(); ++node) {
    if (!flow_->IsNew(node)) continue;
    Gather(node);
    for (EdgeId edge : flow_->body().out_edges(flow_->block(node))) {
      const Node to = flow_->node(flow_->body().edge(edge).to);
      if (!flow_->IsNew(to)) Unload(node, edge, to);
    }
  }
  // Only now is the cargo of the edges that go back known.
  for (Node node = 0; node < flow_->size(); ++node) {
    if (flow_->IsNew(node) && seats_[node].begin != seats_[node].end) FillPhis(node);
  }
}

// Unites the cargo of the incoming edges. A carrier gets a phi unless one value will do.
void Carriers::Gather(Node node) {
  const Flow& flow = flow_->flow();
  const auto begin = static_cast<uint32_t>(parcels_.size());
  flow.ForEachInEdge(node, [&](FlowEdgeId id) {
    ForEachParcelOn(id, [&](const Parcel& parcel) { Merge(node, parcel); });
  });
  if (const Node repeated = flow.node(node).repeated_block; repeated != kNoNode) {
    for (const Passenger& passenger : PassengersOf(flow_->NodeOfOriginal(repeated))) {
      if (passenger.carrier == kNoCarrier) continue;
      Merge(node, {passenger.carrier, {}, Exactly(flow.node(node).repeated_value)});
    }
  }
  seats_[node] = {begin, static_cast<uint32_t>(parcels_.size())};

  Body& body = flow_->body();
  phis_.clear();
  for (Parcel& parcel : std::span(parcels_).subspan(begin)) {
    if (parcel.value && flow_->Reaches(parcel.value, node)) continue;
    const TypeId type = carriers_[parcel.carrier].type;
    inputs_.assign(body.in_edges(flow_->block(node)).size(), flow_->editor().Poison(type));
    phis_.push_back(body.AddInst({.opcode = Opcode::kPhi, .type = type}, inputs_));
    flow_->SetHome(phis_.back(), node);
    if (body.has_names()) body.SetName(phis_.back(), "carried");
    parcel.value = phis_.back();
  }
  if (!phis_.empty()) flow_->editor().Prepend(flow_->block(node), phis_);
}

// Leaves the node's parcel without a value if two disagree.
void Carriers::Merge(Node node, const Parcel& parcel) {
  Carrier& carrier = carriers_[parcel.carrier];
  if (carrier.seen_at != node) {
    carrier.seen_at = node;
    carrier.parcel = static_cast<uint32_t>(parcels_.size());
    parcels_.push_back(parcel);
    return;
  }
  Parcel& merged = parcels_[carrier.parcel];
  if (!SameValue(merged.value, parcel.value)) merged.value = {};
  merged.wanted.low = std::min(merged.wanted.low, parcel.wanted.low);
  merged.wanted.high = std::max(merged.wanted.high, parcel.wanted.high);
}

// An input for which nothing arrives stays poison.
void Carriers::Unload(Node node, EdgeId edge, Node destination) {
  for (const Passenger& passenger : PassengersOf(destination)) {
    if (passenger.carrier == kNoCarrier) {
      flow_->editor().SetPhiInput(passenger.phi, edge, passenger.value);
    } else if (const Carrier& carrier = carriers_[passenger.carrier]; carrier.seen_at == node) {
      flow_->editor().SetPhiInput(passenger.phi, edge, parcels_[carrier.parcel].value);
    }
  }
}

void Carriers::FillPhis(Node node) {
  for (uint32_t i = seats_[node].begin; i < seats_[node].end; ++i) {
    const InstId phi = parcels_[i].value.inst();
    Carrier& carrier = carriers_[parcels_[i].carrier];
    carrier.seen_at = phi && flow_->home(phi) == node ? node : kNoNode;
    carrier.parcel = i;
  }
  Body& body = flow_->body();
  for (EdgeId edge : body.in_edges(flow_->block(node))) {
    ForEachParcelOn(flow_->Detour(edge), [&](const Parcel& parcel) {
      const Carrier& carrier = carriers_[parcel.carrier];
      if (carrier.seen_at != node) return;
      flow_->editor().SetPhiInput(parcels_[carrier.parcel].value.inst(), edge, parcel.value);
    });
  }
}

bool Carriers::SameValue(ValueId left, ValueId right) const {
  return left == right ||
         (left.is_constant() && right.is_constant() && flow_->editor().ir().SameValue(left, right));
}

}  // namespace cfgkit::structurize
