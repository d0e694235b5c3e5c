// What the analyses of one GPU function need to know of the others. They cannot look for
// themselves, since another body may not be loaded, or another thread may be changing it.

#ifndef CFG_ANALYSIS_GPU_CALL_SURVEY_H_
#define CFG_ANALYSIS_GPU_CALL_SURVEY_H_

#include "absl/status/status.h"
#include "cfg/ir/module.h"

namespace cfgkit {

// Notes on each function whether the module calls it, and whether it makes a convergent call. Until
// then, any function may call a kernel with divergent arguments, and on a GPU each call of a
// definition is convergent. Also indexes the metadata that lists kernels. A Pipeline does
// this. Do it again after you add a call, or change such a list.
//
// The module must be sound. One that is not for a GPU is left as it is. Bodies that are not loaded
// are decoded one at a time, and not kept.
absl::Status SurveyGpuCalls(Module& module);

}  // namespace cfgkit

#endif  // CFG_ANALYSIS_GPU_CALL_SURVEY_H_
