// Gives a random function stack slots that begin and end, and uses each only while it is alive.

#ifndef CFG_TESTING_RANDOM_LIFETIMES_H_
#define CFG_TESTING_RANDOM_LIFETIMES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/testing/program_draft.h"

namespace cfgkit::testing::drafting {

class LifetimeWriter {
 public:
  static std::string Declarations(bool typed_pointers);

  // The draft must have its graph and dominators.
  explicit LifetimeWriter(Draft& draft);

  // Adds allocas, markers and accesses to the current block. Its dominators must have had theirs.
  void WriteBlock();

 private:
  enum class Event : uint8_t { kNone, kStart, kEnd };

  struct Slot {
    Node home;  // The block with its alloca, which need not be the entry.
    bool is_volatile;
    std::vector<Event> events;
    std::vector<bool> is_alive_after;  // On every path.
    std::string name = {};
    std::vector<std::string> casts = {};  // By block: the operand of its marker.
  };

  void PlanSlot();
  void WriteMarker(Slot& slot, const char* which);
  void WriteAccess(const std::string& address, bool is_store, bool is_volatile);

  Draft& draft_;
  std::vector<Slot> slots_;
};

}  // namespace cfgkit::testing::drafting

#endif  // CFG_TESTING_RANDOM_LIFETIMES_H_
