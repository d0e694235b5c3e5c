// The schema of instructions: one row for each opcode. A new row adds an enumerator to `Opcode`,
// and the reader, writer, parser, printer and verifier then fail to compile until they know of it.

#ifndef CFG_IR_SCHEMA_OPCODES_H_
#define CFG_IR_SCHEMA_OPCODES_H_

#include <cstdint>
#include <string_view>

#include "cfg/ir/dialect.h"
#include "cfg/ir/schema/effects.h"

// Each comment lists the operands, and then a terminator's outgoing edges, in order. The functions
// that make a row are below.
// clang-format off
#define CFGKIT_OPCODES(X) \
  /* What is left of an erased instruction. It is in no block. */ \
  X(kRemoved, Other("<removed>", kNoRecord, {0, 0}, kNone)) \
  CFGKIT_TERMINATORS(X) CFGKIT_BINARY_OPERATORS(X, X) CFGKIT_CASTS(X, X) CFGKIT_OTHER_OPCODES(X)

#define CFGKIT_TERMINATORS(X) \
  /* [value?] */ \
  X(kRet, Terminator("ret", 10, {0, 1}, {0, 0})) \
  /* [condition?]; edges: taken if true, taken if false */ \
  X(kBr, Terminator("br", 11, {0, 1}, {1, 2})) \
  /* [condition, case value...]; edges: default, case... */ \
  X(kSwitch, Terminator("switch", 12, {1, kMany}, {1, kMany})) \
  /* [address]; edges: destination... */ \
  X(kIndirectBr, Terminator("indirectbr", 31, {1, 1}, {0, kMany}).May(kTraps)) \
  /* As kCall; edges: normal, unwind */ \
  X(kInvoke, Terminator("invoke", 13, {1, kMany}, {2, 2}).May(kAny)) \
  /* As kCall; edges: fall-through, indirect... */ \
  X(kCallBr, Terminator("callbr", 57, {1, kMany}, {1, kMany}) \
      .May(kAny).Needs(Feature::kCallBr)) \
  /* [exception] */ \
  X(kResume, Terminator("resume", 39, {1, 1}, {0, 0}).May(kUnwinds)) \
  X(kUnreachable, Terminator("unreachable", 15, {0, 0}, {0, 0}).May(kTraps)) \
  /* [pad]; edges: unwind? */ \
  X(kCleanupRet, Terminator("cleanupret", 48, {1, 1}, {0, 1}) \
      .May(kUnwinds).Needs(Feature::kFunclets)) \
  /* [pad]; edges: destination */ \
  X(kCatchRet, Terminator("catchret", 49, {1, 1}, {1, 1}) \
      .May(kReads | kWrites).Needs(Feature::kFunclets)) \
  /* [parent pad]; edges: handler..., unwind if kHasUnwindEdge */ \
  X(kCatchSwitch, Terminator("catchswitch", 52, {1, 1}, {1, kMany}) \
      .May(kUnwinds).Needs(Feature::kFunclets))

