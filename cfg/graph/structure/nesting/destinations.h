// Sets of the positions that jumps lead to, and the selectors that tell them apart.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_DESTINATIONS_H_
#define CFG_GRAPH_STRUCTURE_NESTING_DESTINATIONS_H_

#include <cstdint>
#include <vector>

#include "cfg/graph/structure/nesting/placement.h"

namespace cfgkit::nesting {

inline constexpr uint32_t kNone = UINT32_MAX;

// A group of `set`s and the tests that they reach, which must all use one selector.
using Web = uint32_t;

// Where control may be heading at one point in the code. Never empty.
struct Destinations {
  Position nearest;
  Position farthest;
  Web web = kNone;             // Unless kNone, its selector holds the destination.
  uint32_t heap = kNone;       // Unless there is just one destination.
  float frequency = 0;         // Of all its jumps, where the builder is arranging guards.
  uint32_t guards_passed = 0;  // The most that any of them has.

  static Destinations Only(Position position, float frequency = 0) {
    return {.nearest = position, .farthest = position, .frequency = frequency};
  }
  bool single() const { return nearest == farthest; }
};

// Owns the storage of Destinations, which each operation consumes.
class DestinationPool {
 public:
  void Clear();

  // Both sets must be of one web, which the result keeps.
  Destinations Merge(const Destinations& a, const Destinations& b);
  // Removes and returns those up to `last`. Both parts must be non-empty.
  Destinations TakeUpTo(Position last, Destinations& set);

  Web NewWeb();
  void Unite(Web a, Web b);
  void MarkDivergent(Web web) { webs_[Find(web)].divergent = true; }
  uint8_t Selector(Web web);

 private:
  // Of a skew heap with the nearest position on top. A position may occur more than once.
  struct HeapNode {
    Position position;
    float frequency;
    uint32_t left = kNone;
    uint32_t right = kNone;
  };
  struct WebInfo {
    Web parent;
    bool divergent = false;
  };

  uint32_t HeapOf(const Destinations& set);
  uint32_t Meld(uint32_t a, uint32_t b);
  Web Find(Web web);

  std::vector<HeapNode> nodes_;
  std::vector<WebInfo> webs_;
};

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_DESTINATIONS_H_
