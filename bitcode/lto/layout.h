// The records and bits of a summary block.

#ifndef BITCODE_LTO_LAYOUT_H_
#define BITCODE_LTO_LAYOUT_H_

#include <cstdint>

#include "cfg/ir/dialect.h"

namespace cfgkit::lto {

namespace summary_code {
enum : uint32_t {
  // value, flags, instructions, function flags, references, of which read-only, of which
  // write-only, reference..., callee...
  kFunction = 1,
  kFunctionWithHotness = 2,  // The same, with a number after each callee.
  kVariable = 3,             // value, flags, variable flags, reference...
  kAlias = 7,                // value, flags, aliasee
  kVersion = 10,
  // These five describe the next function.
  kTypeTests = 11,            // type...
  kAssumedCalls = 12,         // (type, offset)...
  kCheckedCalls = 13,         // (type, offset)...
  kAssumedConstantCall = 14,  // type, offset, argument...
  kCheckedConstantCall = 15,  // type, offset, argument...
  kValueGuid = 16,            // value, GUID or its high and low half
  kFunctionWithFrequency = 19,
  kFlags = 20,
  kTypeMembers = 22,  // start and size of the name, (offset, vtable)...
  kVtable = 23,  // value, flags, variable flags, references, reference..., (function, offset)...
  kBlockCount = 24,
  kParameterAccess = 25,
  // These five are MemProf's.
  kCallsite = 26,
  kAllocation = 27,
  kStackIds = 30,
  kContextIds = 31,
  kContextTree = 32,
};
}  // namespace summary_code

// Of the whole summary.
inline constexpr uint64_t kSplitUnit = 1 << 3;
inline constexpr uint64_t kUnifiedLto = 1 << 9;

// Of any global. The linkage has the low four bits.
inline constexpr uint64_t kNotImportable = 1 << 4;
inline constexpr uint64_t kLive = 1 << 5;
inline constexpr uint64_t kDsoLocal = 1 << 6;
inline constexpr uint64_t kCanAutoHide = 1 << 7;
inline constexpr int kVisibilityShift = 8;

// Of a function.
inline constexpr uint64_t kReadsNothing = 1 << 0;
inline constexpr uint64_t kOnlyReads = 1 << 1;
inline constexpr uint64_t kNoRecursion = 1 << 2;
inline constexpr uint64_t kResultDoesNotAlias = 1 << 3;
inline constexpr uint64_t kNeverInlined = 1 << 4;
inline constexpr uint64_t kAlwaysInlined = 1 << 5;
inline constexpr uint64_t kNeverUnwinds = 1 << 6;
inline constexpr uint64_t kThrowsItself = 1 << 7;
inline constexpr uint64_t kHasUnknownCall = 1 << 8;
inline constexpr uint64_t kMustBeUnreachable = 1 << 9;

// Of a variable.
inline constexpr uint64_t kMayBeReadOnly = 1 << 0;
inline constexpr uint64_t kMayBeWriteOnly = 1 << 1;
inline constexpr uint64_t kConstantVariable = 1 << 2;
inline constexpr int kVcallVisibilityShift = 3;

// After a callee: a weight, and then since LLVM 18 a bit for a tail call.
inline constexpr int kHotnessBits = 3;
inline constexpr int kFrequencyBits = 28;
inline constexpr uint32_t kCriticalHotness = 4;
inline constexpr LlvmVersion kTailCallsSince = Llvm(18);

// The versions of the block that brought a field. Those before 3 go with no string table.
inline constexpr uint64_t kOldestVersion = 3;
inline constexpr uint64_t kFunctionFlagsVersion = 4;
inline constexpr uint64_t kReadOnlyVersion = 5;  // And the flags of variables.
inline constexpr uint64_t kWriteOnlyVersion = 7;
inline constexpr uint64_t kVtablesVersion = 7;
inline constexpr uint64_t kBlockCountVersion = 9;
inline constexpr uint64_t kHalvedGuidVersion = 11;

struct VersionSince {
  uint64_t version;
  LlvmVersion since;
};
inline constexpr VersionSince kVersions[] = {
    {14, Llvm(23)}, {12, Llvm(20)}, {10, Llvm(19)}, {9, Llvm(11)}, {8, Llvm(10)},
    {7, Llvm(9)},   {6, Llvm(8)},   {4, Llvm(6)},   {3, Llvm(5)},
};

// The newest that the release reads, or 0.
constexpr uint64_t SummaryVersionOf(LlvmVersion release) {
  for (const VersionSince& row : kVersions) {
    if (row.since <= release) return row.version;
  }
  return 0;
}

}  // namespace cfgkit::lto

#endif  // BITCODE_LTO_LAYOUT_H_
