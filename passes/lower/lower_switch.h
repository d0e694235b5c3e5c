// Turns each switch into a balanced search by two-way branches.

#ifndef PASSES_LOWER_LOWER_SWITCH_H_
#define PASSES_LOWER_LOWER_SWITCH_H_

#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kLowerSwitchPass;

}  // namespace cfgkit

#endif  // PASSES_LOWER_LOWER_SWITCH_H_
