// A tree under construction: linked, so that code can be wrapped and moved after it is placed.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_DRAFT_H_
#define CFG_GRAPH_STRUCTURE_NESTING_DRAFT_H_

#include <cstddef>
#include <cstdint>

#include "cfg/graph/graph.h"
#include "cfg/graph/stack.h"
#include "cfg/graph/structure/nesting/destinations.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit::nesting {

using DraftId = uint32_t;

// How control leaves a slot.
enum class Leave : uint8_t { kFall, kBreak, kContinue, kReturn };

// As TreeNode, except that a kSet node is a *slot*, where a jump starts. It assigns the selector
// only if it has a web, and then leaves as `leave` says.
struct DraftNode {
  TreeOp op;
  Leave leave = Leave::kFall;
  Node block = kNoNode;
  // For a loop: its continuing part, which is not among its children. For a switch that `break`
  // can name: itself.
  DraftId label = kNone;
  Web web = kNone;
  SelectorRange values = {};
  DraftId first_child = kNone;
  DraftId next = kNone;
};

// The end of a list of children.
struct Cursor {
  DraftId parent;
  DraftId last = kNone;
};

class Draft {
 public:
  // Empties the draft, and returns the start of the function's body.
  Cursor Reset(size_t expected_size) {
    nodes_.clear();
    nodes_.reserve(expected_size);
    return {.parent = Add({.op = TreeOp::kScope})};
  }

  DraftNode& operator[](DraftId id) { return nodes_[id]; }

  // Adds a node that is in no list. This and the next are inlined so that the node is written in
  // place: copying one that was just built field by field stalls the processor.
  [[gnu::always_inline]] DraftId Add(DraftNode node) {
    nodes_.push_back(node);
    return static_cast<DraftId>(nodes_.size() - 1);
  }

  [[gnu::always_inline]] DraftId Append(Cursor& cursor, DraftNode node) {
    const DraftId id = Add(node);
    Link(cursor) = id;
    return cursor.last = id;
  }

  // Puts all that was appended to `cursor` after `before` (kNone: ever) in a new scope.
  DraftId WrapInScope(Cursor& cursor, DraftId before) {
    cursor.last = before;
    return Append(cursor, {.op = TreeOp::kScope, .first_child = Link(cursor)});
  }

  // Moves the whole of the non-empty list `from` to the end of `to`.
  void Move(const Cursor& from, Cursor& to) {
    Link(to) = nodes_[from.parent].first_child;
    nodes_[from.parent].first_child = kNone;
    to.last = from.last;
  }

  // Writes the draft as a tree, tidied to read like a program: jumps and scopes that change nothing
  // are dropped, and `if (c) { ...; return; } else { B }` becomes `if (c) { ...; return; } B`.
  void Finish(DestinationPool& webs, Tree& tree);

 private:
  class Finisher;

  // The jumps that falling off the end of a list is the same as.
  struct Fall {
    DraftId breaks = kNone;
    DraftId continues = kNone;
  };
  // A list that is still to be written, and whether a tree node ends with it.
  struct Rest {
    DraftId next;
    Fall fall;
    bool closes;
    DraftId hoisted_arm = kNone;  // Among arms: the one whose body goes after the branch.
  };
  struct Summary {
    uint32_t size = 1;
    bool may_fall = false;
    bool may_continue = false;
    TreeIndex written = kNoTreeIndex;
  };

  DraftId& Link(const Cursor& cursor) {
    return cursor.last == kNone ? nodes_[cursor.parent].first_child : nodes_[cursor.last].next;
  }

  internal::Stack<DraftNode> nodes_;
  internal::Stack<Summary> summaries_;
  internal::Stack<Rest> rests_;
};

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_DRAFT_H_
