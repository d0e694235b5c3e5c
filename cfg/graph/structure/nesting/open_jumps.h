// The jumps whose source is in the tree but whose destination is not yet.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_OPEN_JUMPS_H_
#define CFG_GRAPH_STRUCTURE_NESTING_OPEN_JUMPS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cfg/graph/stack.h"
#include "cfg/graph/structure/nesting/destinations.h"
#include "cfg/graph/structure/nesting/placement.h"

namespace cfgkit::nesting {

// Jumps are numbered in the order of the code, so those of a construct are a range.
using JumpId = uint32_t;

// A jump starts as a *tail* jump: nothing has been placed after it, and it may yet fall through.
// Once something has been, it is *skipping*, and will be a `break`. The Take functions close jumps
// and append them to `taken`. Every operation takes amortised constant time for each jump.
class OpenJumps {
 public:
  struct Jump {
    Destinations to;
    uint32_t slot;  // In the draft.
    Position next_stop;
    bool skipping = false;
    bool closed = false;
    JumpId next_waiting = kNone;
    JumpId next_skipping = kNone;
  };

  void Reset(uint32_t position_count, size_t expected_jumps) {
    jumps_.clear();
    jumps_.reserve(expected_jumps);
    open_.clear();
    tails_.clear();
    stops_.assign(position_count, {});
    open_count_ = 0;
  }

  const Jump& operator[](JumpId id) const { return jumps_[id]; }
  JumpId next_id() const { return static_cast<JumpId>(jumps_.size()); }
  uint32_t open_count() const { return open_count_; }

  // `next_stop` is the first item on the way that the jump must not pass.
  void Open(uint32_t slot, const Destinations& to, Position next_stop) {
    const JumpId id = next_id();
    jumps_.push_back({.to = to, .slot = slot, .next_stop = next_stop});
    Stop& stop = stops_[next_stop];
    (stop.first_waiting == kNone ? stop.first_waiting : jumps_[stop.last_waiting].next_waiting) =
        id;
    stop.last_waiting = id;
    open_.push_back(id);
    tails_.push_back(id);
    ++open_count_;
  }

  // The earliest open jump that stops at `position`, or kNone.
  JumpId FirstWaiting(Position position) {
    JumpId& first = stops_[position].first_waiting;
    while (first != kNone && jumps_[first].closed) first = jumps_[first].next_waiting;
    return first;
  }

  // The earliest skipping jump since `first` that stops at `position`, or kNone. Afterwards only
  // that one is remembered for this purpose, which keeps nested queries cheap.
  JumpId FirstSkipping(Position position, JumpId first) {
    JumpId earliest = kNone;
    JumpId& list = stops_[position].last_skipping;
    for (; list != kNone && list >= first; list = jumps_[list].next_skipping) {
      if (!jumps_[list].closed) earliest = std::min(earliest, list);
    }
    if (earliest != kNone) Skip(earliest);
    return earliest;
  }

  // Of the tail jumps since `first`, takes those that `take` accepts and makes the rest skip.
  template <typename Predicate>
  void TakeTails(JumpId first, Predicate take, std::vector<JumpId>& taken) {
    for (; !tails_.empty() && tails_.back() >= first; tails_.pop_back()) {
      const JumpId id = tails_.back();
      if (jumps_[id].closed) continue;
      if (take(jumps_[id])) {
        Take(id, taken);
      } else {
        Skip(id);
      }
    }
  }

  // Takes the skipping jumps since `first` that stop at `position`.
  void TakeSkipping(Position position, JumpId first, std::vector<JumpId>& taken) {
    JumpId& list = stops_[position].last_skipping;
    for (; list != kNone && list >= first; list = jumps_[list].next_skipping) Take(list, taken);
  }

  // Takes the latest first.
  void TakeAll(JumpId first, std::vector<JumpId>& taken) {
    for (; !open_.empty() && open_.back() >= first; open_.pop_back()) Take(open_.back(), taken);
  }

 private:
  struct Stop {
    JumpId first_waiting = kNone;
    JumpId last_waiting = kNone;
    JumpId last_skipping = kNone;
  };

  void Skip(JumpId id) {
    Jump& jump = jumps_[id];
    jump.skipping = true;
    jump.next_skipping = stops_[jump.next_stop].last_skipping;
    stops_[jump.next_stop].last_skipping = id;
  }

  void Take(JumpId id, std::vector<JumpId>& taken) {
    if (jumps_[id].closed) return;
    jumps_[id].closed = true;
    --open_count_;
    taken.push_back(id);
  }

  internal::Stack<Jump> jumps_;
  internal::Stack<Stop> stops_;
  // Stacks in ascending order, which may still hold closed jumps.
  internal::Stack<JumpId> open_;
  internal::Stack<JumpId> tails_;
  uint32_t open_count_ = 0;
};

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_OPEN_JUMPS_H_
