// The `simplifycfg` pass.

#ifndef PASSES_CLEANUP_SIMPLIFYCFG_H_
#define PASSES_CLEANUP_SIMPLIFYCFG_H_

#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kSimplifyCfgPass;

}  // namespace cfgkit

#endif  // PASSES_CLEANUP_SIMPLIFYCFG_H_
