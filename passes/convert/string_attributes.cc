#include "passes/convert/string_attributes.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "cfg/ir/schema/attribute_numbers.h"

namespace cfgkit::convert {
namespace {

struct StringSpelling {
  std::string_view key = {};
  std::string_view value = {};
};

struct PromotedAttribute {
  AttributeKind kind;
  StringSpelling was;
};
constexpr PromotedAttribute kPromotedAttributes[] = {
    {AttributeKind::kNullPointerIsValid, {"null-pointer-is-valid", "true"}},
    {AttributeKind::kPresplitCoroutine, {"coroutine.presplit", "0"}},
    {AttributeKind::kNoOutline, {"nooutline"}},
};

// With no key, one side says it by saying nothing. The newest rows come first.
struct RespeltString {
  int since;
  StringSpelling was;
  StringSpelling is;
  bool is_only_down = false;  // The older spelling is still one of its own.
};
constexpr RespeltString kRespeltStrings[] = {
    {23, {"uniform-work-group-size", "true"}, {"uniform-work-group-size"}},
    {23, {"uniform-work-group-size", "false"}, {}},
    {22, {"frame-pointer", "non-leaf"}, {"frame-pointer", "non-leaf-no-reserve"}, true},
    {19, {"frame-pointer", "non-leaf"}, {"frame-pointer", "reserved"}, true},
    {19, {"branch-target-enforcement", "true"}, {"branch-target-enforcement"}},
    {19, {"branch-target-enforcement", "false"}, {}},
    {19, {"branch-protection-pauth-lr", "true"}, {"branch-protection-pauth-lr"}},
    {19, {"branch-protection-pauth-lr", "false"}, {}},
    {19, {"guarded-control-stack", "true"}, {"guarded-control-stack"}},
    {19, {"guarded-control-stack", "false"}, {}},
    {11, {"nvptx-f32ftz", "true"}, {"denormal-fp-math-f32", "preserve-sign,preserve-sign"}},
    {11,
     {"denormal-fp-math", "preserve-sign"},
     {"denormal-fp-math", "preserve-sign,preserve-sign"},
     true},
    {11,
     {"denormal-fp-math", "positive-zero"},
     {"denormal-fp-math", "positive-zero,positive-zero"},
     true},
    {8, {"no-frame-pointer-elim", "true"}, {"frame-pointer", "all"}},
    {8, {"no-frame-pointer-elim-non-leaf"}, {"frame-pointer", "non-leaf"}},
    {8, {"no-frame-pointer-elim", "false"}, {}},
};

// These ask the back end for code, which an older one would silently leave out or get wrong. A key
// stands for all that begin with it, and an empty value for any.
struct BindingString {
  int since;
  StringSpelling spelling;
};
constexpr BindingString kBindingStrings[] = {
    {8, {"sign-return-address", "all"}},
    {8, {"sign-return-address", "non-leaf"}},
    {10, {"patchable-function-entry"}},
    {11, {"probe-stack", "inline-asm"}},
    {15, {"zero-call-used-regs"}},
    {16, {"aarch64_pstate_"}},
    {18, {"aarch64_in"}},
    {18, {"aarch64_out_"}},
    {18, {"aarch64_new_"}},
    {19, {"ptrauth-"}},
};

constexpr std::string_view kDenormalKey = "denormal-fp-math";
constexpr std::string_view kFloatDenormalKey = "denormal-fp-math-f32";
constexpr std::string_view kDenormalStrings[] = {"ieee", "preserve-sign", "positive-zero",
                                                 "dynamic"};
constexpr int kDenormalPairBits = 2 * kDenormalModeBits;

Attribute AttributeOf(StringSpelling spelling) {
  return {.form = AttributeForm::kString, .key = spelling.key, .value = spelling.value};
}

Attribute* FindString(std::vector<Attribute>& set, std::string_view key) {
  for (Attribute& attribute : set) {
    if (attribute.kind == AttributeKind::kString && attribute.key == key) return &attribute;
  }
  return nullptr;
}

// Returns whether it was there.
bool TakeString(std::vector<Attribute>& set, StringSpelling spelling) {
  const Attribute* found = spelling.key.empty() ? nullptr : FindString(set, spelling.key);
  if (found == nullptr || found->value != spelling.value) return false;
  set.erase(set.begin() + (found - set.data()));
  return true;
}

// The output's mode and the input's, from "output,input" or from one name for both.
std::optional<uint64_t> TakeDenormalPair(std::vector<Attribute>& set, std::string_view key) {
  const Attribute* found = FindString(set, key);
  if (found == nullptr) return std::nullopt;
  const std::string_view text = found->value;
  const auto mode_of = [](std::string_view name) -> uint64_t {
    return std::find(kDenormalStrings, std::end(kDenormalStrings), name) - kDenormalStrings;
  };
  const uint64_t output = mode_of(text.substr(0, text.find(',')));
  const uint64_t input = mode_of(text.substr(text.find(',') + 1));
  if (std::max(output, input) == std::size(kDenormalStrings)) return std::nullopt;
  TakeString(set, {key, text});
  return output | input << kDenormalModeBits;
}

void AddUnlessPresent(std::vector<Attribute>& set, const Attribute& added) {
  for (const Attribute& attribute : set) {
    if (attribute.kind == added.kind && attribute.key == added.key) return;
  }
  set.push_back(added);
}

// The usual 64-bit processors that `llc -mcpu=help` lists in every release from 7 on.
constexpr std::string_view kOldProcessors[] = {
    "x86-64",   "nocona",         "core2",       "penryn",     "nehalem", "corei7",
    "westmere", "haswell",        "sandybridge", "ivybridge",  "skylake", "broadwell",
    "btver2",   "skylake-avx512", "znver1",      "silvermont", "k8",      "opteron"};

// A back end that does not know the processor goes by the features, and clang leaves it to the
// processor to say that it has 64 bits. With no features listed, it is better that it stops.
void State64Bits(Module& module, std::vector<Attribute>& set) {
  const Attribute* processor = FindString(set, "target-cpu");
  if (processor == nullptr || std::ranges::count(kOldProcessors, processor->value) != 0 ||
      !module.header().triple.starts_with("x86_64"))
    return;
  Attribute* features = FindString(set, "target-features");
  if (features == nullptr || features->value.empty() ||
      features->value.find("64bit") != std::string_view::npos)
    return;
  features->value = module.Save("+64bit," + std::string(features->value));
}

void PromoteStrings(const Conversion& conversion, std::vector<Attribute>& set) {
  for (const auto& [kind, was] : kPromotedAttributes) {
    if (FindInfo(kind)->since <= conversion.to() && TakeString(set, was)) {
      AddUnlessPresent(set, {.kind = kind});
    }
  }
  if (conversion.to() < FindInfo(AttributeKind::kDenormalFpEnv)->since) return;
  const uint64_t usual = TakeDenormalPair(set, kDenormalKey).value_or(0);
  const uint64_t modes = usual | TakeDenormalPair(set, kFloatDenormalKey).value_or(usual)
                                     << kDenormalPairBits;
  if (modes == 0) return;
  AddUnlessPresent(
      set,
      {.kind = AttributeKind::kDenormalFpEnv, .form = AttributeForm::kInteger, .integer = modes});
}

}  // namespace

Attribute StringBefore(AttributeKind kind) {
  for (const PromotedAttribute& row : kPromotedAttributes) {
    if (row.kind == kind) return AttributeOf(row.was);
  }
  return {};
}

void AppendDenormalStrings(Module& module, uint64_t modes, std::vector<Attribute>& out) {
  const auto append = [&](std::string_view key, uint64_t pair) {
    std::string text(kDenormalStrings[Truncate(pair, kDenormalModeBits)]);
    text.append(",").append(kDenormalStrings[pair >> kDenormalModeBits]);
    AddUnlessPresent(out, AttributeOf({key, module.Save(text)}));
  };
  const uint64_t usual = Truncate(modes, kDenormalPairBits);
  const uint64_t of_float = Truncate(modes >> kDenormalPairBits, kDenormalPairBits);
  if (usual != 0) append(kDenormalKey, usual);
  // Before LLVM 11, `float` has a mode of its own only on NVPTX, and there only that one counts.
  const bool is_nvptx = module.header().triple.starts_with("nvptx");
  if (of_float != usual || (is_nvptx && of_float != 0)) append(kFloatDenormalKey, of_float);
}

void ConvertStringAttributes(const Conversion& conversion, std::vector<Attribute>& set,
                             std::vector<std::string>& refused) {
  for (const RespeltString& row : kRespeltStrings) {
    const bool goes_down = conversion.Before(row.since);
    if (!goes_down && row.is_only_down) continue;
    const StringSpelling replacement = goes_down ? row.was : row.is;
    if (TakeString(set, goes_down ? row.is : row.was) && !replacement.key.empty()) {
      AddUnlessPresent(set, AttributeOf(replacement));
    }
  }
  PromoteStrings(conversion, set);
  if (conversion.to() < conversion.from()) State64Bits(conversion.module(), set);
  for (const auto& [since, spelling] : kBindingStrings) {
    if (!conversion.Before(since) || conversion.from() < Llvm(since)) continue;
    for (const Attribute& attribute : set) {
      if (attribute.key.starts_with(spelling.key) &&
          (spelling.value.empty() || attribute.value == spelling.value)) {
        refused.push_back('"' + std::string(attribute.key) + '"');
      }
    }
  }
}

}  // namespace cfgkit::convert
