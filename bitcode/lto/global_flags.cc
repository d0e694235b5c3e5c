#include "bitcode/lto/global_flags.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_split.h"
#include "bitcode/lto/layout.h"
#include "bitcode/lto/references.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::lto {
namespace {

// A summary numbers them by this order.
constexpr Linkage kSummaryLinkages[] = {Linkage::kExternal,  Linkage::kAvailableExternally,
                                        Linkage::kLinkOnce,  Linkage::kLinkOnceOdr,
                                        Linkage::kWeak,      Linkage::kWeakOdr,
                                        Linkage::kAppending, Linkage::kInternal,
                                        Linkage::kPrivate,   Linkage::kExternWeak,
                                        Linkage::kCommon};

bool IsUsedList(std::string_view name) {
  return name == "llvm.used" || name == "llvm.compiler.used";
}

bool IsRoot(std::string_view name) {
  return IsUsedList(name) || name == "llvm.global_ctors" || name == "llvm.global_dtors" ||
         name == "llvm.global.annotations";
}

bool CanAutoHide(const Global& global) {
  if (global.linkage != Linkage::kLinkOnceOdr) return false;
  if (global.unnamed_addr != UnnamedAddr::kLocal)
    return global.unnamed_addr == UnnamedAddr::kGlobal;
  return global.kind != GlobalKind::kVariable || global.is_constant;
}

uint64_t OwnFlags(const Global& global) {
  uint64_t flags = std::ranges::find(kSummaryLinkages, global.linkage) - kSummaryLinkages;
  if (global.dso_local || global.implies_dso_local()) flags |= kDsoLocal;
  if (CanAutoHide(global)) flags |= kCanAutoHide;
  if (IsRoot(global.name)) flags |= kLive;
  return flags | static_cast<uint64_t>(global.visibility) << kVisibilityShift;
}

}  // namespace

std::optional<uint64_t> ModuleFlag(const Module& module, std::string_view name) {
  const IrView ir(module);
  for (const NamedMetadata& named : module.named_metadata()) {
    if (named.name != "llvm.module.flags") continue;
    for (const MetadataId flag : named.operands) {
      const std::vector<MetadataId> parts = ir.TupleOperands(flag);
      if (parts.size() == 3 && ir.AsString(parts[1]) == name) return ir.AsInteger(parts[2]);
    }
  }
  return std::nullopt;
}

GlobalFlags::GlobalFlags(const Module& module, const IdMap<GlobalId, GlobalId>& objects,
                         const OldSummary& old, bool is_thin)
    : module_(module),
      old_(old),
      has_semantic_interposition_(ModuleFlag(module, "SemanticInterposition").value_or(0) != 0),
      vcall_visibility_(module.FindAttachmentKind("vcall_visibility")),
      flags_(module.global_count()),
      pinned_(module.global_count()) {
  for (const GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    const OldEntry& entry = old.entries[id];
    if (global.is_declaration()) {
      // One that has an entry is a local that the module's assembly defines.
      flags_[id] |= entry.flags;
      pinned_[id] |= entry.exists;
      has_locals_for_asm_ |= entry.exists;
      continue;
    }
    flags_[id] |= OwnFlags(global) | (entry.flags & (kNotImportable | kLive));
    const bool has_section =
        objects[id] && !module.string(module.global(objects[id]).section).empty();
    const bool is_ifunc = global.kind == GlobalKind::kIFunc;
    if (global.has_local_linkage() && (has_section || is_ifunc)) pinned_[id] = 1;
    if (!is_thin || (global.has_local_linkage() && has_section)) ForbidImport(id);
    if (IsUsedList(global.name)) PinUsedLocals(global);
    // An ifunc has no entry that could keep its resolver alive.
    if (const GlobalId resolver =
            is_ifunc ? BaseOf(IrView(module), global.initializer) : GlobalId()) {
      flags_[resolver] |= kLive;
      if (objects[resolver]) flags_[objects[resolver]] |= kLive;
    }
  }
  if (old.version == 0) PinWhatAssemblyNames();
}

void GlobalFlags::PinUsedLocals(const Global& list) {
  const IrView ir(module_);
  if (!list.initializer.is_constant()) return;
  for (const ValueId member : ir.constant(list.initializer).operands()) {
    const GlobalId id = BaseOf(ir, member);
    if (!id || !module_.global(id).has_local_linkage()) continue;
    pinned_[id] = 1;
    has_locals_for_asm_ = true;
    ForbidImport(id);
  }
}

// Without the old summary, any declaration that the assembly mentions may be one of its locals.
void GlobalFlags::PinWhatAssemblyNames() {
  const absl::flat_hash_set<absl::string_view> words = absl::StrSplit(
      module_.header().inline_asm, absl::ByAnyChar(" \t\r\n,:;=\""), absl::SkipEmpty());
  if (words.empty()) return;
  for (const GlobalId id : module_.globals()) {
    const std::string name(module_.global(id).name);
    // Some targets put an underscore before each symbol.
    const bool is_named = words.contains(name) || words.contains("_" + name);
    if (is_named && module_.global(id).is_declaration()) pinned_[id] = 1;
  }
}

bool GlobalFlags::AsmMayNameLocals(GlobalId function) const {
  return has_locals_for_asm_ ||
         (!old_.entries[function].exists && !module_.header().inline_asm.empty());
}

void GlobalFlags::ForbidImport(GlobalId id) { flags_[id] |= kNotImportable; }

uint64_t GlobalFlags::OfVariable(GlobalId id) const {
  using enum Linkage;
  const Global& global = module_.global(id);
  if (global.is_declaration()) return global.is_constant ? kConstantVariable : 0;
  const bool has_one_value = global.linkage == kExternal || global.linkage == kLinkOnceOdr ||
                             global.linkage == kWeakOdr || global.has_local_linkage();
  const bool can_internalize = has_one_value && !global.comdat &&
                               global.dll_storage != DllStorage::kExport &&
                               (!has_semantic_interposition_ || (flags_[id] & kDsoLocal) != 0);
  uint64_t flags = global.is_constant ? kConstantVariable : 0;
  if (can_internalize) flags |= kMayBeReadOnly | (global.is_constant ? 0 : kMayBeWriteOnly);
  const IrView ir(module_);
  for (const Attachment<GlobalId>& attachment : module_.attachments(id)) {
    if (attachment.kind != vcall_visibility_) continue;
    const std::vector<MetadataId> parts = ir.TupleOperands(attachment.node);
    if (!parts.empty()) flags |= ir.AsInteger(parts[0]).value_or(0) % 4 << kVcallVisibilityShift;
  }
  return flags;
}

}  // namespace cfgkit::lto
