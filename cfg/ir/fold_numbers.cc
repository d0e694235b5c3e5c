#include "cfg/ir/fold_numbers.h"

#include "cfg/ir/ir_view.h"

namespace cfgkit::internal {

std::optional<uint64_t> FoldNumbers(Opcode opcode, uint32_t bits, uint64_t left, uint64_t right) {
  const auto result_if = [](bool valid, auto compute) {
    return valid ? std::optional<uint64_t>(compute()) : std::nullopt;
  };
  const int64_t signed_left = SignExtend(left, bits);
  const int64_t signed_right = SignExtend(right, bits);
  switch (opcode) {
    case Opcode::kTrunc:
    case Opcode::kZExt:
    case Opcode::kIntToPtr:
    case Opcode::kPtrToInt:
    case Opcode::kBitCast:
      return left;
    case Opcode::kSExt:
      return signed_left;
    case Opcode::kAdd:
      return left + right;
    case Opcode::kSub:
      return left - right;
    case Opcode::kMul:
      return left * right;
    case Opcode::kAnd:
      return left & right;
    case Opcode::kOr:
      return left | right;
    case Opcode::kXor:
      return left ^ right;
    case Opcode::kUDiv:
      return result_if(right != 0, [&] { return left / right; });
    case Opcode::kURem:
      return result_if(right != 0, [&] { return left % right; });
    case Opcode::kSDiv:
      return result_if(signed_right > 0, [&] { return signed_left / signed_right; });
    case Opcode::kSRem:
      return result_if(signed_right > 0, [&] { return signed_left % signed_right; });
    case Opcode::kShl:
      return result_if(right < bits, [&] { return left << right; });
    case Opcode::kLShr:
      return result_if(right < bits, [&] { return left >> right; });
    case Opcode::kAShr:
      return result_if(right < bits, [&] { return signed_left >> right; });
    default:
      return std::nullopt;
  }
}

}  // namespace cfgkit::internal
