// Opcodes, their flags, and the keywords that they carry.

#ifndef CFG_IR_OPCODES_H_
#define CFG_IR_OPCODES_H_

#include <cstdint>
#include <iterator>
#include <span>
#include <string_view>

#include "cfg/ir/dialect.h"
#include "cfg/ir/schema/atomics.h"
#include "cfg/ir/schema/opcodes.h"

namespace cfgkit {

// kRet, kBr, kAdd and so on. schema/opcodes.h lists them, each with its operands and edges.
#define CFGKIT_OPCODE_NAME(name, ...) name,
enum class Opcode : uint8_t { CFGKIT_OPCODES(CFGKIT_OPCODE_NAME) };
#undef CFGKIT_OPCODE_NAME
inline constexpr int kOpcodeCount = std::size(kOpcodes);

inline constexpr uint8_t kNoUnsignedWrap = 1;
inline constexpr uint8_t kNoSignedWrap = 2;
inline constexpr uint8_t kExact = 1;
inline constexpr uint8_t kDisjoint = 1;
inline constexpr uint8_t kNonNeg = 1;
inline constexpr uint8_t kSameSign = 1;
inline constexpr uint8_t kGepNoUnsignedSignedWrap = 2;
inline constexpr uint8_t kGepInBounds = 1 | kGepNoUnsignedSignedWrap;
inline constexpr uint8_t kGepNoUnsignedWrap = 4;
inline constexpr uint8_t kAllFastMath = 0xFE;  // Bit 0 is how old files say this; it is never held.

// Flags of instructions whose family is kNone.
inline constexpr uint8_t kVolatile = 1;       // load, store, cmpxchg, atomicrmw
inline constexpr uint8_t kElementwise = 2;    // atomicrmw
inline constexpr uint8_t kWeak = 2;           // cmpxchg
inline constexpr uint8_t kBareResult = 4;     // A cmpxchg older than 3.5, which yields no i1.
inline constexpr uint8_t kInAlloca = 1;       // alloca
inline constexpr uint8_t kSwiftError = 2;     // alloca
inline constexpr uint8_t kCleanup = 1;        // landingpad
inline constexpr uint8_t kHasUnwindEdge = 1;  // catchswitch

constexpr const OpcodeInfo& InfoOf(Opcode opcode) { return kOpcodes[static_cast<int>(opcode)]; }

constexpr bool IsTerminator(Opcode opcode) {
  return InfoOf(opcode).opcode_class == OpcodeClass::kTerminator;
}
constexpr bool IsBinary(Opcode opcode) {
  return InfoOf(opcode).opcode_class == OpcodeClass::kIntegerBinary ||
         InfoOf(opcode).opcode_class == OpcodeClass::kFloatBinary;
}
constexpr bool IsCast(Opcode opcode) { return InfoOf(opcode).opcode_class == OpcodeClass::kCast; }
constexpr bool IsCall(Opcode opcode) {
  return opcode == Opcode::kCall || opcode == Opcode::kInvoke || opcode == Opcode::kCallBr;
}
constexpr bool IsAccess(Opcode opcode) {
  return opcode == Opcode::kLoad || opcode == Opcode::kStore || opcode == Opcode::kCmpXchg ||
         opcode == Opcode::kAtomicRmw;
}
// An instruction that unwind edges lead to, and that comes first in its block after the phis.
constexpr bool IsPad(Opcode opcode) {
  return opcode == Opcode::kLandingPad || opcode == Opcode::kCatchPad ||
         opcode == Opcode::kCleanupPad || opcode == Opcode::kCatchSwitch;
}

struct FlagInfo {
  std::string_view spelling;
  uint8_t bits;
  Feature needs = Feature::kAlways;
};

// In printing order. A keyword that implies later ones (`fast`, `inbounds`) holds their bits too.
std::span<const FlagInfo> FlagsOf(FlagFamily family);

// The numbers of these three enumerations are those of bitcode.
// clang-format off
enum class Predicate : uint8_t {
  kFalse, kOeq, kOgt, kOge, kOlt, kOle, kOne, kOrd,
  kUno, kUeq, kFUgt, kFUge, kFUlt, kFUle, kUne, kTrue,
  kEq = 32, kNe, kUgt, kUge, kUlt, kUle, kSgt, kSge, kSlt, kSle,
};

enum class Ordering : uint8_t {
  kNotAtomic, kUnordered, kMonotonic, kAcquire, kRelease, kAcquireRelease, kSequential,
};

enum class DebugRecordKind : uint8_t {
  kValue = 61, kDeclare, kAssign, kLabel = 65, kDeclareValue,
};
// clang-format on

enum class TailKind : uint8_t { kNone, kTail, kMustTail, kNoTail };

constexpr bool IsIntegerPredicate(Predicate predicate) { return predicate >= Predicate::kEq; }

// Each is empty for a number that the enumeration lacks, and for kNotAtomic and TailKind::kNone.
std::string_view Spelling(Predicate predicate);
std::string_view Spelling(Ordering ordering);
std::string_view Spelling(DebugRecordKind kind);  // "dbg_value"
std::string_view Spelling(TailKind kind);

}  // namespace cfgkit

#endif  // CFG_IR_OPCODES_H_
