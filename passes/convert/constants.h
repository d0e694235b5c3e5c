// Fits constants to the target. Each is replaced in its place, so its users stay as they are.

#ifndef PASSES_CONVERT_CONSTANTS_H_
#define PASSES_CONVERT_CONSTANTS_H_

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// Folds the expressions that the target no longer has, or makes instructions of them. It leaves
// those that can be neither for ConvertConstants to refuse.
void ReplaceRetiredExpressions(Conversion& conversion);

// After the last step that makes constants.
void ConvertConstants(Conversion& conversion);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_CONSTANTS_H_
