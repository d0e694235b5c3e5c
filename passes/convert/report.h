// What the steps of a conversion have to tell: refusals, losses and counts.

#ifndef PASSES_CONVERT_REPORT_H_
#define PASSES_CONVERT_REPORT_H_

#include <atomic>
#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit::convert {

// Any thread may add to a report. What it gives back does not depend on their timing.
class Report {
 public:
  // `construct`, such as "callbr", has no equal in the target. `place` is the function or other
  // global that holds it, or none for the module. The step goes on, so that one run lists them all.
  void Refuse(GlobalId place, std::string construct);
  // Debug info or a summary that the output lacks. `what` completes "the output would lack ...".
  void Lose(std::string what);
  // A declaration that is no longer used, for removal when the conversion ends.
  void Retire(GlobalId declaration);

  // Attributes, flags and metadata that only promised something.
  void CountDroppedHints(uint64_t count = 1) { dropped_hints_ += count; }
  // Locations of variables that became "optimised out".
  void CountLostLocations(uint64_t count = 1) { lost_locations_ += count; }
  // Instructions, calls and constants that gave way to others of the same meaning.
  void CountExpansions(uint64_t count = 1) { expansions_ += count; }
  // Casts that typed pointers needed.
  void CountPointerCasts(uint64_t count = 1) { pointer_casts_ += count; }

  // ---- For when no thread is adding ----

  bool has_refusals() const { return !refusals_.empty(); }
  // Each as "@f: callbr", without repeats: the module's own, then in the order of the globals.
  std::vector<std::string> Refusals(const Module& module) const;
  const std::set<std::string>& losses() const { return losses_; }
  const std::vector<GlobalId>& retired() const { return retired_; }
  uint64_t dropped_hints() const { return dropped_hints_; }
  uint64_t lost_locations() const { return lost_locations_; }
  uint64_t expansions() const { return expansions_; }
  uint64_t pointer_casts() const { return pointer_casts_; }

 private:
  std::mutex mutex_;
  std::set<std::pair<uint32_t, std::string>> refusals_;  // The global's index plus one, or 0.
  std::set<std::string> losses_;
  std::vector<GlobalId> retired_;
  std::atomic<uint64_t> dropped_hints_ = 0;
  std::atomic<uint64_t> lost_locations_ = 0;
  std::atomic<uint64_t> expansions_ = 0;
  std::atomic<uint64_t> pointer_casts_ = 0;
};

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_REPORT_H_
