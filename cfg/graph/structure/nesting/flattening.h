// How far a tree departs from the nesting that the graph suggests, to be less deep.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_FLATTENING_H_
#define CFG_GRAPH_STRUCTURE_NESTING_FLATTENING_H_

#include <cstdint>

#include "cfg/graph/structure/options.h"

namespace cfgkit::nesting {

// An item that would lie deeper than `levels` is *cut*: it goes to the top level of its loop, or of
// the function, and so does each later join that it leads to.
//
//   if (a) A else { if (b) B else C } Z    =>    { if (a) { A; break }  if (b) B else C } Z
struct Flattening {
  enum class Kind : uint8_t {
    kNone,
    // No exit stays in its loop. Only loops and arms count as levels, so scopes and guards may
    // take the tree past them.
    kLoose,
    // There is also no scope, no guard in another's else arm, and none round a loop: jumps that
    // pass a loop enter it, and leave at once. The levels are then a true bound.
    kStrict,
  };

  Kind kind = Kind::kNone;
  uint32_t levels = kAnyDepth;

  bool is_strict() const { return kind == Kind::kStrict; }
};

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_FLATTENING_H_
