// The schema of the operations of atomicrmw.

#ifndef CFG_IR_SCHEMA_ATOMICS_H_
#define CFG_IR_SCHEMA_ATOMICS_H_

#include <cstdint>
#include <string_view>

#include "cfg/ir/dialect.h"

namespace cfgkit {

// The numbers are those of bitcode.
// clang-format off
enum class RmwOperation : uint8_t {
  kXchg, kAdd, kSub, kAnd, kNand, kOr, kXor, kMax, kMin, kUMax, kUMin, kFAdd, kFSub, kFMax, kFMin,
  kUIncWrap, kUDecWrap, kUSubCond, kUSubSat, kFMaximum, kFMinimum, kFMaximumNum, kFMinimumNum,
};
// clang-format on
inline constexpr RmwOperation kLastRmwOperation = RmwOperation::kFMinimumNum;

enum class RmwOperand : uint8_t {
  kInteger,  // With Feature::kVectorAtomics, also a fixed vector of them.
  kFloat,    // Or a fixed vector of them.
  kScalar,   // An integer, a floating-point number or a pointer.
};

struct RmwInfo {
  std::string_view spelling;
  RmwOperand operand;
  Feature needs = Feature::kAlways;  // It gives the first release.
};

// Null for a number that the enumeration lacks.
const RmwInfo* FindInfo(RmwOperation operation);
// Empty for such a number.
std::string_view Spelling(RmwOperation operation);

}  // namespace cfgkit

#endif  // CFG_IR_SCHEMA_ATOMICS_H_
