#include "passes/structurize/rewriting/carriers.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/phi_rules.h"

namespace cfgkit::rewriting {
namespace {

using internal::kNotSet;

// The budget for phi inputs: so many for each edge and each value that is sent on its way, and so
// many more. No function of PostgreSQL, libclc or GoogleTest reaches it, for any target:
// PostgreSQL's worst takes 4% of it for `simt`.
constexpr size_t kInputsForEachPart = 16;
constexpr size_t kFreeInputs = 20'000;
// Past the budget, so many of a block's phis keep their carriers. For `simt`, a clean-up ladder of
// 1,000 steps gains 5,000 instructions with 0, 9,000 with 4 and 21,000 with 16; but with 0 every
// small join of the function would go through memory too.
constexpr size_t kPhisWithoutSlots = 4;

bool IsPoison(const IrView& ir, ValueId value) {
  return value.is_constant() && ir.constant(value).kind() == ConstantKind::kPoison;
}

// A constant division may trap, so it may be an input only on the edges that had it.
bool MayTrap(const IrView& ir, ValueId value) {
  constexpr size_t kMostParts = 64;
  if (!value.is_constant() || !ir.constant(value).has_operands()) return false;
  if (ir.module().dialect().version > InfoOf(Opcode::kUDiv).last_as_constant) return false;
  std::vector<ValueId> parts = {value};
  for (size_t next = 0; next < parts.size() && next < kMostParts; ++next) {
    const ConstantView part = ir.constant(parts[next]);
    if (part.kind() == ConstantKind::kExpression &&
        HasAny(InfoOf(part.expression().opcode).effects, Effects::kTraps)) {
      return true;
    }
    std::ranges::copy_if(part.operands(), std::back_inserter(parts), &ValueId::is_constant);
  }
  return parts.size() > kMostParts;
}

SelectorRange Exactly(uint32_t value) { return {value, value}; }

}  // namespace

void Carriers::CollectInputs(WiredBody& wired, const IdMap<InstId, Sharing>& sharing,
                             StackSlots* slots) {
  wired_ = &wired;
  slots_ = slots;
  thrift_ = Thrift::kNone;
  destinations_.clear();
  const Body& body = wired.body();
  for (Node node = 0; node < wired.size(); ++node) {
    if (!wired.IsNew(node) && body.opcode(body.insts(wired.block(node)).front()) == Opcode::kPhi)
      destinations_.push_back(node);
  }
  variables_.Compute(wired, destinations_);
  // The block with the most phis keeps the most variables apart.
  const auto phi_count = [&](Node node) { return body.phis(wired.block(node)).size(); };
  if (!destinations_.empty()) {
    const auto largest = std::ranges::max_element(destinations_, {}, phi_count);
    std::rotate(destinations_.begin(), largest, largest + 1);
  }
  AssignAllCarriers(sharing);
  for (const Thrift thrift : {Thrift::kShareUniform, Thrift::kUseSlots}) {
    if (thrift == Thrift::kShareUniform ? sharing.size() == 0 : slots == nullptr) continue;
    if (!IsTooCostly()) return;
    thrift_ = thrift;
    AssignAllCarriers(sharing);
  }
}

void Carriers::AssignAllCarriers(const IdMap<InstId, Sharing>& sharing) {
  classes_.clear();
  carriers_.clear();
  routed_phis_.clear();
  definitions_.clear();
  at_node_.assign(wired_->size(), {});
  on_edge_.assign(wired_->wiring().edge_count(), {});
  favourites_.assign(variables_.size(), kNoCarrier);
  for (Node node : destinations_) AssignCarriers(node, sharing);
}

// Counts the inputs that the carriers' phis would have at most.
bool Carriers::IsTooCostly() {
  if (carriers_.size() <= kInputsForEachPart) return false;
  const size_t on_edges = definitions_.size();
  const size_t budget =
      kFreeInputs + kInputsForEachPart * (on_edges + wired_->wiring().edge_count());
  size_t inputs = 0;
  for (Node node = 0; node < wired_->size() && inputs <= budget; ++node) {
    if (!wired_->IsNew(node)) continue;
    Unite(node);
    wired_->wiring().ForEachInEdge(
        node, [&](WireId) { inputs += at_node_[node].end - at_node_[node].begin; });
  }
  definitions_.resize(on_edges);
  for (Carrier& carrier : carriers_) carrier.seen_at = kNoNode;
  for (Node node = 0; node < wired_->size(); ++node) {
    if (wired_->IsNew(node)) at_node_[node] = {};
  }
  return inputs > budget;
}

void Carriers::AssignCarriers(Node node, const IdMap<InstId, Sharing>& sharing) {
  const Body& body = wired_->body();
  const BlockId block = wired_->block(node);
  without_carriers_.clear();
  new_predecessors_.clear();
  wired_->wiring().ForEachInEdge(node, [&](WireId id) {
    const Node from = wired_->wiring().edge(id).from;
    if (wired_->IsNew(from)) new_predecessors_.push_back(from);
  });
  if (new_predecessors_.empty()) return;
  routed_edges_.clear();
  for (EdgeId edge : body.in_edges(block)) {
    if (wired_->Detour(edge) != internal::kNoWire) routed_edges_.push_back(edge);
  }

  const PhiRules rules(wired_->editor().module());
  at_node_[node].begin = static_cast<uint32_t>(routed_phis_.size());
  for (InstId phi : body.phis(block)) {
    const TypeId type = body.inst(phi).type;
    const bool is_plain = rules.Of(type) == PhiFitness::kPlain;
    Sharing with = phi.index() < sharing.size() ? sharing[phi] : Sharing::kDivergent;
    if (with == Sharing::kUniformApart)
      with = thrift_ == Thrift::kNone ? Sharing::kNone : Sharing::kUniform;
    if (!is_plain) with = Sharing::kNone;
    const bool is_spare = thrift_ == Thrift::kUseSlots && is_plain &&
                          routed_phis_.size() - at_node_[node].begin >= kPhisWithoutSlots;
    const CarrierId favourite = is_spare ? kNoCarrier : FreeFavourite(phi, with, node);
    // Even an old value that is at hand takes its variable's carrier, or it would need a register
    // of its own all the way.
    if (const ValueId value = OnlyInput(phi);
        value && !(value.is_inst() && favourite != kNoCarrier)) {
      routed_phis_.push_back({phi, kNoCarrier, value});
    } else if (is_spare && MayUseSlot(phi)) {
      routed_phis_.push_back({phi, kNoCarrier, {}, slots_->Add(type)});
    } else {
      if (favourite == kNoCarrier) {
        without_carriers_.emplace_back(routed_phis_.size(), with);
      } else {
        carriers_[favourite].user = node;
      }
      routed_phis_.push_back({phi, favourite, {}});
    }
  }
  for (const auto& [index, with] : without_carriers_) {
    RoutedPhi& routed = routed_phis_[index];
    routed.carrier = TakeCarrier(body.inst(routed.phi).type, with, node);
    CarrierId& favourite = favourites_[variables_.of(routed.phi)];
    if (favourite == kNoCarrier) favourite = routed.carrier;
  }
  at_node_[node].end = static_cast<uint32_t>(routed_phis_.size());
  for (EdgeId edge : routed_edges_) DefineOnEdge(edge, node);
}

// The carrier of the phi's variable, if that has one which suits it and is free at `node`.
Carriers::CarrierId Carriers::FreeFavourite(InstId phi, Sharing sharing, Node node) const {
  const CarrierId id = favourites_[variables_.of(phi)];
  if (id == kNoCarrier || sharing == Sharing::kNone) return kNoCarrier;
  const Carrier& carrier = carriers_[id];
  const bool suits = carrier.sharing == sharing && carrier.type == wired_->body().inst(phi).type;
  return suits && carrier.user != node ? id : kNoCarrier;
}

// The store goes before the terminator of each block that an input comes from.
bool Carriers::MayUseSlot(InstId phi) const {
  const Body& body = wired_->body();
  return std::ranges::none_of(routed_edges_, [&](EdgeId edge) {
    const ValueId value = body.phi_input(phi, edge);
    return value == body.terminator(body.edge(edge).from) || MayTrap(wired_->editor().ir(), value);
  });
}

// The value that the phi gets on all its routed edges, if that needs no carrying.
ValueId Carriers::OnlyInput(InstId phi) const {
  const Body& body = wired_->body();
  const ValueId value = body.phi_input(phi, routed_edges_.front());
  const auto agrees = [&](EdgeId edge) { return SameValue(body.phi_input(phi, edge), value); };
  const auto is_reached = [&](Node node) { return wired_->Reaches(value, node); };
  const bool is_at_hand = std::ranges::all_of(routed_edges_, agrees) &&
                          std::ranges::all_of(new_predecessors_, is_reached);
  return is_at_hand ? value : ValueId();
}

Carriers::CarrierId Carriers::TakeCarrier(TypeId type, Sharing sharing, Node node) {
  const auto fresh = static_cast<CarrierId>(carriers_.size());
  if (sharing == Sharing::kNone) {
    carriers_.push_back({.type = type, .sharing = sharing});
    return fresh;
  }
  auto found = std::ranges::find_if(
      classes_, [&](const Class& each) { return each.type == type && each.sharing == sharing; });
  if (found == classes_.end()) found = classes_.insert(found, {.type = type, .sharing = sharing});
  CarrierId* next = found->user == node ? &carriers_[found->taken].next_of_class : &found->first;
  while (*next != kNoCarrier && carriers_[*next].user == node)
    next = &carriers_[*next].next_of_class;
  if (*next == kNoCarrier) *next = fresh;
  found->user = node;
  found->taken = *next;
  if (found->taken == fresh) carriers_.push_back({.type = type, .sharing = sharing});
  carriers_[found->taken].user = node;
  return found->taken;
}

void Carriers::DefineOnEdge(EdgeId edge, Node destination) {
  const WireId id = wired_->Detour(edge);
  if (on_edge_[id].end != 0) return;  // Another edge between the same two blocks has done it.
  const uint32_t set = wired_->wiring().edge(id).set;
  const SelectorRange wanted = set == kNotSet ? SelectorRange{0, kNotSet} : Exactly(set);
  on_edge_[id].begin = static_cast<uint32_t>(definitions_.size());
  for (const RoutedPhi& routed : RoutedPhisOf(destination)) {
    const ValueId value = wired_->body().phi_input(routed.phi, edge);
    if (routed.value || IsPoison(wired_->editor().ir(), value)) continue;
    if (routed.slot) {
      wired_->editor().InsertBeforeTerminator(wired_->body().edge(edge).from);
      wired_->editor().Insert(slots_->Store(routed.slot, value));
    } else {
      definitions_.push_back({routed.carrier, value, wanted});
    }
  }
  on_edge_[id].end = static_cast<uint32_t>(definitions_.size());
}

// A new node passes on those of its definitions that the selector may still want. `visit` gets
// copies, and may add definitions.
template <typename Visit>
void Carriers::ForEachDefinitionOn(WireId id, Visit visit) const {
  const Wire& edge = wired_->wiring().edge(id);
  if (!wired_->IsNew(edge.from)) {
    for (uint32_t i = on_edge_[id].begin; i < on_edge_[id].end; ++i)
      visit(Definition(definitions_[i]));
    return;
  }
  for (uint32_t i = at_node_[edge.from].begin; i < at_node_[edge.from].end; ++i) {
    Definition definition = definitions_[i];
    definition.wanted.low = std::max(definition.wanted.low, edge.values.low);
    definition.wanted.high = std::min(definition.wanted.high, edge.values.high);
    if (definition.wanted.low > definition.wanted.high) continue;
    if (edge.set != kNotSet) definition.wanted = Exactly(edge.set);
    visit(definition);
  }
}

void Carriers::PlacePhis() {
  if (routed_phis_.empty()) return;
  for (Node node = 0; node < wired_->size(); ++node) {
    if (!wired_->IsNew(node)) continue;
    Gather(node);
    for (size_t position = 0; position < wired_->body().out_edges(wired_->block(node)).size();
         ++position) {
      const EdgeId edge = wired_->body().out_edges(wired_->block(node))[position];
      const Node to = wired_->node(wired_->body().edge(edge).to);
      if (!wired_->IsNew(to)) FeedRoutedPhis(node, edge, to);
    }
  }
  // Only now are the definitions on the edges that go back known.
  for (Node node = 0; node < wired_->size(); ++node) {
    if (wired_->IsNew(node) && at_node_[node].begin != at_node_[node].end) FillPhis(node);
  }
}

// Unites the definitions on the incoming edges.
void Carriers::Unite(Node node) {
  const Wiring& wiring = wired_->wiring();
  const auto begin = static_cast<uint32_t>(definitions_.size());
  wiring.ForEachInEdge(node, [&](WireId id) {
    ForEachDefinitionOn(id, [&](const Definition& definition) { Merge(node, definition); });
  });
  if (const Node repeated = wiring.node(node).repeated_block; repeated != kNoNode) {
    for (const RoutedPhi& routed : RoutedPhisOf(wired_->NodeOfOriginal(repeated))) {
      if (routed.carrier == kNoCarrier) continue;
      Merge(node, {routed.carrier, {}, Exactly(wiring.node(node).repeated_value)});
    }
  }
  at_node_[node] = {begin, static_cast<uint32_t>(definitions_.size())};
}

// A carrier gets a phi unless one value will do.
void Carriers::Gather(Node node) {
  Unite(node);
  Body& body = wired_->body();
  phis_.clear();
  for (Definition& definition : std::span(definitions_).subspan(at_node_[node].begin)) {
    if (definition.value && wired_->Reaches(definition.value, node) &&
        !MayTrap(wired_->editor().ir(), definition.value))
      continue;
    const TypeId type = carriers_[definition.carrier].type;
    inputs_.assign(body.in_edges(wired_->block(node)).size(), wired_->editor().Poison(type));
    phis_.push_back(body.AddInst({.opcode = Opcode::kPhi, .type = type}, inputs_));
    wired_->SetHome(phis_.back(), node);
    if (body.has_names()) body.SetName(phis_.back(), "carried");
    definition.value = phis_.back();
  }
  if (!phis_.empty()) wired_->editor().Prepend(wired_->block(node), phis_);
}

// Leaves the node's definition without a value if two disagree.
void Carriers::Merge(Node node, const Definition& definition) {
  Carrier& carrier = carriers_[definition.carrier];
  if (carrier.seen_at != node) {
    carrier.seen_at = node;
    carrier.definition = static_cast<uint32_t>(definitions_.size());
    definitions_.push_back(definition);
    return;
  }
  Definition& merged = definitions_[carrier.definition];
  if (!SameValue(merged.value, definition.value)) merged.value = {};
  merged.wanted.low = std::min(merged.wanted.low, definition.wanted.low);
  merged.wanted.high = std::max(merged.wanted.high, definition.wanted.high);
}

// An input for which nothing arrives stays poison.
void Carriers::FeedRoutedPhis(Node node, EdgeId edge, Node destination) {
  for (const RoutedPhi& routed : RoutedPhisOf(destination)) {
    if (routed.slot) {
      Editor& editor = wired_->editor();
      editor.InsertBeforeTerminator(wired_->block(node));
      editor.SetPhiInput(
          routed.phi, edge,
          editor.Insert(slots_->Load(routed.slot, editor.body().inst(routed.phi).type)));
    } else if (routed.carrier == kNoCarrier) {
      wired_->editor().SetPhiInput(routed.phi, edge, routed.value);
    } else if (const Carrier& carrier = carriers_[routed.carrier]; carrier.seen_at == node) {
      wired_->editor().SetPhiInput(routed.phi, edge, definitions_[carrier.definition].value);
    }
  }
}

void Carriers::FillPhis(Node node) {
  for (uint32_t i = at_node_[node].begin; i < at_node_[node].end; ++i) {
    const InstId phi = definitions_[i].value.inst();
    Carrier& carrier = carriers_[definitions_[i].carrier];
    carrier.seen_at = phi && wired_->home(phi) == node ? node : kNoNode;
    carrier.definition = i;
  }
  Body& body = wired_->body();
  for (EdgeId edge : body.in_edges(wired_->block(node))) {
    ForEachDefinitionOn(wired_->Detour(edge), [&](const Definition& definition) {
      const Carrier& carrier = carriers_[definition.carrier];
      if (carrier.seen_at != node) return;
      wired_->editor().SetPhiInput(definitions_[carrier.definition].value.inst(), edge,
                                   definition.value);
    });
  }
}

bool Carriers::SameValue(ValueId left, ValueId right) const {
  return left == right || (left.is_constant() && right.is_constant() &&
                           wired_->editor().ir().SameValue(left, right));
}

}  // namespace cfgkit::rewriting
