// Debug info in the form that a release has.

#ifndef PASSES_CONVERT_DEBUG_INFO_DEBUG_INFO_H_
#define PASSES_CONVERT_DEBUG_INFO_DEBUG_INFO_H_

#include "cfg/ir/module.h"
#include "passes/convert/report.h"

namespace cfgkit::convert {

// Lines, inlining, variables and their types stay. A location that the release cannot express
// becomes "optimised out" and is counted, as is each hint that goes; anything else that goes is a
// loss. The module must be valid, with all bodies loaded, and its dialect still the input's.
void ConvertDebugInfo(Module& module, int release, Report& report);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_DEBUG_INFO_DEBUG_INFO_H_
