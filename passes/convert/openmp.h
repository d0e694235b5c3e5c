// Refuses offloading code that was compiled for another interface than the target's OpenMP runtime
// has. The code itself tells which, since text does not name its release.

#ifndef PASSES_CONVERT_OPENMP_H_
#define PASSES_CONVERT_OPENMP_H_

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

void RefuseOtherOpenMpInterfaces(Conversion& conversion);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_OPENMP_H_
