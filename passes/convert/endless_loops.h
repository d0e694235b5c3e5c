// Before LLVM 12, a function that writes nothing is taken to return, and a call of it may go.

#ifndef PASSES_CONVERT_ENDLESS_LOOPS_H_
#define PASSES_CONVERT_ENDLESS_LOOPS_H_

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// Adds a call of `llvm.sideeffect` to each function with a loop or recursion that is allowed never
// to end.
void KeepEndlessLoops(Conversion& conversion);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_ENDLESS_LOOPS_H_