// [left, right]
#define CFGKIT_BINARY_OPERATORS(FIRST, X) \
  FIRST(kAdd, IntegerBinary("add", 0).With(FlagFamily::kWrap).ConstantUntil(kCurrent)) \
  X(kSub, IntegerBinary("sub", 1).With(FlagFamily::kWrap).ConstantUntil(kCurrent)) \
  X(kMul, IntegerBinary("mul", 2).With(FlagFamily::kWrap).ConstantUntil(Llvm(20))) \
  X(kUDiv, IntegerBinary("udiv", 3).With(FlagFamily::kExact).May(kTraps).ConstantUntil(Llvm(14))) \
  X(kSDiv, IntegerBinary("sdiv", 4).With(FlagFamily::kExact).May(kTraps).ConstantUntil(Llvm(14))) \
  X(kURem, IntegerBinary("urem", 5).May(kTraps).ConstantUntil(Llvm(14))) \
  X(kSRem, IntegerBinary("srem", 6).May(kTraps).ConstantUntil(Llvm(14))) \
  X(kShl, IntegerBinary("shl", 7).With(FlagFamily::kWrap).ConstantUntil(Llvm(18))) \
  X(kLShr, IntegerBinary("lshr", 8).With(FlagFamily::kExact).ConstantUntil(Llvm(17))) \
  X(kAShr, IntegerBinary("ashr", 9).With(FlagFamily::kExact).ConstantUntil(Llvm(17))) \
  X(kAnd, IntegerBinary("and", 10).ConstantUntil(Llvm(17))) \
  X(kOr, IntegerBinary("or", 11).With(FlagFamily::kDisjoint).ConstantUntil(Llvm(17))) \
  X(kXor, IntegerBinary("xor", 12).ConstantUntil(kCurrent)) \
  X(kFAdd, FloatBinary("fadd", 0).ConstantUntil(Llvm(14))) \
  X(kFSub, FloatBinary("fsub", 1).ConstantUntil(Llvm(14))) \
  X(kFMul, FloatBinary("fmul", 2).ConstantUntil(Llvm(14))) \
  X(kFDiv, FloatBinary("fdiv", 4).ConstantUntil(Llvm(14))) \
  X(kFRem, FloatBinary("frem", 6).ConstantUntil(Llvm(14)))

// [value]
#define CFGKIT_CASTS(FIRST, X) \
  FIRST(kTrunc, Cast("trunc", 0).With(FlagFamily::kTruncWrap).ConstantUntil(kCurrent)) \
  X(kZExt, Cast("zext", 1).With(FlagFamily::kNonNeg).ConstantUntil(Llvm(17))) \
  X(kSExt, Cast("sext", 2).ConstantUntil(Llvm(17))) \
  X(kFPToUI, Cast("fptoui", 3).ConstantUntil(Llvm(17))) \
  X(kFPToSI, Cast("fptosi", 4).ConstantUntil(Llvm(17))) \
  X(kUIToFP, Cast("uitofp", 5).With(FlagFamily::kUnsignedToFloat).ConstantUntil(Llvm(17))) \
  X(kSIToFP, Cast("sitofp", 6).With(FlagFamily::kSignedToFloat).ConstantUntil(Llvm(17))) \
  X(kFPTrunc, Cast("fptrunc", 7).With(FlagFamily::kCastFastMath).ConstantUntil(Llvm(17))) \
  X(kFPExt, Cast("fpext", 8).With(FlagFamily::kCastFastMath).ConstantUntil(Llvm(17))) \
  X(kPtrToInt, Cast("ptrtoint", 9).ConstantUntil(kCurrent)) \
  X(kIntToPtr, Cast("inttoptr", 10).ConstantUntil(kCurrent)) \
  X(kBitCast, Cast("bitcast", 11).ConstantUntil(kCurrent)) \
  X(kAddrSpaceCast, Cast("addrspacecast", 12).ConstantUntil(kCurrent)) \
  X(kPtrToAddr, Cast("ptrtoaddr", 13).Needs(Feature::kPtrToAddr).ConstantUntil(kCurrent))

