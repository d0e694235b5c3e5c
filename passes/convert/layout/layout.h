// Gives a module the target's data layout, and keeps every object and field where it was.

#ifndef PASSES_CONVERT_LAYOUT_LAYOUT_H_
#define PASSES_CONVERT_LAYOUT_LAYOUT_H_

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// False if no struct of the module would have a field at another offset.
bool LayoutNeedsPadding(const Conversion& conversion);

// Values keep their types, so no signature changes. Only what names a type in memory gets a padded
// one: variables, slots, offsets, loads, stores and attributes. If any needs one, the module's
// pointers must be opaque.
void ConvertLayout(Conversion& conversion);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_LAYOUT_LAYOUT_H_
