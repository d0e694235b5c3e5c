#include "cfg/ir/verify/inst_features.h"

#include <cstdint>

#include "cfg/ir/opcodes.h"

namespace cfgkit {

Feature MissingFeature(const Inst& inst, FeatureSet features) {
  const OpcodeInfo& info = InfoOf(inst.opcode);
  if (!features.Has(info.needs)) return info.needs;
  if (inst.flags == 0) return Feature::kAlways;
  if (inst.opcode == Opcode::kAtomicRmw) {
    if (inst.has_flag(kElementwise) && !features.Has(Feature::kVectorAtomics)) {
      return Feature::kVectorAtomics;
    }
    const RmwInfo* operation = FindInfo(inst.rmw_operation());
    return operation == nullptr || features.Has(operation->needs) ? Feature::kAlways
                                                                  : operation->needs;
  }
  if (info.flags == FlagFamily::kCastFastMath && !features.Has(Feature::kCastFastMath)) {
    return Feature::kCastFastMath;
  }
  if (inst.opcode == Opcode::kPhi && !features.Has(Feature::kPhiFastMath)) {
    return Feature::kPhiFastMath;
  }
  uint8_t unspelt = inst.flags;
  for (const FlagInfo& flag : FlagsOf(info.flags)) {
    if ((unspelt & flag.bits) != flag.bits) continue;
    if (!features.Has(flag.needs)) return flag.needs;
    unspelt &= ~flag.bits;
  }
  return Feature::kAlways;
}

}  // namespace cfgkit
