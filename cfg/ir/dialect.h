// What the consumers of a module understand.

#ifndef CFG_IR_DIALECT_H_
#define CFG_IR_DIALECT_H_

#include <cstdint>
#include <string_view>

namespace cfgkit {

// An LLVM release. Releases compare in order of age.
enum class LlvmVersion : uint16_t {};

constexpr LlvmVersion Llvm(int major, int minor = 0) {
  return static_cast<LlvmVersion>(major * 100 + minor);
}
constexpr int MajorOf(LlvmVersion version) { return static_cast<int>(version) / 100; }
constexpr int MinorOf(LlvmVersion version) { return static_cast<int>(version) % 100; }

inline constexpr LlvmVersion kOldestLlvm = Llvm(3, 2);
inline constexpr LlvmVersion kNewestLlvm = Llvm(23);
// In a column for the last release that has something.
inline constexpr LlvmVersion kCurrent{UINT16_MAX};
inline constexpr LlvmVersion kNever{0};

// Something that a module may hold only if its dialect has it.
enum class Feature : uint8_t {
  kAlways,
  kOpaquePointers,  // Excludes typed pointers.
  kFunclets,        // With the token type and operand bundles.
  kStringTable,
  kFNeg,
  kCallBr,
  kFreeze,
  kPhiFastMath,
  kPoison,
  kArgList,
  kDisjoint,
  kNonNeg,
  kDebugRecords,
  kGepNoWrap,
  kTruncNoWrap,
  kSameSign,
  kCastFastMath,
  kAtomGroups,
  kAtomicFAdd,
  kAtomicFMax,
  kAtomicWrap,
  kAtomicUSub,
  kAtomicFMaximum,
  kPtrToAddr,
  kIntToFloatFastMath,
  kAtomicFMaximumNum,
  kVectorAtomics,
  kPreferredAlignment,
  kAsmTargets,
};
inline constexpr int kFeatureCount = static_cast<int>(Feature::kAsmTargets) + 1;

struct FeatureInfo {
  std::string_view name;
  LlvmVersion since;
};
const FeatureInfo& InfoOf(Feature feature);

class FeatureSet {
 public:
  constexpr bool Has(Feature feature) const { return (bits_ & Bit(feature)) != 0; }
  constexpr void Add(Feature feature) { bits_ |= Bit(feature); }
  constexpr void Remove(Feature feature) { bits_ &= ~Bit(feature); }
  constexpr void Add(FeatureSet other) { bits_ |= other.bits_; }
  bool operator==(const FeatureSet&) const = default;

 private:
  static constexpr uint64_t Bit(Feature feature) {
    return uint64_t{1} << static_cast<int>(feature);
  }

  uint64_t bits_ = Bit(Feature::kAlways);
};

// Producers mix features of several releases, so passes ask `Has` and never compare versions.
struct Dialect {
  // Exactly what that release has by default.
  static Dialect Of(LlvmVersion version);

  bool Has(Feature feature) const { return features.Has(feature); }
  // Whether it has the types and attributes that came with that release.
  bool HasWordsOf(LlvmVersion since) const { return since <= version || since <= borrows_from; }

  // The release whose record layouts the module is written in.
  LlvmVersion version = kOldestLlvm;
  FeatureSet features;
  // A later release whose types or attributes the file holds, as those of forks of LLVM do.
  LlvmVersion borrows_from = kOldestLlvm;
};

}  // namespace cfgkit

#endif  // CFG_IR_DIALECT_H_
