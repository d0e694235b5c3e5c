// Takes the inputs of phis through the new blocks that now lie on their edges.

#ifndef PASSES_STRUCTURIZE_REWRITING_CARRIERS_H_
#define PASSES_STRUCTURIZE_REWRITING_CARRIERS_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/tree.h"
#include "cfg/ir/ids.h"
#include "passes/structurize/rewriting/phi_variables.h"
#include "passes/structurize/rewriting/stack_slots.h"
#include "passes/structurize/rewriting/wired_body.h"

namespace cfgkit::rewriting {

// Which other phis a phi may share its carrier with, besides being of one type.
enum class Sharing : uint8_t {
  kDivergent,
  kUniform,
  kUniformApart,  // Its lanes may meet others on the way, so it shares with none if it can help it.
  kNone,          // It is not plain data.
};

// Control is heading for just one block at a time, so the phis of a class, in all blocks, share a
// few *carriers*: variables that are assigned as an original block is left. That keeps the number
// of phi inputs linear. The phis of one variable get the same one where they can. A carrier lives
// only where the selector lets control pass on its way to a phi that reads it.
//
//   a -> x: p = phi [1, a]         a, b -> guard: c = phi [1, a], [2, b]
//   b -> y: q = phi [2, b]    =>   guard -> x: p = phi [c, guard];  guard -> y: q = phi [c, guard]
//
// Many values that pass many guards would still need a quadratic number of phis. Then all the
// uniform ones share too; and if that is not enough, all but a few go through stack slots.
class Carriers {
 public:
  // Notes what the phis receive, while the body has its old edges. `sharing` may lack entries, or
  // be empty; those phis are kDivergent. `slots` may be null.
  void CollectInputs(WiredBody& wired, const IdMap<InstId, Sharing>& sharing, StackSlots* slots);
  // Makes the carriers' phis and sets the inputs of the original ones, once the body has its new
  // edges.
  void PlacePhis();

 private:
  using CarrierId = uint32_t;
  static constexpr CarrierId kNoCarrier = UINT32_MAX;

  struct Run {
    uint32_t begin = 0;
    uint32_t end = 0;
  };
  struct Class {
    TypeId type;
    Sharing sharing;
    CarrierId first = kNoCarrier;
    Node user = kNoNode;  // The node that looked for a free carrier last, and where that ended.
    CarrierId taken = kNoCarrier;
  };
  struct Carrier {
    TypeId type;
    Sharing sharing;
    CarrierId next_of_class = kNoCarrier;
    Node user = kNoNode;  // The last original node that took it.
    // The new node in hand, if that has a definition for it, and which one.
    Node seen_at = kNoNode;
    uint32_t definition = 0;
  };
  // A phi of a block to which a new one leads. Without a carrier or slot, it always gets `value`.
  struct RoutedPhi {
    InstId phi;
    CarrierId carrier;
    ValueId value;
    InstId slot = {};
  };
  enum class Thrift : uint8_t { kNone, kShareUniform, kUseSlots };
  // What a carrier holds at one place, and for which values of the selector that matters.
  struct Definition {
    CarrierId carrier;
    ValueId value;
    SelectorRange wanted;
  };

  void AssignAllCarriers(const IdMap<InstId, Sharing>& sharing);
  bool IsTooCostly();
  void AssignCarriers(Node node, const IdMap<InstId, Sharing>& sharing);
  CarrierId FreeFavourite(InstId phi, Sharing sharing, Node node) const;
  bool MayUseSlot(InstId phi) const;
  ValueId OnlyInput(InstId phi) const;
  CarrierId TakeCarrier(TypeId type, Sharing sharing, Node node);
  void DefineOnEdge(EdgeId edge, Node destination);
  void Unite(Node node);
  void Gather(Node node);
  template <typename Visit>
  void ForEachDefinitionOn(WireId id, Visit visit) const;
  void Merge(Node node, const Definition& definition);
  void FeedRoutedPhis(Node node, EdgeId edge, Node destination);
  void FillPhis(Node node);
  bool SameValue(ValueId left, ValueId right) const;

  std::span<const RoutedPhi> RoutedPhisOf(Node node) const {
    return {routed_phis_.data() + at_node_[node].begin, routed_phis_.data() + at_node_[node].end};
  }

  WiredBody* wired_ = nullptr;
  StackSlots* slots_ = nullptr;
  Thrift thrift_ = Thrift::kNone;
  PhiVariables variables_;
  std::vector<CarrierId> favourites_;  // For each variable, the first carrier that it got.
  std::vector<Node> destinations_;
  std::vector<std::pair<uint32_t, Sharing>> without_carriers_;
  std::vector<Class> classes_;
  std::vector<Carrier> carriers_;
  std::vector<RoutedPhi> routed_phis_;
  std::vector<Definition> definitions_;
  // For an original node, its routed phis; for a new one, the definitions as it begins.
  std::vector<Run> at_node_;
  std::vector<Run>
      on_edge_;  // For each wiring edge from an original node to a new one, its definitions.
  // Of the original node in hand: its edges that take a detour, and the nodes by which they end.
  std::vector<EdgeId> routed_edges_;
  std::vector<Node> new_predecessors_;
  std::vector<ValueId> inputs_;
  std::vector<InstId> phis_;
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_CARRIERS_H_
