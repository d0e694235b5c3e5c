// The pass `mergereturn`: one block that returns, and one that ends in `unreachable`. A return that
// must follow a `musttail` or deoptimizing call stays.

#ifndef PASSES_EXITS_MERGE_RETURN_H_
#define PASSES_EXITS_MERGE_RETURN_H_

#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kMergeReturnPass;

}  // namespace cfgkit

#endif  // PASSES_EXITS_MERGE_RETURN_H_
