// The second step from graph to tree: where each block and loop goes.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_PLACEMENT_H_
#define CFG_GRAPH_STRUCTURE_NESTING_PLACEMENT_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/graph/stack.h"
#include "cfg/graph/structure/nesting/loop_shapes.h"
#include "cfg/graph/structure/nesting/reducible_view.h"
#include "cfg/graph/structure/options.h"

namespace cfgkit::nesting {

// Numbers the places that a jump can lead to, in the order of the code: each item, the end of each
// loop's body, and the end of the function. These are the values that selectors hold.
using Position = uint32_t;

// Nests as in Ramsey, "Beyond Relooper": an item with one way in goes in the arm that leads to it,
// and any other follows its dominator. An exit follows the outermost loop that it leaves, unless
// LoopShapes keeps it inside.
class Placement {
 public:
  // Reuses its memory.
  void Compute(const ReducibleView& graph, const TreeOptions& options,
               const Flattening& flattening);
  // Gives the items their positions. Follows Compute, at most once.
  void Number(const ReducibleView& graph);

  bool IsInArm(const Arm& arm) const { return !arm.repeats && items_[arm.item].role == Role::kArm; }
  // The item that `item` follows or lies in.
  Item parent(Item item) const { return items_[item].parent; }
  // The innermost loop that the item lies in, if only on its way out; or the root.
  Item loop(Item item) const { return items_[item].loop; }
  bool IsContinuing(Item item) const { return items_[item].role == Role::kContinuing; }
  // The lists of what follows an item, and of the top of a loop's body, are linked by `next`.
  Item first_follower(Item item) const { return items_[item].first_follower; }
  Item first_in_body(Item loop) const { return items_[loop].first_in_body; }
  Item next(Item item) const { return items_[item].next; }
  Item continuing(Item loop) const { return shapes_.continuing(loop); }
  // Only for a graph with loops.
  const LoopShapes& shapes() const { return shapes_; }
  // Whether the item is the first of the exits that go last. Every jump must meet there.
  bool IsPinned(Item item) const { return item == first_exit_; }

  Position position(Item item) const { return items_[item].position; }
  // The end of a loop's body. All its entries lie between `position(loop)` and there.
  Position latch_position(Item loop) const { return position(loop) + items_[loop].inner_size + 1; }
  Position exit_position() const { return static_cast<Position>(at_position_.size() - 1); }
  // A loop for both its positions, and the root for the exit.
  Item item_at(Position position) const { return at_position_[position]; }

 private:
  enum class Role : uint8_t { kArm, kFollower, kBody, kContinuing };

  struct Info {
    Role role = Role::kFollower;
    Item parent = kNoItem;
    Item loop = kNoItem;
    Item first_follower = kNoItem;
    Item first_in_body = kNoItem;
    Item next = kNoItem;
    // What an exit dominates stays with it, so nothing here is hoisted out of this many loops.
    uint32_t kept_depth = 0;
    // How many positions its arms or body take, and how many its followers take.
    uint32_t inner_size = 0;
    uint32_t followers_size = 0;
    Position position = 0;
    Position next_inner_position = 0;
    Position next_follower_position = 0;
  };

  void ChooseParent(const ReducibleView& graph, Item item, bool exits_last);
  void Link(Item item);
  uint32_t Size(const ReducibleView& graph, Item item) const;

  LoopShapes shapes_;
  internal::Stack<Info> items_;
  internal::Stack<Item> at_position_;
  std::span<const Item> order_;  // The view's, or else the next.
  std::vector<Item> exits_last_order_;
  Item first_exit_ = kNoItem;
};

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_PLACEMENT_H_
