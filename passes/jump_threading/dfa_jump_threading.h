// The `dfa-jump-threading` pass: each arm of a state machine jumps straight to the next.

#ifndef PASSES_JUMP_THREADING_DFA_JUMP_THREADING_H_
#define PASSES_JUMP_THREADING_DFA_JUMP_THREADING_H_

#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kDfaJumpThreadingPass;

}  // namespace cfgkit

#endif  // PASSES_JUMP_THREADING_DFA_JUMP_THREADING_H_
