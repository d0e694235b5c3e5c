// The call graph of several modules, joined as a linker would join them.

#ifndef CFG_ANALYSIS_PROGRAM_CALLS_H_
#define CFG_ANALYSIS_PROGRAM_CALLS_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "cfg/analysis/module_outline.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/local_names.h"

namespace cfgkit {

// In order of module, and within one in the module's order.
using ProgramFunctionId = Id<struct ProgramFunctionTag>;

struct ProgramFunction {
  Name name = {};
  // Where it is defined, or else first declared.
  uint32_t module = 0;
  GlobalId global = {};
  Linkage linkage = Linkage::kExternal;
  bool is_defined = false;

  // Whether it also calls through a pointer or an ifunc, which the graph cannot follow.
  bool calls_indirectly = false;
  bool is_address_taken = false;
  bool is_recursive = false;
  // Each once: callees in order of first call, callers in order of id.
  std::vector<ProgramFunctionId> callees = {};
  std::vector<ProgramFunctionId> callers = {};
};

// A local function belongs to its module. Any other name goes to the first definition of the first
// of these classes that has one:
//
//   1. Strong definitions, in the modules that a linker would take: all but the members of archives
//      that supply no missing symbol.
//   2. Their weak and linkonce definitions.
//   3. The same two, in the other members, which are part of the program all the same.
//   4. `available_externally` copies.
//
// The other definitions are dropped, as are all members of a comdat that an earlier module has. A
// strong one stays, for the calls of its own module; so does one that an alias stands for.
class ProgramCallGraph {
 public:
  // Two strong definitions of one name, which a linker would refuse.
  struct Clash {
    ProgramFunctionId chosen;
    ProgramFunctionId other;
  };

  explicit ProgramCallGraph(std::vector<ModuleOutline> modules);
  ProgramCallGraph(ProgramCallGraph&&) = default;
  ProgramCallGraph& operator=(ProgramCallGraph&&) = default;

  std::span<const ModuleOutline> modules() const { return modules_; }

  // Those that are defined and kept, and once each those that are only declared.
  uint32_t function_count() const { return static_cast<uint32_t>(functions_.size()); }
  IdRange<ProgramFunctionId> functions() const {
    return IdRange<ProgramFunctionId>(function_count());
  }
  const ProgramFunction& function(ProgramFunctionId id) const { return functions_[id.index()]; }
  std::span<const Clash> clashes() const { return clashes_; }

  // The function that a module's global stands for, in whichever module; none if it is no function.
  ProgramFunctionId Resolve(uint32_t module, GlobalId global) const {
    return resolved_[module][global];
  }
  // The functions that have this plain name, or an alias with it, in order. Takes linear time.
  std::vector<ProgramFunctionId> Find(std::string_view name) const;

  // The roots, and all that they reach by direct calls, in order.
  std::vector<ProgramFunctionId> ReachableFrom(std::span<const ProgramFunctionId> roots) const;
  // A shortest chain of direct calls, with both ends. Empty if there is none.
  std::vector<ProgramFunctionId> ShortestPath(ProgramFunctionId from, ProgramFunctionId to) const;

 private:
  void AddFunctions();
  void AddCalls();
  void MarkRecursion();
  // For each function that the roots reach, the caller that comes before it; for a root, itself.
  std::vector<ProgramFunctionId> Search(std::span<const ProgramFunctionId> roots) const;

  std::vector<ModuleOutline> modules_;
  std::vector<ProgramFunction> functions_;
  std::vector<IdMap<GlobalId, ProgramFunctionId>> resolved_;
  std::vector<Clash> clashes_;
};

}  // namespace cfgkit

#endif  // CFG_ANALYSIS_PROGRAM_CALLS_H_
