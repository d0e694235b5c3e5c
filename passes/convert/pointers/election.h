// Chooses pointees from evidence that may disagree. Any choice gives a right program, since casts
// make up for it; a good one needs few.

#ifndef PASSES_CONVERT_POINTERS_ELECTION_H_
#define PASSES_CONVERT_POINTERS_ELECTION_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cfg/ir/ids.h"
#include "passes/convert/pointers/type_graph.h"

namespace cfgkit::convert::pointers {

// A pointer that is indexed as an aggregate, or called, points to that. Then, in a fixed number of
// rounds, the neighbours of each open pointer vote for its pointee. Where many vote and none has a
// majority, as for the result of an allocator, it is an `i8*`.
class Election {
 public:
  explicit Election(TypeGraph& graph) : graph_(graph) {}

  // For that many of each kind of evidence.
  void Reserve(size_t count) {
    accesses_.reserve(count);
    flows_.reserve(count);
  }

  // What the pointer points to is used as a `pointee`. The pointer may be none.
  void AddAccess(Node pointer, Node pointee);
  // One pointer is assigned to, or compared with, the other. Either may be none, or no pointer.
  void AddFlow(Node from, Node to);

  void Run();

 private:
  struct Pair {
    Node pointer;
    Node other;
  };
  // Boyer and Moore's majority vote, among the shapes of pointees.
  struct Tally {
    Node leader;
    int32_t lead = 0;
  };

  void TakeAggregateAccesses();
  void Canvass(bool accesses_vote);
  void Count();
  // `pointee` is used as `other`, so the pointers that they hold should agree.
  void Overlay(Node pointee, Node other);
  void MatchParts(Node left, Node right);
  Node Decayed(Node pointer, Node pointee) const;

  TypeGraph& graph_;
  std::vector<Pair> accesses_;
  std::vector<Pair> flows_;
  std::vector<Pair> votes_;
  IdMap<Node, Tally> tallies_;
  size_t spare_matches_ = 0;  // Keeps the work linear.
};

}  // namespace cfgkit::convert::pointers

#endif  // PASSES_CONVERT_POINTERS_ELECTION_H_
