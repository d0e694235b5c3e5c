// What the linker may do with each global: import it into another module, drop it, or hide it.

#ifndef BITCODE_LTO_GLOBAL_FLAGS_H_
#define BITCODE_LTO_GLOBAL_FLAGS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "bitcode/lto/old_summary.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit::lto {

// The value of an entry of `!llvm.module.flags`, if that is a number.
std::optional<uint64_t> ModuleFlag(const Module& module, std::string_view name);

// Importing a function or variable gives the locals that it names new, global names. A local is
// *pinned* if its name has to stay, and whatever names it then cannot be imported.
class GlobalFlags {
 public:
  // `objects` is from `FindAliasedObjects`. `old` has an entry for each global, if only a blank.
  GlobalFlags(const Module& module, const IdMap<GlobalId, GlobalId>& objects, const OldSummary& old,
              bool is_thin);

  bool is_pinned(GlobalId id) const { return pinned_[id] != 0; }
  // Whether inline assembly in the function may name a pinned local.
  bool AsmMayNameLocals(GlobalId function) const;

  void ForbidImport(GlobalId id);
  uint64_t operator[](GlobalId id) const { return flags_[id]; }
  uint64_t OfVariable(GlobalId id) const;

 private:
  void PinUsedLocals(const Global& list);
  void PinWhatAssemblyNames();

  const Module& module_;
  const OldSummary& old_;
  const bool has_semantic_interposition_;
  const AttachmentKind vcall_visibility_;
  IdMap<GlobalId, uint64_t> flags_;
  IdMap<GlobalId, uint8_t> pinned_;
  bool has_locals_for_asm_ = false;
};

}  // namespace cfgkit::lto

#endif  // BITCODE_LTO_GLOBAL_FLAGS_H_
