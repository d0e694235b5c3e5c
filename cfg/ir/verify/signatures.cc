#include "cfg/ir/verify/signatures.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/verify/nodes.h"
#include "cfg/ir/verify/type_traits.h"

namespace cfgkit::verify {
namespace {

// The kinds of metadata parameter that take one of a few strings. Each is between spaces.
constexpr std::pair<std::string_view, std::string_view> kWordLists[] = {
    {"exceptions", " fpexcept.ignore fpexcept.maytrap fpexcept.strict "},
    {"rounding",
     " round.dynamic round.tonearest round.tonearestaway round.downward round.upward "
     "round.towardzero "},
    {"fixed_rounding",
     " round.tonearest round.tonearestaway round.downward round.upward round.towardzero "},
    {"fcmp", " oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une "},
    {"icmp", " eq ne ugt uge ult ule sgt sge slt sle "},
};

std::string_view WordsOf(std::string_view kind) {
  const auto* found =
      std::ranges::find(kWordLists, kind, [](const auto& row) { return row.first; });
  return found == std::end(kWordLists) ? "" : found->second;
}

[[gnu::noinline]] bool IsOneOf(std::string_view word, std::string_view words) {
  return words.find(std::string(" ").append(word).append(" ")) != words.npos &&
         word.find(' ') == word.npos;
}

// Returns what comes before the separator, and leaves what follows it.
std::string_view TakeUntil(std::string_view& text, std::string_view separator) {
  const size_t end = text.find(separator);
  const std::string_view taken = text.substr(0, end);
  text = end == text.npos ? "" : text.substr(end + separator.size());
  return taken;
}

uint64_t LeadingNumber(std::string_view text) {
  uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// Whether `text` begins as the name of a type does in the name of an overload.
bool BeginsWithMangledType(std::string_view text) {
  for (std::string_view start : {"i", "f", "v", "p", "a", "nxv", "bf", "ppcf", "x"}) {
    if (text.starts_with(start) && text.size() > start.size() &&
        absl::ascii_isdigit(text[start.size()])) {
      return true;
    }
  }
  return text.starts_with("s_") || text.starts_with("sl_") || text.starts_with("isVoid");
}

class FormMatcher {
 public:
  explicit FormMatcher(const Module& module) : module_(module), types_(module.types()) {}

  bool Match(std::string_view form, const Type& function, std::vector<ArgumentRule>& rules) {
    if (!PairResult(TakeUntil(form, " ("), function.element)) return false;
    form.remove_suffix(1);
    if (form.ends_with("...") != function.variadic) return false;
    uint32_t position = 0;
    for (; !form.empty() && form != "..."; ++position) {
      if (position == function.members.size()) return false;
      Pair(TakeRule(TakeUntil(form, ", "), position, rules), function.members[position]);
    }
    return position == function.members.size() &&
           std::ranges::all_of(pairs_,
                               [&](const auto& pair) { return Fits(pair.first, pair.second); });
  }

 private:
  // Returns the pattern of the parameter's type.
  static std::string_view TakeRule(std::string_view parameter, uint32_t position,
                                   std::vector<ArgumentRule>& rules) {
    if (const std::string_view words = WordsOf(parameter); !words.empty()) {
      rules.push_back({.position = position, .words = words});
      return "metadata";
    }
    if (!parameter.starts_with('#')) return parameter;
    const std::string_view pattern = TakeUntil(parameter, ":").substr(1);
    ArgumentRule rule = {
        .position = position, .words = {}, .least = LeadingNumber(TakeUntil(parameter, ".."))};
    if (!parameter.empty()) rule.most = LeadingNumber(parameter);
    rules.push_back(rule);
    return pattern;
  }

  bool PairResult(std::string_view pattern, TypeId id) {
    if (!pattern.starts_with('{')) {
      Pair(pattern, id);
      return true;
    }
    const Type& type = types_[id];
    pattern = pattern.substr(1, pattern.size() - 2);
    if (type.kind != TypeKind::kStruct ||
        std::ranges::count(pattern, ',') + 1 != std::ssize(type.members)) {
      return false;
    }
    for (TypeId member : type.members) Pair(TakeUntil(pattern, ", "), member);
    return true;
  }

  void Pair(std::string_view pattern, TypeId type) {
    if (pattern.size() > 2 && pattern[1] == '=') {
      named_[pattern[0] - 'A'] = type;
      pattern.remove_prefix(2);
    }
    pairs_.emplace_back(pattern, type);
  }

  TypeId Named(char letter) const { return named_[letter - 'A']; }
  const Type& ScalarOf(TypeId id) const { return types_[types_.ScalarOf(id)]; }

  bool Fits(std::string_view pattern, TypeId id) const {
    const Type& type = types_[id];
    if (pattern.size() == 3 && pattern[1] == '/') {
      const Type& whole = types_[Named(pattern[0])];
      return type.is_vector() && type.element == whole.element && type.scalable == whole.scalable &&
             type.length * (pattern[2] - '0') == whole.length;
    }
    const std::string_view base = pattern.substr(0, pattern.find_first_of("~^<>"));
    bool describes_element = false;
    for (pattern.remove_prefix(base.size()); !pattern.empty(); pattern.remove_prefix(2)) {
      if (!IsRelated(id, pattern[0], Named(pattern[1]))) return false;
      describes_element = describes_element || pattern[0] == '~';
    }
    return FitsBase(base, describes_element ? types_.ScalarOf(id) : id);
  }

  bool IsRelated(TypeId id, char relation, TypeId other) const {
    if (relation == '~') return SameShape(types_[id], types_[other]);
    if (relation == '^') return types_.ScalarOf(id) == types_.ScalarOf(other);
    return relation == '<' ? ScalarOf(id).bits < ScalarOf(other).bits
                           : ScalarOf(id).bits > ScalarOf(other).bits;
  }

  bool FitsBase(std::string_view base, TypeId id) const {
    const Type& type = types_[id];
    if (base.size() == 1) return id == Named(base[0]);
    if (base[0] == '*') return id == types_.ScalarOf(Named(base[1]));
    if (base[0] == 'i' && absl::ascii_isdigit(base[1])) {
      return type.is_integer() && type.bits == LeadingNumber(base.substr(1));
    }
    if (base == "any") return true;
    if (base == "iN") return type.is_integer();
    if (base == "int") return ScalarOf(id).is_integer();
    if (base == "fp") return ScalarOf(id).is_float();
    if (base == "anyptr") return type.is_pointer();
    // Other releases and their forks differ in which pointers may have an address space.
    if (base == "ptr") {
      return type.is_pointer() && (type.address_space == 0 || module_.body_source() != nullptr ||
                                   module_.dialect().version != Llvm(22));
    }
    if (base == "vector") return type.is_vector();
    if (base == "ints") return type.is_vector() && ScalarOf(id).is_integer();
    if (base == "fps") return type.is_vector() && ScalarOf(id).is_float();
    if (base == "ptrs") return type.is_vector() && ScalarOf(id).is_pointer();
    if (base == "bits") return type.is_vector() && type.element == kInt1Type;
    return base == InfoOf(type.kind).spelling;
  }

  const Module& module_;
  const TypeTable& types_;
  std::array<TypeId, 3> named_;
  std::vector<std::pair<std::string_view, TypeId>> pairs_;
};

}  // namespace

std::string_view SignatureOf(const Global& function) {
  const IntrinsicInfo& row = *function.intrinsic;
  if (row.signature.empty() || !IsIntrinsicName(function.name)) return {};
  const std::string_view rest =
      function.name.substr(std::min(row.name.size(), function.name.size()));
  // Passes read the arguments of whatever has the id of a row.
  const bool is_overload = rest.empty() || BeginsWithMangledType(rest.substr(1));
  return is_overload || row.id != Intrinsic::kOther ? row.signature : "";
}

std::optional<int> MatchSignature(const Module& module, std::string_view signature,
                                  const Type& type, std::vector<ArgumentRule>& rules) {
  const size_t earlier_rules = rules.size();
  for (int form = 0; !signature.empty(); ++form) {
    if (FormMatcher(module).Match(TakeUntil(signature, " | "), type, rules)) return form;
    rules.resize(earlier_rules);
  }
  return std::nullopt;
}

bool MatchesSchema(const Module& module, const Global& function) {
  std::vector<ArgumentRule> rules;
  return MatchSignature(module, SignatureOf(function), module.types()[function.value_type], rules)
      .has_value();
}

Fault CheckArgument(const IrView& ir, const ArgumentRule& rule, ValueId argument) {
  if (!rule.words.empty()) {
    return Require(IsOneOf(Operand(ir, argument.metadata()).string(), rule.words),
                   "a metadata argument is not one of its parameter's strings");
  }
  if (!IsPlainNumber(ir, argument)) return "an immediate argument is not a plain number";
  const uint64_t number = ir.constant(argument).word(0);
  return Require(number >= rule.least && number <= rule.most,
                 "an immediate argument is out of range");
}

}  // namespace cfgkit::verify
