// Refuses the users of types that the target lacks.

#ifndef PASSES_CONVERT_LACKED_TYPES_H_
#define PASSES_CONVERT_LACKED_TYPES_H_

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

void RefuseLackedTypes(Conversion& conversion);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_LACKED_TYPES_H_
