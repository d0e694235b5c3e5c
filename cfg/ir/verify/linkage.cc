#include "cfg/ir/verify/linkage.h"

#include <string_view>

namespace cfgkit::verify {
namespace {

bool KindAllowsLinkage(const Module& module, const Global& global) {
  switch (global.linkage) {
    case Linkage::kAppending:
      return global.kind == GlobalKind::kVariable &&
             module.types()[global.value_type].kind == TypeKind::kArray;
    case Linkage::kCommon:
      return global.kind == GlobalKind::kVariable;
    case Linkage::kAvailableExternally:
      return global.kind != GlobalKind::kIFunc;
    default:
      return true;
  }
}

// LLVM's reader resets what a local symbol cannot have.
Fault CheckExport(const Context& context, const Global& global) {
  const bool is_marked =
      global.visibility != Visibility::kDefault || global.dll_storage != DllStorage::kDefault;
  if (global.has_local_linkage()) {
    return Require(!is_marked || context.is_bitcode(),
                   "a local symbol cannot have a visibility or a DLL storage class");
  }
  if (global.dll_storage == DllStorage::kExport) {
    return Require(global.visibility != Visibility::kHidden || !context.Since(16),
                   "a hidden symbol cannot be exported");
  }
  if (global.dll_storage != DllStorage::kImport) return {};
  const bool is_old_alias = global.kind == GlobalKind::kAlias && !context.Since(7);
  if (!IsDefinedElsewhere(global) && !is_old_alias) return "a definition cannot be imported";
  return Require(
      !context.Since(7) || (global.visibility == Visibility::kDefault && !global.dso_local),
      "an imported symbol cannot be dso_local, hidden or protected");
}

bool TargetsCoff(std::string_view triple) {
  const auto has = [&](std::string_view word) { return triple.find(word) != triple.npos; };
  return triple.ends_with("coff") ? !triple.ends_with("xcoff")
                                  : (has("-windows") || has("-win32") || has("-mingw") ||
                                     has("-cygwin") || has("-uefi")) &&
                                        !triple.ends_with("elf") && !triple.ends_with("macho");
}

Fault CheckComdat(const Context& context, const Global& global) {
  const Module& module = context.module();
  if (global.comdat.index() >= module.comdats().size()) return "its comdat does not exist";
  if (IsDefinedElsewhere(global) && context.Since(4)) return "a declaration cannot be in a comdat";
  if (global.linkage == Linkage::kCommon) return "a common symbol cannot be in a comdat";
  return Require(global.linkage != Linkage::kPrivate ||
                     module.comdat(global.comdat).name != global.name ||
                     !TargetsCoff(module.header().triple),
                 "on COFF, a private symbol cannot name a comdat");
}

}  // namespace

Fault CheckLinkage(const Context& context, const Global& global) {
  const bool is_external =
      global.linkage == Linkage::kExternal || global.linkage == Linkage::kExternWeak;
  if (global.is_declaration() && !is_external)
    return "a declaration must be external or extern_weak";
  if (!global.is_declaration() && global.linkage == Linkage::kExternWeak && !context.is_bitcode()) {
    return "a definition cannot be extern_weak";
  }
  if (!KindAllowsLinkage(context.module(), global)) return "such a global cannot have this linkage";
  if (const Fault fault = CheckExport(context, global)) return fault;
  return global.comdat ? CheckComdat(context, global) : Fault();
}

}  // namespace cfgkit::verify
