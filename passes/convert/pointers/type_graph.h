// Types whose pointees are still to be chosen.

#ifndef PASSES_CONVERT_POINTERS_TYPE_GRAPH_H_
#define PASSES_CONVERT_POINTERS_TYPE_GRAPH_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/ids.h"
#include "cfg/ir/types.h"

namespace cfgkit::convert::pointers {

using Node = Id<struct TypeNodeTag>;

// The *plain* form of a type, in which every pointer is an `i8*`. An identified struct has no other
// node, and its fields are open.
constexpr Node Plain(TypeId type) { return Node(type.index()); }

// How many first members lie between an aggregate and what a pointer to it may stand for.
inline constexpr int kMostFirstMembers = 8;

// A node has a *shape*, which is a type of the module before its conversion, and a node for each
// part of that. A pointer is *open* until it gets a pointee, which it then keeps. Open pointers may
// be joined, so that they get the same one. Pointees may form cycles.
class TypeGraph {
 public:
  // Types that are added to the table later have no nodes.
  explicit TypeGraph(const TypeTable& shapes);

  void Reserve(size_t more) { entries_.reserve(entries_.size() + more); }

  uint32_t size() const { return static_cast<uint32_t>(entries_.size()); }
  TypeId shape(Node node) const { return at(node).shape; }
  const Type& type(Node node) const { return shapes_[shape(node)]; }
  bool is_plain(Node node) const { return node.index() < plain_count_; }
  bool is_pointer(Node node) const { return at(node).kind >= Kind::kChosen; }
  // A pointer whose pointee follows from its definition, as that of an alloca does.
  bool is_fixed(Node node) const { return at(node).kind == Kind::kFixed; }
  // Whether it has a pointer outside of identified structs.
  bool has_pointers(Node node) const { return at(node).kind != Kind::kClosed; }

  // A type with open pointers. Vectors, huge types and the aggregates of signatures stay plain.
  Node Fresh(TypeId shape);
  // The same for a value. No cast converts an aggregate, so those stay plain too.
  Node FreshValue(TypeId shape) { return is_pointer(Plain(shape)) ? Fresh(shape) : Plain(shape); }
  // A fixed pointer, or a vector of such.
  Node PointerTo(TypeId shape, Node pointee);
  Node Compose(TypeId shape, std::span<const Node> parts);

  // The parts of a type are its element or result, if it has one, and then its members.
  uint32_t part_count(Node node) const;
  Node part(Node node, uint32_t position) const;
  // `node` if it has the wanted shape, or else its first member's, and so on. None if there is
  // none.
  Node FirstMemberLike(Node node, TypeId wanted) const;

  // The pointer that stands for all that are joined with this one.
  Node Find(Node pointer) {
    while (at(pointer).parent != pointer) {
      pointer = at(pointer).parent = at(at(pointer).parent).parent;
    }
    return pointer;
  }
  // None while it is open.
  Node PointeeOf(Node pointer) { return Node(at(Find(pointer)).link); }
  // A pointer that is not open may change only while none has copied its pointee.
  void SetPointee(Node pointer, Node pointee) { at(Find(pointer)).link = pointee.index(); }
  // If one of two pointers is open, it follows the other from now on.
  void Join(Node left, Node right);
  // Makes each open pointer among its parts an `i8*`.
  void MakePlain(Node node);

  // Makes the type of every node in `types`, which is empty. A pointer that is open, is part of its
  // own pointee or has a huge one becomes an `i8*`.
  IdMap<Node, TypeId> Build(TypeTable& types, bool opaque_pointers);

 private:
  class Builder;

  enum class Kind : uint8_t { kClosed, kComposite, kChosen, kFixed };
  static constexpr uint32_t kNoLink = Node().index();

  struct Entry {
    Node parent;
    TypeId shape;
    uint32_t link;  // A pointer's pointee, or where the parts start unless they are plain.
    Kind kind;
  };

  Entry& at(Node node) { return entries_[node.index()]; }
  const Entry& at(Node node) const { return entries_[node.index()]; }
  Node Add(TypeId shape, Kind kind, uint32_t link) {
    entries_.push_back({Node(size()), shape, link, kind});
    return entries_.back().parent;
  }
  uint32_t AddFreshParts(TypeId shape);

  const TypeTable& shapes_;
  uint32_t plain_count_;
  IdMap<TypeId, uint32_t> weights_;  // The nodes that a fresh one takes, roughly.
  std::vector<Entry> entries_;
  std::vector<Node> parts_;
};

}  // namespace cfgkit::convert::pointers

#endif  // PASSES_CONVERT_POINTERS_TYPE_GRAPH_H_
