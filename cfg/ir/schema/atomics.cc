#include "cfg/ir/schema/atomics.h"

#include <cstddef>
#include <iterator>

namespace cfgkit {
namespace {

// In the order of `RmwOperation`.
constexpr RmwInfo kRmwOperations[] = {
    {"xchg", RmwOperand::kScalar},
    {"add", RmwOperand::kInteger},
    {"sub", RmwOperand::kInteger},
    {"and", RmwOperand::kInteger},
    {"nand", RmwOperand::kInteger},
    {"or", RmwOperand::kInteger},
    {"xor", RmwOperand::kInteger},
    {"max", RmwOperand::kInteger},
    {"min", RmwOperand::kInteger},
    {"umax", RmwOperand::kInteger},
    {"umin", RmwOperand::kInteger},
    {"fadd", RmwOperand::kFloat, Feature::kAtomicFAdd},
    {"fsub", RmwOperand::kFloat, Feature::kAtomicFAdd},
    {"fmax", RmwOperand::kFloat, Feature::kAtomicFMax},
    {"fmin", RmwOperand::kFloat, Feature::kAtomicFMax},
    {"uinc_wrap", RmwOperand::kInteger, Feature::kAtomicWrap},
    {"udec_wrap", RmwOperand::kInteger, Feature::kAtomicWrap},
    {"usub_cond", RmwOperand::kInteger, Feature::kAtomicUSub},
    {"usub_sat", RmwOperand::kInteger, Feature::kAtomicUSub},
    {"fmaximum", RmwOperand::kFloat, Feature::kAtomicFMaximum},
    {"fminimum", RmwOperand::kFloat, Feature::kAtomicFMaximum},
    {"fmaximumnum", RmwOperand::kFloat, Feature::kAtomicFMaximumNum},
    {"fminimumnum", RmwOperand::kFloat, Feature::kAtomicFMaximumNum},
};
static_assert(std::size(kRmwOperations) == static_cast<size_t>(kLastRmwOperation) + 1);

}  // namespace

const RmwInfo* FindInfo(RmwOperation operation) {
  return operation <= kLastRmwOperation ? &kRmwOperations[static_cast<int>(operation)] : nullptr;
}

std::string_view Spelling(RmwOperation operation) {
  const RmwInfo* info = FindInfo(operation);
  return info == nullptr ? std::string_view() : info->spelling;
}

}  // namespace cfgkit
