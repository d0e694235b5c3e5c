// Decides what goes inside each loop besides its cycle, and where its continuing part starts.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_LOOP_SHAPES_H_
#define CFG_GRAPH_STRUCTURE_NESTING_LOOP_SHAPES_H_

#include <array>
#include <cstdint>

#include "cfg/graph/graph.h"
#include "cfg/graph/stack.h"
#include "cfg/graph/structure/nesting/reducible_view.h"
#include "cfg/graph/structure/options.h"

namespace cfgkit::nesting {

// A loop needs a selector if `break` must lead to more than one place. So an exit with one way in
// stays in its arm if all that it dominates leads to at most one place: that never adds a
// destination, and `if (c) { ...; break; }` and `if (c) return;` lose one. The exception is the
// main exit, which follows the loop when that costs nothing.
class LoopShapes {
 public:
  // Reuses its memory. Does nothing for a graph without loops.
  void Compute(const ReducibleView& graph, const TreeOptions& options,
               const Flattening& flattening);

  // For an item whose dominator is in a loop that the item is not in.
  bool StaysInside(Item exit) const { return items_[exit].stays_inside; }
  // Whether it could change anything if the block were convergent.
  bool HeedsConvergenceOf(Node block) const { return items_[block].is_past_exit; }
  // The first item of a loop's continuing part, or kNoItem.
  Item continuing(Item loop) const { return items_[loop].continuing; }

 private:
  static constexpr uint32_t kUnbounded = UINT32_MAX;
  // A place to go: its depth among the dominators in the upper half, and its block in the lower.
  using Destination = uint64_t;
  static constexpr Destination kNowhere = UINT64_MAX;

  struct Info {
    // Of all that the item dominates: its two shallowest destinations, which are the last that
    // enclosing items stop counting; its size; and whether any of it is convergent.
    std::array<Destination, 2> destinations = {kNowhere, kNowhere};
    uint32_t size = 1;
    bool convergent = false;
    // Whether an exit with one way in dominates it. The above are asked only of such exits.
    bool is_past_exit = false;
    bool stays_inside = false;
    uint32_t join_count = 0;  // Among what it dominates in its own loop, itself aside.

    // The least loop depth that an arm of the block, or of the loop's cycle, leads to; and the
    // same for only those arms that give `break` a destination.
    uint32_t exit_depth = kUnbounded;
    uint32_t break_depth = kUnbounded;

    // Of a loop.
    uint32_t break_count = 0;
    uint32_t last_exiting_rank = 0;  // Of its direct members other than its only latch.
    Item main_exit = kNoItem;
    Item continuing = kNoItem;
  };

  void SumUp(Item item);
  void VisitExit(Node block, const Arm& arm);
  bool MayNest(const Arm& exit) const;
  bool CanAlwaysBreak(Node block) const;
  void VisitLoop(Item loop);
  void ReportToLoop(Item item);
  void AddDestination(Item item, Destination destination);
  uint32_t DestinationCount(Item item) const;
  Item FindContinuing(Item loop) const;
  bool FreeTailExit(Item loop);

  const ReducibleView* graph_ = nullptr;
  const TreeOptions* options_ = nullptr;
  internal::Stack<Info> items_;
};

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_LOOP_SHAPES_H_
