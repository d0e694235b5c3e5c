// The schema of the operations in a DIExpression.

#ifndef CFG_IR_SCHEMA_DEBUG_OPERATIONS_H_
#define CFG_IR_SCHEMA_DEBUG_OPERATIONS_H_

#include <cstdint>

#include "cfg/ir/dialect.h"

namespace cfgkit {

// Those that need special treatment.
namespace operation {
inline constexpr uint64_t kDeref = 0x06;
inline constexpr uint64_t kConstU = 0x10;
inline constexpr uint64_t kConstS = 0x11;
inline constexpr uint64_t kAnd = 0x1A;
inline constexpr uint64_t kMinus = 0x1C;
inline constexpr uint64_t kPlus = 0x22;
inline constexpr uint64_t kPlusUConst = 0x23;
inline constexpr uint64_t kBitPiece = 0x9D;
inline constexpr uint64_t kStackValue = 0x9F;
inline constexpr uint64_t kFragment = 0x1000;
inline constexpr uint64_t kConvert = 0x1001;  // Its second argument is a DW_ATE keyword.
inline constexpr uint64_t kArgument = 0x1005;
}  // namespace operation

// The first release from LLVM 7 on whose verifier takes the operation. What is not listed has been
// seen in none, and so counts as the newest's.
constexpr LlvmVersion FirstReleaseWithOperation(uint64_t code) {
  struct Row {
    uint16_t first;
    uint16_t last;
    uint8_t since;
  };
  constexpr Row kRows[] = {
      {0x06, 0x06, 7},       // deref
      {0x10, 0x10, 7},       // constu
      {0x11, 0x11, 12},      // consts
      {0x12, 0x12, 7},       // dup
      {0x14, 0x14, 12},      // over
      {0x16, 0x16, 7},       // swap
      {0x17, 0x17, 22},      // rot
      {0x18, 0x18, 7},       // xderef
      {0x19, 0x19, 22},      // abs
      {0x1A, 0x1E, 7},       // and, div, minus, mod, mul
      {0x1F, 0x1F, 22},      // neg
      {0x20, 0x27, 7},       // not, or, plus, plus_uconst, shl, shr, shra, xor
      {0x29, 0x2E, 17},      // The comparisons
      {0x30, 0x30, 7},       // lit0
      {0x50, 0x90, 10},      // reg0 to breg31, regx
      {0x92, 0x92, 10},      // bregx
      {0x94, 0x94, 9},       // deref_size
      {0x97, 0x97, 11},      // push_object_address
      {0x9F, 0x9F, 7},       // stack_value
      {0x1000, 0x1000, 7},   // LLVM_fragment
      {0x1001, 0x1002, 9},   // LLVM_convert, LLVM_tag_offset
      {0x1003, 0x1003, 10},  // LLVM_entry_value
      {0x1004, 0x1004, 12},  // LLVM_implicit_pointer
      {0x1005, 0x1005, 13},  // LLVM_arg
      {0x1006, 0x1007, 19},  // LLVM_extract_bits_sext and _zext
  };
  for (const Row& row : kRows) {
    if (code >= row.first && code <= row.last) return Llvm(row.since);
  }
  return kNewestLlvm;
}

// How many arguments follow the operation with this code.
constexpr uint32_t OperationArgumentCount(uint64_t code) {
  switch (code) {
    case 0x92:    // DW_OP_bregx
    case 0x1000:  // DW_OP_LLVM_fragment
    case 0x1001:  // DW_OP_LLVM_convert
    case 0x1006:  // DW_OP_LLVM_extract_bits_sext
    case 0x1007:  // DW_OP_LLVM_extract_bits_zext
      return 2;
    case 0x10:    // DW_OP_constu
    case 0x11:    // DW_OP_consts
    case 0x23:    // DW_OP_plus_uconst
    case 0x90:    // DW_OP_regx
    case 0x94:    // DW_OP_deref_size
    case 0x1002:  // DW_OP_LLVM_tag_offset
    case 0x1003:  // DW_OP_LLVM_entry_value
    case 0x1005:  // DW_OP_LLVM_arg
      return 1;
    default:
      return code >= 0x70 && code <= 0x8F ? 1 : 0;  // DW_OP_breg0 to DW_OP_breg31
  }
}

}  // namespace cfgkit

#endif  // CFG_IR_SCHEMA_DEBUG_OPERATIONS_H_
