#include "cfg/ir/opcodes.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace cfgkit {
namespace {

constexpr FlagInfo kWrapFlags[] = {{"nuw", kNoUnsignedWrap}, {"nsw", kNoSignedWrap}};
constexpr FlagInfo kTruncWrapFlags[] = {{"nuw", kNoUnsignedWrap, Feature::kTruncNoWrap},
                                        {"nsw", kNoSignedWrap, Feature::kTruncNoWrap}};
constexpr FlagInfo kExactFlags[] = {{"exact", kExact}};
constexpr FlagInfo kDisjointFlags[] = {{"disjoint", kDisjoint, Feature::kDisjoint}};
constexpr FlagInfo kNonNegFlags[] = {{"nneg", kNonNeg, Feature::kNonNeg}};
constexpr FlagInfo kSameSignFlags[] = {{"samesign", kSameSign, Feature::kSameSign}};
constexpr FlagInfo kGepFlags[] = {{"inbounds", kGepInBounds},
                                  {"nusw", kGepNoUnsignedSignedWrap, Feature::kGepNoWrap},
                                  {"nuw", kGepNoUnsignedWrap, Feature::kGepNoWrap}};
constexpr FlagInfo kFastMathFlags[] = {{"fast", kAllFastMath}, {"reassoc", 0x80}, {"nnan", 0x02},
                                       {"ninf", 0x04},         {"nsz", 0x08},     {"arcp", 0x10},
                                       {"contract", 0x20},     {"afn", 0x40}};

// Those of uitofp. All but the last are those of sitofp.
constexpr auto kIntToFloatFlags = [] {
  std::array<FlagInfo, std::size(kFastMathFlags) + 1> flags = {};
  std::ranges::copy(kFastMathFlags, flags.begin());
  for (FlagInfo& flag : flags) flag.needs = Feature::kIntToFloatFastMath;
  flags.back() = kNonNegFlags[0];
  return flags;
}();

// Looks `value` up in a table of spellings whose first row is for `first`.
template <typename Enum, size_t kSize>
std::string_view SpellingIn(const std::string_view (&rows)[kSize], Enum value,
                            Enum first = Enum()) {
  const size_t index = static_cast<size_t>(value) - static_cast<size_t>(first);
  return index < kSize ? rows[index] : std::string_view();
}

}  // namespace

std::span<const FlagInfo> FlagsOf(FlagFamily family) {
  switch (family) {
    case FlagFamily::kNone:
      break;
    case FlagFamily::kWrap:
      return kWrapFlags;
    case FlagFamily::kTruncWrap:
      return kTruncWrapFlags;
    case FlagFamily::kExact:
      return kExactFlags;
    case FlagFamily::kDisjoint:
      return kDisjointFlags;
    case FlagFamily::kNonNeg:
      return kNonNegFlags;
    case FlagFamily::kSameSign:
      return kSameSignFlags;
    case FlagFamily::kGep:
      return kGepFlags;
    case FlagFamily::kFastMath:
    case FlagFamily::kCastFastMath:
      return kFastMathFlags;
    case FlagFamily::kSignedToFloat:
      return std::span(kIntToFloatFlags).first(std::size(kFastMathFlags));
    case FlagFamily::kUnsignedToFloat:
      return kIntToFloatFlags;
  }
  return {};
}

std::string_view Spelling(Predicate predicate) {
  static constexpr std::string_view kFloat[] = {"false", "oeq", "ogt", "oge", "olt", "ole",
                                                "one",   "ord", "uno", "ueq", "ugt", "uge",
                                                "ult",   "ule", "une", "true"};
  static constexpr std::string_view kInteger[] = {"eq",  "ne",  "ugt", "uge", "ult",
                                                  "ule", "sgt", "sge", "slt", "sle"};
  return IsIntegerPredicate(predicate) ? SpellingIn(kInteger, predicate, Predicate::kEq)
                                       : SpellingIn(kFloat, predicate);
}

std::string_view Spelling(Ordering ordering) {
  static constexpr std::string_view kRows[] = {"",        "unordered", "monotonic", "acquire",
                                               "release", "acq_rel",   "seq_cst"};
  return SpellingIn(kRows, ordering);
}

std::string_view Spelling(DebugRecordKind kind) {
  static constexpr std::string_view kRows[] = {"dbg_value", "dbg_declare", "dbg_assign",
                                               "",          "dbg_label",   "dbg_declare_value"};
  return SpellingIn(kRows, kind, DebugRecordKind::kValue);
}

std::string_view Spelling(TailKind kind) {
  static constexpr std::string_view kRows[] = {"", "tail", "musttail", "notail"};
  return SpellingIn(kRows, kind);
}

}  // namespace cfgkit
