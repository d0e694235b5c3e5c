// What an instruction needs of a dialect.

#ifndef CFG_IR_VERIFY_INST_FEATURES_H_
#define CFG_IR_VERIFY_INST_FEATURES_H_

#include "cfg/ir/dialect.h"
#include "cfg/ir/inst.h"

namespace cfgkit {

// A feature that the opcode or flags need and `features` lacks, or kAlways.
Feature MissingFeature(const Inst& inst, FeatureSet features);

}  // namespace cfgkit

#endif  // CFG_IR_VERIFY_INST_FEATURES_H_
