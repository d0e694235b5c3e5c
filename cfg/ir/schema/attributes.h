// The schema of attributes.

#ifndef CFG_IR_SCHEMA_ATTRIBUTES_H_
#define CFG_IR_SCHEMA_ATTRIBUTES_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "cfg/ir/dialect.h"

namespace cfgkit {

// The numbers are those of bitcode. A file from a newer LLVM may hold others.
// clang-format off
enum class AttributeKind : uint32_t {
  kString,  // Known by its key.
  kAlign, kAlwaysInline, kByVal, kInlineHint, kInReg, kMinSize, kNaked, kNest, kNoAlias, kNoBuiltin,
  kNoCapture, kNoDuplicate, kNoImplicitFloat, kNoInline, kNonLazyBind, kNoRedZone, kNoReturn,
  kNoUnwind, kOptSize, kReadNone, kReadOnly, kReturned, kReturnsTwice, kSignExt, kAlignStack, kSsp,
  kSspReq, kSspStrong, kStructRet, kSanitizeAddress, kSanitizeThread, kSanitizeMemory, kUwTable,
  kZeroExt, kBuiltin, kCold, kOptNone, kInAlloca, kNonNull, kJumpTable, kDereferenceable,
  kDereferenceableOrNull, kConvergent, kSafeStack, kArgMemOnly, kSwiftSelf, kSwiftError, kNoRecurse,
  kInaccessibleMemOnly, kInaccessibleMemOrArgMemOnly, kAllocSize, kWriteOnly, kSpeculatable,
  kStrictFp, kSanitizeHwAddress, kNoCfCheck, kOptForFuzzing, kShadowCallStack,
  kSpeculativeLoadHardening, kImmArg, kWillReturn, kNoFree, kNoSync, kSanitizeMemTag, kPreallocated,
  kNoMerge, kNullPointerIsValid, kNoUndef, kByRef, kMustProgress, kNoCallback, kHot, kNoProfile,
  kVScaleRange, kSwiftAsync, kNoSanitizeCoverage, kElementType, kDisableSanitizerInstrumentation,
  kNoSanitizeBounds, kAllocAlign, kAllocPtr, kAllocKind, kPresplitCoroutine, kFnRetThunkExtern,
  kSkipProfile, kMemory, kNoFpClass, kOptDebug, kWritable, kCoroOnlyDestroyWhenComplete,
  kDeadOnUnwind, kRange, kSanitizeNumericalStability, kInitializes, kHybridPatchable,
  kSanitizeRealtime, kSanitizeRealtimeBlocking, kCoroElideSafe, kNoExt, kNoDivergenceSource,
  kSanitizeType, kCaptures, kDeadOnReturn, kSanitizeAllocToken, kNoCreateUndefOrPoison,
  kDenormalFpEnv, kNoOutline, kFlatten, kNoIpa,
};
// clang-format on

// What an attribute carries.
enum class AttributeForm : uint8_t { kFlag, kInteger, kType, kRange, kRangeList, kString };

// The bits of `AttributeInfo::places`.
inline constexpr uint8_t kOnFunction = 1;  // Or on a call as a whole.
inline constexpr uint8_t kOnParameter = 2;
inline constexpr uint8_t kOnResult = 4;

// The types of parameter or result that an attribute fits.
enum class AttributeFit : uint8_t {
  kAny,
  kValue,  // All but void.
  kInteger,
  kIntegers,  // Or a vector of them.
  kPointer,
  kPointers,  // Or a vector of them.
  kFloats,    // Or a vector, an array or a literal struct of one such type.
};

struct AttributeInfo {
  AttributeKind kind;
  std::string_view spelling;
  AttributeForm form;  // In the newest LLVM. Older files hold some as plain flags.
  LlvmVersion since;
  uint8_t places = kOnFunction;
  AttributeFit fits = AttributeFit::kAny;
  LlvmVersion until = kCurrent;  // The last release that writes it. Later ones still read it.
};

// Every known attribute but kString, in order of kind.
std::span<const AttributeInfo> KnownAttributes();

// Null for kString and for an unknown kind.
const AttributeInfo* FindInfo(AttributeKind kind);

}  // namespace cfgkit

#endif  // CFG_IR_SCHEMA_ATTRIBUTES_H_
