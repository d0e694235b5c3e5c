// The `mem2reg` pass.

#ifndef PASSES_SIMPLIFY_MEM2REG_H_
#define PASSES_SIMPLIFY_MEM2REG_H_

#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kMem2RegPass;

}  // namespace cfgkit

#endif  // PASSES_SIMPLIFY_MEM2REG_H_
