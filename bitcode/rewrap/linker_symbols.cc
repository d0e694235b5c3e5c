#include "bitcode/rewrap/linker_symbols.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "bitcode/container/container.h"
#include "bitcode/read/reader.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/module.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::rewrap {
namespace {

constexpr uint16_t kStdCall = 64;
constexpr uint16_t kFastCall = 65;
constexpr uint16_t kVectorCall = 80;

// The letters of a data layout's `m:`.
constexpr char kMachOMangling = 'o';
constexpr char kWindowsX86Mangling = 'x';

char ManglingOf(const std::string& data_layout) {
  const size_t dash = ("-" + data_layout).find("-m:");
  return dash == std::string::npos ? '\0' : data_layout[dash + 2];
}

bool DefinesForTheLinker(const Module& module, const Global& global) {
  return !global.is_declaration() && !global.has_local_linkage() &&
         global.linkage != Linkage::kAvailableExternally && !IsIntrinsicName(global.name) &&
         (global.kind != GlobalKind::kVariable || module.string(global.section) != "llvm.metadata");
}

// Spells names as "Data Layout" in LLVM's language reference describes.
class Mangler {
 public:
  explicit Mangler(const Module& module)
      : module_(module),
        mangling_(ManglingOf(module.header().data_layout)),
        layout_(DataLayout::Of(module)) {}

  absl::Status Spell(const Global& global, std::string& symbol) {
    const std::string name = global.name.empty() ? "__unnamed_" + std::to_string(++unnamed_count_)
                                                 : std::string(global.name);
    const bool windows = mangling_ == kWindowsX86Mangling || mangling_ == 'w';
    if (name.starts_with('\1') || (windows && name.starts_with('?'))) {
      symbol = name.substr(name.starts_with('\1') ? 1 : 0);
      return absl::OkStatus();
    }
    const bool is_alias = global.kind == GlobalKind::kAlias && global.initializer.is_global();
    const Global& function = is_alias ? module_.global(global.initializer.global()) : global;
    const uint16_t convention = function.is_function() ? function.calling_convention : 0;
    if (convention == kVectorCall) {
      symbol = name + "@";
    } else if (mangling_ == kWindowsX86Mangling) {
      symbol = (convention == kFastCall ? "@" : "_") + name;
      if (convention != kStdCall && convention != kFastCall) return absl::OkStatus();
    } else {
      symbol = mangling_ == kMachOMangling ? "_" + name : name;
      return absl::OkStatus();
    }
    return AppendParameterBytes(function, symbol);
  }

 private:
  absl::Status AppendParameterBytes(const Global& function, std::string& symbol) {
    CFGKIT_RETURN_IF_ERROR(layout_.status());
    const Type& type = module_.types()[function.value_type];
    const uint64_t word = layout_->PointerBits() / 8;
    uint64_t bytes = 0;
    for (uint32_t position = 0; position < type.members.size(); ++position) {
      const auto find = [&](AttributeKind kind) {
        return module_.attributes().Find(function.attributes, ParameterSlot(position), kind);
      };
      if (find(AttributeKind::kStructRet) != nullptr) continue;
      if (type.variadic) return absl::OkStatus();
      TypeId passed = type.members[position];
      for (const AttributeKind kind :
           {AttributeKind::kByVal, AttributeKind::kInAlloca, AttributeKind::kPreallocated}) {
        if (const Attribute* copy = find(kind)) {
          passed = copy->type ? copy->type : module_.types()[type.members[position]].element;
        }
      }
      const std::optional<TypeLayout> size = passed ? layout_->LayoutOf(passed) : std::nullopt;
      if (!size || word == 0) {
        return absl::InvalidArgumentError("a parameter of " + symbol + " has no size");
      }
      bytes += (size->alloc_bytes + word - 1) / word * word;
    }
    symbol += "@" + std::to_string(bytes);
    return absl::OkStatus();
  }

  const Module& module_;
  const char mangling_;
  absl::StatusOr<DataLayout> layout_;
  int unnamed_count_ = 0;
};

}  // namespace

absl::Status ListLinkerSymbols(std::string_view bitcode, MemberSymbols& symbols) {
  const FileContents contents = FindModules(bitcode);
  CFGKIT_RETURN_IF_ERROR(contents.status);
  for (const FoundModule& found : contents.modules) {
    CFGKIT_ASSIGN_OR_RETURN(
        const Module module,
        ReadModule({found.stream, found.offset, found.string_table}, {.lazy = true}));
    Mangler mangler(module);
    for (const GlobalKind kind :
         {GlobalKind::kFunction, GlobalKind::kVariable, GlobalKind::kAlias, GlobalKind::kIFunc}) {
      for (const GlobalId id : module.globals()) {
        const Global& global = module.global(id);
        if (global.kind != kind || !DefinesForTheLinker(module, global)) continue;
        CFGKIT_RETURN_IF_ERROR(mangler.Spell(global, symbols.names.emplace_back()));
      }
    }
    symbols.inline_asm += module.header().inline_asm;
  }
  return absl::OkStatus();
}

}  // namespace cfgkit::rewrap
