// The labels of `callbr`: before LLVM 15 each is an argument, a `blockaddress`, and since then it
// is the constraint `!i`.

#ifndef PASSES_CONVERT_ASM_LABELS_H_
#define PASSES_CONVERT_ASM_LABELS_H_

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// Of the callbr that ends `block`. Returns false if the target has no equal of it.
bool ConvertAsmLabels(Conversion& conversion, Body& body, BlockId block);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_ASM_LABELS_H_
