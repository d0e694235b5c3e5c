// The pass `openmp-state-machine`: gives each generic OpenMP kernel a worker loop of its own, in
// place of the runtime's, which must call every parallel region through a pointer.
//
//   wait:      barrier; fetch work; leave if it is null
//   dispatch:  if this worker takes part: call the known region that it is, or else the pointer
//   done:      barrier; back to wait

#ifndef PASSES_OPENMP_STATE_MACHINE_H_
#define PASSES_OPENMP_STATE_MACHINE_H_

#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kOpenMpStateMachinePass;

}  // namespace cfgkit

#endif  // PASSES_OPENMP_STATE_MACHINE_H_
