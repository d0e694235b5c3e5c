#include "cfg/ir/verify/attribute_values.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace cfgkit::verify {
namespace {

constexpr uint32_t kNoSecondParameter = UINT32_MAX;  // Of allocsize.
constexpr uint64_t kAllFloatClasses = 0x3FF;
enum AllocKind : uint8_t {
  kAllocates = 1,
  kReallocates = 2,
  kFrees = 4,
  kLeavesUninitialized = 8,
  kZeroes = 16,
  kAligns = 32,
};

std::vector<std::string_view> SplitAt(char separator, std::string_view text) {
  std::vector<std::string_view> parts;
  for (size_t end; (end = text.find(separator)) != text.npos; text.remove_prefix(end + 1)) {
    parts.push_back(text.substr(0, end));
  }
  parts.push_back(text);
  return parts;
}

std::optional<uint32_t> ParseUnsigned(std::string_view text) {
  uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

bool IsAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool IsTruthValue(std::string_view text) { return IsAmong(text, {"", "true", "false"}); }
bool IsUnsigned(std::string_view text) { return ParseUnsigned(text).has_value(); }
bool IsNotEmpty(std::string_view text) { return !text.empty(); }
bool IsFramePointerKind(std::string_view text) {
  return IsAmong(text, {"all", "non-leaf", "non-leaf-no-reserve", "none", "reserved"});
}
bool IsSigningScope(std::string_view text) { return IsAmong(text, {"none", "all", "non-leaf"}); }
bool IsSigningKey(std::string_view text) { return IsAmong(text, {"a_key", "b_key"}); }
bool IsDenormalMode(std::string_view text) {
  const std::vector<std::string_view> modes = SplitAt(',', text);
  return modes.size() <= 2 && std::ranges::all_of(modes, [](std::string_view mode) {
           return IsAmong(mode, {"", "ieee", "preserve-sign", "positive-zero", "dynamic"});
         });
}
bool IsFeatureList(std::string_view text) {
  if (text.ends_with(',')) text.remove_suffix(1);
  return text.empty() || std::ranges::all_of(SplitAt(',', text), [](std::string_view feature) {
           return feature.starts_with('+') || feature.starts_with('-');
         });
}

struct StringRule {
  std::string_view key;
  bool (*accepts)(std::string_view value);
  int since;  // The release that began to insist.
};

// In order of key.
constexpr StringRule kStringRules[] = {
    {"alloc-variant-zeroed", IsNotEmpty, 21},
    {"allow_direct_access_in_hot_patch_function", IsTruthValue, 21},
    {"branch-protection-pauth-lr", IsTruthValue, 19},
    {"branch-target-enforcement", IsTruthValue, 19},
    {"denormal-fp-math", IsDenormalMode, 20},
    {"denormal-fp-math-f32", IsDenormalMode, 20},
    {"frame-pointer", IsFramePointerKind, 10},
    {"guarded-control-stack", IsTruthValue, 19},
    {"less-precise-fpmad", IsTruthValue, 13},
    {"loader-replaceable", IsTruthValue, 21},
    {"marked_for_windows_hot_patching", IsTruthValue, 21},
    {"no-infs-fp-math", IsTruthValue, 13},
    {"no-inline-line-tables", IsTruthValue, 13},
    {"no-jump-tables", IsTruthValue, 13},
    {"no-nans-fp-math", IsTruthValue, 13},
    {"no-signed-zeros-fp-math", IsTruthValue, 13},
    {"patchable-function-entry", IsUnsigned, 10},
    {"patchable-function-entry-section", IsNotEmpty, 21},
    {"patchable-function-prefix", IsUnsigned, 10},
    {"profile-sample-accurate", IsTruthValue, 13},
    {"sign-return-address", IsSigningScope, 19},
    {"sign-return-address-key", IsSigningKey, 19},
    {"target-features", IsFeatureList, 22},
    {"use-sample-profile", IsTruthValue, 13},
    {"warn-stack-size", IsUnsigned, 13},
};
static_assert(std::ranges::is_sorted(kStringRules, {}, &StringRule::key));

Fault CheckStringValue(const Context& context, const Attribute& attribute) {
  const StringRule* rule =
      std::ranges::lower_bound(kStringRules, attribute.key, {}, &StringRule::key);
  return Require(rule == std::end(kStringRules) || rule->key != attribute.key ||
                     !context.Since(rule->since) || rule->accepts(attribute.value),
                 "cannot have this value");
}

Fault CheckPassedType(Context& context, const Attribute& attribute) {
  if (!attribute.type) return {};
  const TypeTraits traits = context.TraitsOf(attribute.type);
  if (traits.is_unsized) return "names a type that has no size";
  if (attribute.kind == AttributeKind::kByVal && traits.is_never_local) {
    return "names a type that cannot be on the stack";
  }
  if (!context.Since(19) || traits.is_scalable || context.layout() == nullptr) return {};
  const std::optional<TypeLayout> layout = context.layout()->LayoutOf(attribute.type);
  return Require(!layout || layout->alloc_bytes <= UINT32_MAX, "names a type of 4 GiB or more");
}

Fault CheckRangeAttribute(std::span<const uint64_t> bounds) {
  const std::span<const uint64_t> lower = bounds.first(bounds.size() / 2);
  return Require(!std::ranges::equal(lower, bounds.subspan(lower.size())) ||
                     std::ranges::count(lower, 0) == std::ssize(lower),
                 "has equal bounds that are not zero");
}

Fault CheckInitializedRanges(std::span<const uint64_t> bounds) {
  const auto is_out_of_order = [](int64_t left, int64_t right) { return left >= right; };
  return Require(
      !bounds.empty() && std::ranges::adjacent_find(bounds, is_out_of_order) == bounds.end(),
      "needs ranges that are in order and apart, and not empty");
}

Fault CheckAllocKind(uint64_t kind) {
  if (!std::has_single_bit(kind & (kAllocates | kReallocates | kFrees))) {
    return "needs exactly one of alloc, realloc and free";
  }
  if ((kind & kFrees) != 0 && (kind & (kLeavesUninitialized | kZeroes | kAligns)) != 0) {
    return "describes the memory that free yields";
  }
  return Require((kind & kLeavesUninitialized) == 0 || (kind & kZeroes) == 0,
                 "is both zeroed and uninitialized");
}

Fault CheckVScaleRange(const Context& context, uint64_t packed) {
  const uint32_t least = packed >> 32;
  const auto most = static_cast<uint32_t>(packed);
  if (packed == 0 || !context.Since(14)) return {};
  if (least == 0 || (most != 0 && least > most))
    return "has a minimum of zero, or above its maximum";
  return Require(!context.Since(17) || (std::has_single_bit(least) && std::popcount(most) <= 1),
                 "has a bound that is no power of two");
}

Fault CheckAllocSize(const TypeTable& types, const Type& signature, uint64_t packed) {
  const auto is_integer = [&](uint32_t position) {
    return position < signature.members.size() && types[signature.members[position]].is_integer();
  };
  const uint32_t first = packed >> 32;
  const auto second = static_cast<uint32_t>(packed);
  return Require(is_integer(first) &&
                     (second == kNoSecondParameter || (is_integer(second) && second != first)),
                 "does not name one or two integer parameters");
}

// `_ZGV`, instruction set, mask, lanes, a letter for each parameter, `_`, name, `(other name)`.
bool IsVectorVariant(std::string_view name, size_t parameter_count) {
  const auto accept = [&](std::string_view start) {
    const bool found = name.starts_with(start);
    if (found) name.remove_prefix(start.size());
    return found;
  };
  const auto accept_number = [&] {
    const size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    name.remove_prefix(digits);
    return digits != 0;
  };
  if (!accept("_ZGV") || name.empty()) return false;
  const bool must_redirect = accept("_LLVM_");
  if (!must_redirect) name.remove_prefix(1);
  if (!(accept("M") || accept("N")) || name.starts_with('0') || !(accept("x") || accept_number())) {
    return false;
  }
  size_t count = 0;
  for (; !accept("_"); ++count) {
    if (accept("l") || accept("R") || accept("L") || accept("U")) {
      const bool needs_number = accept("s");
      if (!needs_number) accept("n");
      if (!accept_number() && needs_number) return false;
    } else if (!accept("v") && !accept("u")) {
      return false;
    }
    if (accept("a") && !accept_number()) return false;
  }
  const size_t bracket = name.find('(');
  if (count == 0 || count != parameter_count || name.empty() || bracket == 0) return false;
  return bracket == name.npos ? !must_redirect : name.ends_with(')') && !name.ends_with("()");
}

Fault CheckModularFormat(std::string_view value, const Type& signature) {
  const std::vector<std::string_view> parts = SplitAt(',', value);
  if (parts.size() < 5) return "has fewer than five parts";
  const uint32_t first_argument = ParseUnsigned(parts[2]).value_or(0);
  return Require(first_argument != 0 &&
                     first_argument <= signature.members.size() + (signature.variadic ? 1 : 0),
                 "names no argument as the first to format");
}

Fault CheckZeroedVariant(Context& context, std::string_view name, AttributeListId list,
                         const Type& signature) {
  const GlobalId id = context.FindGlobal(name);
  if (!id || !context.module().global(id).is_function()) return {};
  const Global& variant = context.module().global(id);
  const AttributeTable& table = context.module().attributes();
  const Attribute* family = table.Find(list, AttributeSlot::kFunction, "alloc-family");
  const Attribute* its_family =
      table.Find(variant.attributes, AttributeSlot::kFunction, "alloc-family");
  if (family != nullptr && (its_family == nullptr || its_family->value != family->value)) {
    return "names a function of another family";
  }
  const Attribute* kind =
      table.Find(variant.attributes, AttributeSlot::kFunction, AttributeKind::kAllocKind);
  if (kind == nullptr || (kind->integer & kZeroes) == 0)
    return "names a function that does not zero";
  const Type& its_signature = context.module().types()[variant.value_type];
  return Require(its_signature.element == signature.element &&
                     std::ranges::equal(its_signature.members, signature.members),
                 "names a function of another type");
}

// Those of AArch64's matrix extension, of which each group allows one.
Fault CheckMatrixState(std::span<const Attribute> set, std::string_view key) {
  const auto excludes = [&](std::initializer_list<std::string_view> group) {
    return IsAmong(key, group) && std::ranges::any_of(set, [&](const Attribute& other) {
             return other.key != key && IsAmong(other.key, group);
           });
  };
  return Require(
      !excludes({"aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"}) &&
          !excludes({"aarch64_new_za", "aarch64_in_za", "aarch64_out_za", "aarch64_inout_za",
                     "aarch64_preserves_za", "aarch64_za_state_agnostic"}) &&
          !excludes({"aarch64_new_zt0", "aarch64_in_zt0", "aarch64_out_zt0", "aarch64_inout_zt0",
                     "aarch64_preserves_zt0", "aarch64_za_state_agnostic"}),
      "conflicts with another on the same state");
}

}  // namespace

Fault CheckAttributeValue(Context& context, const Attribute& attribute) {
  if (attribute.type && attribute.type.index() >= context.module().types().size()) {
    return "names a type that does not exist";
  }
  switch (attribute.kind) {
    case AttributeKind::kString:
      return CheckStringValue(context, attribute);
    case AttributeKind::kAlign:
    case AttributeKind::kAlignStack:
      return Require(std::popcount(attribute.integer) <= 1 &&
                         attribute.integer <= BytesOf(Alignment::kLargest),
                     "is not a power of two up to 2^32");
    case AttributeKind::kDereferenceable:
    case AttributeKind::kDereferenceableOrNull:
      return Require(attribute.integer != 0 || context.is_bitcode(), "is of no bytes");
    case AttributeKind::kByVal:
    case AttributeKind::kByRef:
    case AttributeKind::kInAlloca:
    case AttributeKind::kPreallocated:
      return CheckPassedType(context, attribute);
    case AttributeKind::kNoFpClass:
      return Require(attribute.integer != 0 && attribute.integer <= kAllFloatClasses,
                     "is not a set of classes");
    case AttributeKind::kRange:
      return CheckRangeAttribute(attribute.bounds);
    case AttributeKind::kInitializes:
      return CheckInitializedRanges(attribute.bounds);
    case AttributeKind::kAllocKind:
      return CheckAllocKind(attribute.integer);
    case AttributeKind::kVScaleRange:
      return CheckVScaleRange(context, attribute.integer);
    default:
      return {};
  }
}

Fault CheckFunctionAttribute(Context& context, const Attribute& attribute, AttributeListId list,
                             const Type& signature) {
  const AttributeTable& table = context.module().attributes();
  if (attribute.kind == AttributeKind::kAllocSize) {
    return CheckAllocSize(context.module().types(), signature, attribute.integer);
  }
  const std::string_view key = attribute.key;
  if (key.starts_with("aarch64_")) {
    return CheckMatrixState(table.set(table.SetOf(list, AttributeSlot::kFunction)), key);
  }
  if (key == "sign-return-address-key" && context.Since(19)) {
    return Require(table.Find(list, AttributeSlot::kFunction, "sign-return-address") != nullptr,
                   "needs \"sign-return-address\"");
  }
  if (key == "vector-function-abi-variant" && context.Since(18)) {
    // As LLVM does, this reads a list of variants as one, whose other name is long.
    return Require(IsVectorVariant(attribute.value, signature.members.size()),
                   "names no variant of this function");
  }
  if (key == "modular-format") return CheckModularFormat(attribute.value, signature);
  if (key == "alloc-variant-zeroed")
    return CheckZeroedVariant(context, attribute.value, list, signature);
  return {};
}

bool DependsOnFunction(const Attribute& attribute) {
  return attribute.kind == AttributeKind::kAllocSize || attribute.key.starts_with("aarch64_") ||
         IsAmong(attribute.key, {"sign-return-address-key", "vector-function-abi-variant",
                                 "modular-format", "alloc-variant-zeroed"});
}

}  // namespace cfgkit::verify
