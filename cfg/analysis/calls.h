// The call graph of a module.

#ifndef CFG_ANALYSIS_CALLS_H_
#define CFG_ANALYSIS_CALLS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"

namespace cfgkit {

// Which functions call which, by name or through an alias. Calls of debug intrinsics and of inline
// assembly are left out. Every query takes any global of the module as it was.
class CallGraph {
 public:
  // Bodies that are not loaded are decoded one at a time, and not kept.
  static absl::StatusOr<CallGraph> Build(const Module& module);

  // Each once: callees in order of first call, callers in the module's order.
  std::span<const GlobalId> callees(GlobalId function) const { return entries_[function].callees; }
  std::span<const GlobalId> callers(GlobalId function) const { return entries_[function].callers; }

  // Whether it also calls through a pointer, which the graph cannot follow.
  bool calls_indirectly(GlobalId function) const { return entries_[function].calls_indirectly; }
  // Whether an instruction, constant or global names it other than to call it.
  bool is_address_taken(GlobalId function) const { return entries_[function].is_address_taken; }
  // Whether one does other than `llvm.used` and `llvm.compiler.used`, which only keep it.
  bool may_be_called_indirectly(GlobalId function) const { return entries_[function].escapes; }
  // Whether it is on a cycle of the graph.
  bool is_recursive(GlobalId function) const { return entries_[function].is_recursive; }

  // Every function, declared or defined. A callee comes before its caller unless both are on one
  // cycle.
  std::span<const GlobalId> bottom_up() const { return bottom_up_; }

 private:
  struct Entry {
    std::vector<GlobalId> callees;
    std::vector<GlobalId> callers;
    bool calls_indirectly = false;
    bool is_address_taken = false;
    bool escapes = false;
    bool is_recursive = false;
  };

  void AddBody(const IrView& ir);
  void AddCall(const IrView& ir, InstId call);
  void NoteAddress(const IrView& ir, ValueId value, bool escapes = true);
  void NoteAddresses(const IrView& ir, const ConstantPool& constants,
                     std::span<const uint32_t> keep_lists = {});
  void FindCycles(const Module& module);

  IdMap<GlobalId, Entry> entries_;
  std::vector<GlobalId> bottom_up_;
};

}  // namespace cfgkit

#endif  // CFG_ANALYSIS_CALLS_H_
