// The pass `unify-divergent-exits`: the lanes of a wave that have parted all end in one block.
//
// An exit is reached divergently if a path leads to it from a divergent branch. Such returns become
// one, and so do such `unreachable`s, which then join the returns if there are any. Before that,
// each endless loop gets an edge, never taken, to a return. Other exits stay, as does a return that
// must follow a `musttail` or deoptimizing call.

#ifndef PASSES_EXITS_UNIFY_DIVERGENT_EXITS_H_
#define PASSES_EXITS_UNIFY_DIVERGENT_EXITS_H_

#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kUnifyDivergentExitsPass;

}  // namespace cfgkit

#endif  // PASSES_EXITS_UNIFY_DIVERGENT_EXITS_H_
