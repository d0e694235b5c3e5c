// What a linker and a call graph need of one module: its symbols, and which call which.

#ifndef CFG_ANALYSIS_MODULE_OUTLINE_H_
#define CFG_ANALYSIS_MODULE_OUTLINE_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/local_names.h"
#include "cfg/ir/module.h"
#include "cfg/support/arena.h"

namespace cfgkit {

// It does not refer to the module, which may be freed.
class ModuleOutline {
 public:
  struct Symbol {
    Name name = {};  // A local variable's is left out.
    // The name by which modules match it: without the mark that turns off mangling. Empty if it is
    // local.
    std::string_view link_name = {};
    GlobalKind kind = GlobalKind::kVariable;
    Linkage linkage = Linkage::kExternal;
    bool is_defined = false;
    bool calls_indirectly = false;
    // Whether an instruction, constant or global names it other than to call it.
    bool is_address_taken = false;
    ComdatId comdat = {};   // Only one of which a linker keeps a single copy.
    GlobalId aliasee = {};  // Of an alias: the global at the end of the chain, if there is one.
    uint32_t first_callee = 0;
    uint32_t callee_count = 0;
  };

  // Bodies that are not loaded are decoded one at a time, and not kept.
  static absl::StatusOr<ModuleOutline> Build(const Module& module);

  // For a caller that goes through the bodies itself: it then gives each to `AddBody`, once.
  explicit ModuleOutline(const Module& module);
  void AddBody(const IrView& ir);

  ModuleOutline(ModuleOutline&&) = default;
  ModuleOutline& operator=(ModuleOutline&&) = default;

  // A linker takes a member of an archive only for a symbol that nothing else defines.
  bool is_archive_member() const { return is_archive_member_; }
  void set_is_archive_member(bool value) { is_archive_member_ = value; }

  IdRange<GlobalId> globals() const { return IdRange<GlobalId>(symbols_.size()); }
  uint32_t global_count() const { return symbols_.size(); }
  const Symbol& symbol(GlobalId global) const { return symbols_[global]; }
  // The globals that it calls by name, each once, in order of first call. Calls of debug intrinsics
  // and of inline assembly are left out.
  std::span<const GlobalId> callees(GlobalId function) const {
    return std::span(callees_).subspan(symbol(function).first_callee,
                                       symbol(function).callee_count);
  }
  std::span<const std::string_view> comdat_names() const { return comdat_names_; }

 private:
  void AddSymbols(const Module& module);
  void ResolveAliases(const IrView& ir);
  void NoteAddress(const IrView& ir, ValueId value);
  void NoteAddresses(const IrView& ir, const ConstantPool& constants);

  internal::Arena names_;
  IdMap<GlobalId, Symbol> symbols_;
  IdMap<GlobalId, GlobalId> last_callers_;
  std::vector<GlobalId> callees_;
  std::vector<std::string_view> comdat_names_;
  bool is_archive_member_ = false;
};

}  // namespace cfgkit

#endif  // CFG_ANALYSIS_MODULE_OUTLINE_H_
