// The attributes of parameters and results whose fate depends on the type of their value.

#ifndef PASSES_CONVERT_VALUE_ATTRIBUTES_H_
#define PASSES_CONVERT_VALUE_ATTRIBUTES_H_

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// Drops those that do not fit their types, as only a reader of bitcode would by itself. Refuses an
// `alignstack` that the target cannot state and would not apply unasked.
void FitAttributesToValues(Conversion& conversion);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_VALUE_ATTRIBUTES_H_
