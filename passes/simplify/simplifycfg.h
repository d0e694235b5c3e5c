// The `simplifycfg` pass.

#ifndef PASSES_SIMPLIFY_SIMPLIFYCFG_H_
#define PASSES_SIMPLIFY_SIMPLIFYCFG_H_

#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kSimplifyCfgPass;

}  // namespace cfgkit

#endif  // PASSES_SIMPLIFY_SIMPLIFYCFG_H_
