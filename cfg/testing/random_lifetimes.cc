#include "cfg/testing/random_lifetimes.h"

#include <algorithm>
#include <span>

#include "absl/strings/str_cat.h"

namespace cfgkit::testing::drafting {

std::string LifetimeWriter::Declarations(bool typed_pointers) {
  const char* rest = typed_pointers ? ".p0i8(i64, i8*)\n" : ".p0(ptr)\n";
  return absl::StrCat("declare void @llvm.lifetime.start", rest, "declare void @llvm.lifetime.end",
                      rest);
}

LifetimeWriter::LifetimeWriter(Draft& draft) : draft_(draft) {
  constexpr int kSlots = 3;
  for (int count = 0; count < kSlots; ++count) PlanSlot();
}

void LifetimeWriter::PlanSlot() {
  const std::span<const Node> nodes = draft_.dominators.preorder();
  const Node size = draft_.graph.size();
  Slot& slot =
      slots_.emplace_back(Slot{.home = draft_.OneIn(3) ? nodes[draft_.Below(nodes.size())] : 0,
                               .is_volatile = draft_.OneIn(2),
                               .events = std::vector<Event>(size),
                               .is_alive_after = std::vector<bool>(size, true)});
  slot.casts.resize(size);
  // Nothing but the originals may be used after a longjmp.
  if (draft_.blocks[slot.home].follows_longjmp) slot.home = 0;
  const auto may_use = [&](Node node) {
    return draft_.dominators.Dominates(slot.home, node) && !draft_.blocks[node].follows_longjmp;
  };
  for (Node node : nodes) {
    if (may_use(node) && draft_.OneIn(2)) {
      slot.events[node] = draft_.OneIn(2) ? Event::kStart : Event::kEnd;
    }
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (Node node : nodes) {
      const bool was_alive =
          node != slot.home &&
          std::ranges::all_of(draft_.dominators.predecessors().successors(node),
                              [&](Node from) -> bool { return slot.is_alive_after[from]; });
      const bool is_alive = slot.events[node] == Event::kStart ||
                            (slot.events[node] == Event::kNone && may_use(node) && was_alive);
      changed |= is_alive != slot.is_alive_after[node];
      slot.is_alive_after[node] = is_alive;
    }
  }
}

void LifetimeWriter::WriteBlock() {
  const Node node = draft_.current;
  if (!draft_.dominators.reachable(node)) return;
  for (Slot& slot : slots_) {
    if (node == slot.home) slot.name = draft_.Temporary("alloca i32, align 4");
    const Event event = slot.events[node];
    if (event != Event::kNone) WriteMarker(slot, event == Event::kStart ? "start" : "end");
    if (event == Event::kStart || (slot.is_alive_after[node] && draft_.OneIn(2))) {
      WriteAccess(slot.name, event == Event::kStart || draft_.OneIn(3), slot.is_volatile);
    }
  }
  // Other pointers cross blocks too, so that there is something to share a phi with.
  if (node == 0) {
    const std::string kept = draft_.Temporary("alloca i32, align 4");
    WriteAccess(kept, /*is_store=*/true, /*is_volatile=*/false);
    draft_.blocks[0].values[kAddress].push_back(draft_.CastPointer(kept, "i32", "i8"));
  } else if (draft_.OneIn(2)) {
    const std::string address = draft_.CastPointer(draft_.Pick(kAddress), "i8", "i32");
    WriteAccess(address, draft_.OneIn(2), /*is_volatile=*/false);
  }
}

// As after LLVM has merged equal casts, a marker may use the one of a marker that dominates it.
void LifetimeWriter::WriteMarker(Slot& slot, const char* which) {
  std::string& cast = slot.casts[draft_.current];
  for (Node node = draft_.current; node != kNoNode && cast.empty();
       node = draft_.dominators.parent(node)) {
    cast = slot.casts[node];
  }
  if (cast.empty() || draft_.OneIn(4)) cast = draft_.CastPointer(slot.name, "i32", "i8");
  draft_.Emit(absl::StrCat("call void @llvm.lifetime.", which,
                           draft_.options.typed_pointers ? ".p0i8(i64 4, i8* " : ".p0(ptr ", cast,
                           ")"));
}

void LifetimeWriter::WriteAccess(const std::string& address, bool is_store, bool is_volatile) {
  const char* type = is_volatile ? "volatile i32" : "i32";
  const std::string place = absl::StrCat(", ", draft_.PointerTo("i32"), " ", address, ", align 4");
  if (is_store) {
    draft_.Emit(absl::StrCat("store ", type, " ", draft_.Pick(kI32), place));
  } else {
    draft_.Define(kI32, absl::StrCat("load ", type, place));
  }
}

}  // namespace cfgkit::testing::drafting
