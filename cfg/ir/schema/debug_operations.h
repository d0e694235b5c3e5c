// The schema of the operations in a DIExpression.

#ifndef CFG_IR_SCHEMA_DEBUG_OPERATIONS_H_
#define CFG_IR_SCHEMA_DEBUG_OPERATIONS_H_

#include <cstdint>

namespace cfgkit {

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