#define CFGKIT_OTHER_OPCODES(X) \
  /* [value] */ \
  X(kFNeg, Operator("fneg", 56, 1) \
      .With(FlagFamily::kFastMath).Needs(Feature::kFNeg).ConstantUntil(Llvm(15))) \
  X(kFreeze, Operator("freeze", 58, 1).Needs(Feature::kFreeze)) \
  /* [left, right]; see Inst::predicate */ \
  X(kICmp, Operator("icmp", 28, 2).With(FlagFamily::kSameSign).ConstantUntil(Llvm(18))) \
  X(kFCmp, Operator("fcmp", 28, 2).With(FlagFamily::kFastMath).ConstantUntil(Llvm(18))) \
  /* [condition, if true, if false] */ \
  X(kSelect, Operator("select", 29, 3).With(FlagFamily::kFastMath).ConstantUntil(Llvm(16))) \
  /* [input...], parallel to the incoming edges of its block */ \
  X(kPhi, Other("phi", 16, {0, kMany}, kNone).With(FlagFamily::kFastMath)) \
  /* [base, index...]; immediates: source type */ \
  X(kGetElementPtr, Other("getelementptr", 43, {1, kMany}, kNone) \
      .With(FlagFamily::kGep).ConstantUntil(kCurrent)) \
  /* [vector, index] */ \
  X(kExtractElement, Operator("extractelement", 6, 2).ConstantUntil(kCurrent)) \
  /* [vector, element, index] */ \
  X(kInsertElement, Operator("insertelement", 7, 3).ConstantUntil(kCurrent)) \
  /* [left, right, mask] */ \
  X(kShuffleVector, Operator("shufflevector", 8, 3).ConstantUntil(kCurrent)) \
  /* [aggregate]; immediates: index... */ \
  X(kExtractValue, Other("extractvalue", 26, {1, 1}, kNone).WithImmediates()) \
  /* [aggregate, value]; immediates: index... */ \
  X(kInsertValue, Other("insertvalue", 27, {2, 2}, kNone).WithImmediates()) \
  /* [count]; immediates: allocated type */ \
  X(kAlloca, Other("alloca", 19, {1, 1}, kStays).WithImmediates()) \
  /* [address], and [address, value]. See EffectsOf for volatile and atomic ones. */ \
  X(kLoad, Other("load", 20, {1, 1}, kReads | kTraps)) \
  X(kStore, Other("store", 44, {2, 2}, kWrites | kTraps)) \
  X(kFence, Other("fence", 36, {0, 0}, kReads | kWrites | kSynchronizes)) \
  /* [address, expected, replacement] */ \
  X(kCmpXchg, Other("cmpxchg", 46, {3, 3}, kReads | kWrites | kSynchronizes | kTraps)) \
  /* [address, value] */ \
  X(kAtomicRmw, Other("atomicrmw", 59, {2, 2}, kReads | kWrites | kSynchronizes | kTraps)) \
  /* See CallView */ \
  X(kCall, Other("call", 34, {1, kMany}, kAny).With(FlagFamily::kFastMath)) \
  /* [list] */ \
  X(kVaArg, Other("va_arg", 23, {1, 1}, kReads | kWrites | kTraps)) \
  /* [clause...]; a clause of array type is a filter */ \
  X(kLandingPad, Other("landingpad", 47, {0, kMany}, kStays)) \
  /* [catchswitch, argument...] */ \
  X(kCatchPad, Other("catchpad", 50, {1, kMany}, kStays | kReads | kWrites) \
      .Needs(Feature::kFunclets)) \
  /* [parent pad, argument...] */ \
  X(kCleanupPad, Other("cleanuppad", 51, {1, kMany}, kStays).Needs(Feature::kFunclets)) \
  /* See DebugRecordView. Each DebugRecordKind has its own record. */ \
  X(kDebugRecord, Other("#dbg", kNoRecord, {2, kMany}, kStays).Needs(Feature::kDebugRecords))

// The labels of a whole list, for a switch without a default: `case CFGKIT_ANY_CAST:`.
#define CFGKIT_ANY_BINARY CFGKIT_BINARY_OPERATORS(CFGKIT_FIRST_LABEL, CFGKIT_NEXT_LABEL)
#define CFGKIT_ANY_CAST CFGKIT_CASTS(CFGKIT_FIRST_LABEL, CFGKIT_NEXT_LABEL)
#define CFGKIT_FIRST_LABEL(name, ...) ::cfgkit::Opcode::name
#define CFGKIT_NEXT_LABEL(name, ...) : case ::cfgkit::Opcode::name
// clang-format on

namespace cfgkit {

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
  kSignedToFloat,
  kUnsignedToFloat,  // Bitcode has its fast-math bits one place higher, above `nneg`.
};

