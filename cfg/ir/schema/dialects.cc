#include "cfg/ir/dialect.h"

#include <iterator>

namespace cfgkit {
namespace {

// In the order of `Feature`.
constexpr FeatureInfo kFeatures[] = {
    {"the base language", kOldestLlvm},
    {"opaque pointers", Llvm(15)},
    {"funclets", Llvm(3, 8)},
    {"a string table", Llvm(5)},
    {"fneg", Llvm(8)},
    {"callbr", Llvm(9)},
    {"freeze", Llvm(10)},
    {"fast-math flags on phi and select", Llvm(10)},
    {"poison", Llvm(12)},
    {"DIArgList", Llvm(13)},
    {"the disjoint flag", Llvm(18)},
    {"the nneg flag", Llvm(18)},
    {"debug records", Llvm(19)},
    {"nuw and nusw on getelementptr", Llvm(19)},
    {"nuw and nsw on trunc", Llvm(19)},
    {"the samesign flag", Llvm(20)},
    {"fast-math flags on casts", Llvm(20)},
    {"atom groups in locations", Llvm(21)},
    {"atomicrmw fadd and fsub", Llvm(9)},
    {"atomicrmw fmax and fmin", Llvm(15)},
    {"atomicrmw uinc_wrap and udec_wrap", Llvm(16)},
    {"atomicrmw usub_cond and usub_sat", Llvm(20)},
    {"atomicrmw fmaximum and fminimum", Llvm(21)},
    {"ptrtoaddr", Llvm(22)},
    {"fast-math flags on sitofp and uitofp", Llvm(23)},
    {"atomicrmw fmaximumnum and fminimumnum", Llvm(23)},
    {"atomicrmw elementwise, and on vectors of integers", Llvm(23)},
    {"prefalign", Llvm(23)},
    {"targets for module assembly", Llvm(23)},
};
static_assert(std::size(kFeatures) == kFeatureCount);

}  // namespace

const FeatureInfo& InfoOf(Feature feature) { return kFeatures[static_cast<int>(feature)]; }

Dialect Dialect::Of(LlvmVersion version) {
  Dialect dialect;
  dialect.version = version;
  for (int index = 0; index < kFeatureCount; ++index) {
    if (kFeatures[index].since <= version) dialect.features.Add(static_cast<Feature>(index));
  }
  return dialect;
}

}  // namespace cfgkit
