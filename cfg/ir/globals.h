// Global variables, functions, aliases, ifuncs and comdats, and the schema of their keywords.

#ifndef CFG_IR_GLOBALS_H_
#define CFG_IR_GLOBALS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "cfg/ir/ids.h"
#include "cfg/ir/inst.h"

namespace cfgkit {

struct IntrinsicInfo;

enum class GlobalKind : uint8_t { kVariable, kFunction, kAlias, kIFunc };

// The numbers of the enumerations from here on are those of today's bitcode.
enum class Linkage : uint8_t {
  kExternal = 0,
  kAppending = 2,
  kInternal = 3,
  kExternWeak = 7,
  kCommon = 8,
  kPrivate = 9,
  kAvailableExternally = 12,
  kWeak = 16,
  kWeakOdr = 17,
  kLinkOnce = 18,
  kLinkOnceOdr = 19,
};
enum class Visibility : uint8_t { kDefault, kHidden, kProtected };
enum class DllStorage : uint8_t { kDefault, kImport, kExport };
enum class ThreadLocal : uint8_t { kNo, kGeneralDynamic, kLocalDynamic, kInitialExec, kLocalExec };
enum class UnnamedAddr : uint8_t { kNone, kGlobal, kLocal };
enum class CodeModel : uint8_t { kDefault, kTiny, kSmall, kKernel, kMedium, kLarge };
enum class ComdatSelection : uint8_t { kAny = 1, kExactMatch, kLargest, kNoDeduplicate, kSameSize };

// How assembly spells one value of an enumeration.
struct Keyword {
  uint32_t number;
  std::string_view spelling;
};

enum class KeywordFamily : uint8_t {
  kLinkage,
  kVisibility,
  kDllStorage,
  kThreadLocal,  // What follows `thread_local` in brackets.
  kUnnamedAddr,
  kCodeModel,
  kComdatSelection,
  kSanitizerBit,  // The number is a bit of `Global::sanitizer_bits`.
  kCallingConvention,
};

// A value that assembly leaves unsaid has no row, or one that it may also use (`external`, `ccc`).
std::span<const Keyword> KeywordsOf(KeywordFamily family);
// Empty if there is no row.
std::string_view Spelling(KeywordFamily family, uint16_t number);

struct Comdat {
  std::string_view name;
  ComdatSelection selection = ComdatSelection::kAny;
};

struct Global {
  bool is_function() const { return kind == GlobalKind::kFunction; }
  bool is_declaration() const { return is_function() ? !has_body : !initializer; }
  bool has_local_linkage() const {
    return linkage == Linkage::kInternal || linkage == Linkage::kPrivate;
  }
  // Whether a linker may put a definition with another meaning in its place.
  bool is_replaceable() const {
    return linkage == Linkage::kWeak || linkage == Linkage::kLinkOnce ||
           linkage == Linkage::kCommon || linkage == Linkage::kExternWeak;
  }
  // Whether it cannot but be `dso_local`, which assembly then leaves unsaid.
  bool implies_dso_local() const {
    return has_local_linkage() ||
           (visibility != Visibility::kDefault && linkage != Linkage::kExternWeak);
  }

  // Empty if it has none. It lies in the module's input, or comes from `Module::Save`. Once the
  // global is in a module, `Module::Rename` changes it.
  std::string_view name = {};
  TypeId value_type = {};  // What it holds; of a function, the function type.
  TypeId type = {};        // The pointer to it, which has the address space.

  GlobalKind kind = GlobalKind::kVariable;
  Linkage linkage = Linkage::kExternal;
  Visibility visibility = Visibility::kDefault;
  DllStorage dll_storage = DllStorage::kDefault;
  ThreadLocal thread_local_mode = ThreadLocal::kNo;
  UnnamedAddr unnamed_addr = UnnamedAddr::kNone;
  Alignment alignment = Alignment::kUnspecified;
  bool dso_local = false;
  StringId section = {};
  StringId partition = {};
  ComdatId comdat = {};
  AttributeListId attributes = {};  // A variable's are in the function slot.

  // A variable's initial value, an alias's aliasee or an ifunc's resolver.
  ValueId initializer = {};

  // Variables.
  bool is_constant = false;
  bool externally_initialized = false;
  CodeModel code_model = CodeModel::kDefault;
  uint8_t sanitizer_bits = 0;

  // Functions.
  bool has_body = false;
  Alignment preferred_alignment = Alignment::kUnspecified;  // `prefalign`
  // What `SurveyGpuCalls` found, if it has run: that the module never calls it, and whether it
  // makes a convergent call, however indirectly.
  bool is_never_called = false;
  std::optional<bool> makes_convergent_call = std::nullopt;
  uint16_t calling_convention = 0;
  StringId garbage_collector = {};
  ValueId personality = {};
  ValueId prefix = {};
  ValueId prologue = {};
  // The row for its name, which may be kUnknownCallee. The module sets it.
  const IntrinsicInfo* intrinsic = nullptr;
};

}  // namespace cfgkit

#endif  // CFG_IR_GLOBALS_H_