// How many operands or edges an instruction may have.
struct Arity {
  static constexpr uint8_t kMany = UINT8_MAX;

  constexpr bool Allows(uint64_t count) const {
    return count >= least && (most == kMany || count <= most);
  }

  uint8_t least = 0;
  uint8_t most = 0;
};

struct alignas(32) OpcodeInfo {
  static constexpr uint8_t kNoRecord = 0;

  std::string_view spelling;
  OpcodeClass opcode_class;
  uint8_t record;    // The code of the record that holds it in today's bitcode.
  uint8_t code = 0;  // The number of a binary operator or cast within that record.
  Arity operands;
  Arity edges = {};
  bool pooled = false;  // Its operands are in the body's pool, not in the instruction.
  Effects effects;
  FlagFamily flags = FlagFamily::kNone;
  Feature needs = Feature::kAlways;  // Its first release is that of this feature.
  LlvmVersion last = kCurrent;
  // The last release that has it as a constant expression.
  LlvmVersion last_as_constant = kNever;
};

namespace opcode_rows {

using enum Effects;
inline constexpr uint8_t kMany = Arity::kMany;
inline constexpr uint8_t kNoRecord = OpcodeInfo::kNoRecord;

struct Row {
  template <typename Column>
  constexpr Row Set(Column OpcodeInfo::*column, Column value) const {
    Row row = *this;
    row.info.*column = value;
    return row;
  }

  constexpr Row May(Effects effects) const {
    return Set(&OpcodeInfo::effects, info.effects | effects);
  }
  constexpr Row With(FlagFamily flags) const { return Set(&OpcodeInfo::flags, flags); }
  constexpr Row WithImmediates() const { return Set(&OpcodeInfo::pooled, true); }
  constexpr Row Needs(Feature feature) const { return Set(&OpcodeInfo::needs, feature); }
  constexpr Row ConstantUntil(LlvmVersion last) const {
    return Set(&OpcodeInfo::last_as_constant, last);
  }

  OpcodeInfo info;
};

constexpr Row Other(std::string_view spelling, uint8_t record, Arity operands, Effects effects,
                    OpcodeClass opcode_class = OpcodeClass::kOther) {
  return {{.spelling = spelling,
           .opcode_class = opcode_class,
           .record = record,
           .operands = operands,
           .pooled = operands.most > 2,
           .effects = effects}};
}
constexpr Row Terminator(std::string_view spelling, uint8_t record, Arity operands, Arity edges) {
  return Other(spelling, record, operands, kStays, OpcodeClass::kTerminator)
      .Set(&OpcodeInfo::edges, edges);
}
constexpr Row Operator(std::string_view spelling, uint8_t record, uint8_t operands,
                       OpcodeClass opcode_class = OpcodeClass::kOther) {
  return Other(spelling, record, {operands, operands}, kNone, opcode_class);
}
constexpr Row IntegerBinary(std::string_view spelling, uint8_t code) {
  return Operator(spelling, 2, 2, OpcodeClass::kIntegerBinary).Set(&OpcodeInfo::code, code);
}
constexpr Row FloatBinary(std::string_view spelling, uint8_t code) {
  return Operator(spelling, 2, 2, OpcodeClass::kFloatBinary)
      .Set(&OpcodeInfo::code, code)
      .With(FlagFamily::kFastMath);
}
constexpr Row Cast(std::string_view spelling, uint8_t code) {
  return Operator(spelling, 3, 1, OpcodeClass::kCast).Set(&OpcodeInfo::code, code);
}

#define CFGKIT_OPCODE_ROW(name, ...) (__VA_ARGS__).info,
inline constexpr OpcodeInfo kOpcodes[] = {CFGKIT_OPCODES(CFGKIT_OPCODE_ROW)};
#undef CFGKIT_OPCODE_ROW

}  // namespace opcode_rows

// In the order of `Opcode`.
using opcode_rows::kOpcodes;

}  // namespace cfgkit

#endif  // CFG_IR_SCHEMA_OPCODES_H_
