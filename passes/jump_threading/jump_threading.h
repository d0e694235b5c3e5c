// The `jump-threading` pass: an edge on which the next branch is decided goes straight past it.

#ifndef PASSES_JUMP_THREADING_JUMP_THREADING_H_
#define PASSES_JUMP_THREADING_JUMP_THREADING_H_

#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kJumpThreadingPass;

}  // namespace cfgkit

#endif  // PASSES_JUMP_THREADING_JUMP_THREADING_H_
