// The schema of instructions: opcodes, their flags, and the keywords that they carry.

#ifndef CFG_IR_OPCODES_H_
#define CFG_IR_OPCODES_H_

#include <cstdint>
#include <iterator>
#include <span>
#include <string_view>

#include "cfg/ir/dialect.h"
#include "cfg/ir/schema/atomics.h"

namespace cfgkit {

// Each comment lists the operands, and then a terminator's outgoing edges, in order.
enum class Opcode : uint8_t {
  kRemoved,     // What is left of an erased instruction. It is in no block.
  kRet,         // [value?]
  kBr,          // [condition?]; edges: taken if true, taken if false
  kSwitch,      // [condition, case value...]; edges: default, case...
  kIndirectBr,  // [address]; edges: destination...
  kInvoke,      // As kCall; edges: normal, unwind
  kCallBr,      // As kCall; edges: fall-through, indirect...
  kResume,      // [exception]
  kUnreachable,
  kCleanupRet,   // [pad]; edges: unwind?
  kCatchRet,     // [pad]; edges: destination
  kCatchSwitch,  // [parent pad]; edges: handler..., unwind if kHasUnwindEdge
  kAdd,          // Binary operators: [left, right]
  kSub,
  kMul,
  kUDiv,
  kSDiv,
  kURem,
  kSRem,
  kShl,
  kLShr,
  kAShr,
  kAnd,
  kOr,
  kXor,
  kFAdd,
  kFSub,
  kFMul,
  kFDiv,
  kFRem,
  kTrunc,  // Casts, fneg and freeze: [value]
  kZExt,
  kSExt,
  kFPToUI,
  kFPToSI,
  kUIToFP,
  kSIToFP,
  kFPTrunc,
  kFPExt,
  kPtrToInt,
  kIntToPtr,
  kBitCast,
  kAddrSpaceCast,
  kPtrToAddr,
  kFNeg,
  kFreeze,
  kICmp,  // [left, right]; see Inst::predicate
  kFCmp,
  kSelect,          // [condition, if true, if false]
  kPhi,             // [input...], parallel to the incoming edges of its block
  kGetElementPtr,   // [base, index...]; immediates: source type
  kExtractElement,  // [vector, index]
  kInsertElement,   // [vector, element, index]
  kShuffleVector,   // [left, right, mask]
  kExtractValue,    // [aggregate]; immediates: index...
  kInsertValue,     // [aggregate, value]; immediates: index...
  kAlloca,          // [count]; immediates: allocated type
  kLoad,            // [address]
  kStore,           // [address, value]
  kFence,
  kCmpXchg,      // [address, expected, replacement]
  kAtomicRmw,    // [address, value]
  kCall,         // See CallView
  kVaArg,        // [list]
  kLandingPad,   // [clause...]; a clause of array type is a filter
  kCatchPad,     // [catchswitch, argument...]
  kCleanupPad,   // [parent pad, argument...]
  kDebugRecord,  // See DebugRecordView
};
inline constexpr int kOpcodeCount = static_cast<int>(Opcode::kDebugRecord) + 1;

enum class OpcodeClass : uint8_t { kTerminator, kIntegerBinary, kFloatBinary, kCast, kOther };

// Which keywords the bits of `Inst::flags` stand for. The bits are those of bitcode.
enum class FlagFamily : uint8_t {
  kNone,
  kWrap,
  kTruncWrap,
  kExact,
  kDisjoint,
  kNonNeg,
  kSameSign,
  kGep,
  kFastMath,
  kCastFastMath,
};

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
inline constexpr uint8_t kWeak = 2;           // cmpxchg
inline constexpr uint8_t kBareResult = 4;     // A cmpxchg older than 3.5, which yields no i1.
inline constexpr uint8_t kInAlloca = 1;       // alloca
inline constexpr uint8_t kSwiftError = 2;     // alloca
inline constexpr uint8_t kCleanup = 1;        // landingpad
inline constexpr uint8_t kHasUnwindEdge = 1;  // catchswitch

struct OpcodeInfo {
  std::string_view spelling;
  OpcodeClass opcode_class;
  bool pooled;  // Its operands are in the body's pool, not in the instruction.
  FlagFamily flags;
  uint8_t code;  // The number that bitcode gives a binary operator or cast.
  Feature needs;
};

// In the order of `Opcode`.
inline constexpr OpcodeInfo kOpcodes[] = {
    {"<removed>", OpcodeClass::kOther, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"ret", OpcodeClass::kTerminator, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"br", OpcodeClass::kTerminator, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"switch", OpcodeClass::kTerminator, true, FlagFamily::kNone, 0, Feature::kAlways},
    {"indirectbr", OpcodeClass::kTerminator, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"invoke", OpcodeClass::kTerminator, true, FlagFamily::kNone, 0, Feature::kAlways},
    {"callbr", OpcodeClass::kTerminator, true, FlagFamily::kNone, 0, Feature::kCallBr},
    {"resume", OpcodeClass::kTerminator, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"unreachable", OpcodeClass::kTerminator, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"cleanupret", OpcodeClass::kTerminator, false, FlagFamily::kNone, 0, Feature::kFunclets},
    {"catchret", OpcodeClass::kTerminator, false, FlagFamily::kNone, 0, Feature::kFunclets},
    {"catchswitch", OpcodeClass::kTerminator, false, FlagFamily::kNone, 0, Feature::kFunclets},
    {"add", OpcodeClass::kIntegerBinary, false, FlagFamily::kWrap, 0, Feature::kAlways},
    {"sub", OpcodeClass::kIntegerBinary, false, FlagFamily::kWrap, 1, Feature::kAlways},
    {"mul", OpcodeClass::kIntegerBinary, false, FlagFamily::kWrap, 2, Feature::kAlways},
    {"udiv", OpcodeClass::kIntegerBinary, false, FlagFamily::kExact, 3, Feature::kAlways},
    {"sdiv", OpcodeClass::kIntegerBinary, false, FlagFamily::kExact, 4, Feature::kAlways},
    {"urem", OpcodeClass::kIntegerBinary, false, FlagFamily::kNone, 5, Feature::kAlways},
    {"srem", OpcodeClass::kIntegerBinary, false, FlagFamily::kNone, 6, Feature::kAlways},
    {"shl", OpcodeClass::kIntegerBinary, false, FlagFamily::kWrap, 7, Feature::kAlways},
    {"lshr", OpcodeClass::kIntegerBinary, false, FlagFamily::kExact, 8, Feature::kAlways},
    {"ashr", OpcodeClass::kIntegerBinary, false, FlagFamily::kExact, 9, Feature::kAlways},
    {"and", OpcodeClass::kIntegerBinary, false, FlagFamily::kNone, 10, Feature::kAlways},
    {"or", OpcodeClass::kIntegerBinary, false, FlagFamily::kDisjoint, 11, Feature::kAlways},
    {"xor", OpcodeClass::kIntegerBinary, false, FlagFamily::kNone, 12, Feature::kAlways},
    {"fadd", OpcodeClass::kFloatBinary, false, FlagFamily::kFastMath, 0, Feature::kAlways},
    {"fsub", OpcodeClass::kFloatBinary, false, FlagFamily::kFastMath, 1, Feature::kAlways},
    {"fmul", OpcodeClass::kFloatBinary, false, FlagFamily::kFastMath, 2, Feature::kAlways},
    {"fdiv", OpcodeClass::kFloatBinary, false, FlagFamily::kFastMath, 4, Feature::kAlways},
    {"frem", OpcodeClass::kFloatBinary, false, FlagFamily::kFastMath, 6, Feature::kAlways},
    {"trunc", OpcodeClass::kCast, false, FlagFamily::kTruncWrap, 0, Feature::kAlways},
    {"zext", OpcodeClass::kCast, false, FlagFamily::kNonNeg, 1, Feature::kAlways},
    {"sext", OpcodeClass::kCast, false, FlagFamily::kNone, 2, Feature::kAlways},
    {"fptoui", OpcodeClass::kCast, false, FlagFamily::kNone, 3, Feature::kAlways},
    {"fptosi", OpcodeClass::kCast, false, FlagFamily::kNone, 4, Feature::kAlways},
    {"uitofp", OpcodeClass::kCast, false, FlagFamily::kNonNeg, 5, Feature::kAlways},
    {"sitofp", OpcodeClass::kCast, false, FlagFamily::kNone, 6, Feature::kAlways},
    {"fptrunc", OpcodeClass::kCast, false, FlagFamily::kCastFastMath, 7, Feature::kAlways},
    {"fpext", OpcodeClass::kCast, false, FlagFamily::kCastFastMath, 8, Feature::kAlways},
    {"ptrtoint", OpcodeClass::kCast, false, FlagFamily::kNone, 9, Feature::kAlways},
    {"inttoptr", OpcodeClass::kCast, false, FlagFamily::kNone, 10, Feature::kAlways},
    {"bitcast", OpcodeClass::kCast, false, FlagFamily::kNone, 11, Feature::kAlways},
    {"addrspacecast", OpcodeClass::kCast, false, FlagFamily::kNone, 12, Feature::kAlways},
    {"ptrtoaddr", OpcodeClass::kCast, false, FlagFamily::kNone, 13, Feature::kPtrToAddr},
    {"fneg", OpcodeClass::kOther, false, FlagFamily::kFastMath, 0, Feature::kFNeg},
    {"freeze", OpcodeClass::kOther, false, FlagFamily::kNone, 0, Feature::kFreeze},
    {"icmp", OpcodeClass::kOther, false, FlagFamily::kSameSign, 0, Feature::kAlways},
    {"fcmp", OpcodeClass::kOther, false, FlagFamily::kFastMath, 0, Feature::kAlways},
    {"select", OpcodeClass::kOther, true, FlagFamily::kFastMath, 0, Feature::kAlways},
    {"phi", OpcodeClass::kOther, true, FlagFamily::kFastMath, 0, Feature::kAlways},
    {"getelementptr", OpcodeClass::kOther, true, FlagFamily::kGep, 0, Feature::kAlways},
    {"extractelement", OpcodeClass::kOther, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"insertelement", OpcodeClass::kOther, true, FlagFamily::kNone, 0, Feature::kAlways},
    {"shufflevector", OpcodeClass::kOther, true, FlagFamily::kNone, 0, Feature::kAlways},
    {"extractvalue", OpcodeClass::kOther, true, FlagFamily::kNone, 0, Feature::kAlways},
    {"insertvalue", OpcodeClass::kOther, true, FlagFamily::kNone, 0, Feature::kAlways},
    {"alloca", OpcodeClass::kOther, true, FlagFamily::kNone, 0, Feature::kAlways},
    {"load", OpcodeClass::kOther, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"store", OpcodeClass::kOther, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"fence", OpcodeClass::kOther, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"cmpxchg", OpcodeClass::kOther, true, FlagFamily::kNone, 0, Feature::kAlways},
    {"atomicrmw", OpcodeClass::kOther, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"call", OpcodeClass::kOther, true, FlagFamily::kFastMath, 0, Feature::kAlways},
    {"va_arg", OpcodeClass::kOther, false, FlagFamily::kNone, 0, Feature::kAlways},
    {"landingpad", OpcodeClass::kOther, true, FlagFamily::kNone, 0, Feature::kAlways},
    {"catchpad", OpcodeClass::kOther, true, FlagFamily::kNone, 0, Feature::kFunclets},
    {"cleanuppad", OpcodeClass::kOther, true, FlagFamily::kNone, 0, Feature::kFunclets},
    {"#dbg", OpcodeClass::kOther, true, FlagFamily::kNone, 0, Feature::kDebugRecords},
};
static_assert(std::size(kOpcodes) == kOpcodeCount);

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
