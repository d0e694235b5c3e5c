// What a function may do to memory, as each release says it.

#ifndef PASSES_CONVERT_MEMORY_EFFECTS_H_
#define PASSES_CONVERT_MEMORY_EFFECTS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/attributes.h"
#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// `memory`, or one of the six attributes of a function that it stands for.
bool IsMemoryEffect(AttributeKind kind);

// Appends what the target can say of those among a function's or call's `attributes`. It allows at
// least as much. Returns whether it allows no more.
bool ConvertMemoryEffects(const Conversion& conversion, std::span<const Attribute> attributes,
                          std::vector<Attribute>& out);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_MEMORY_EFFECTS_H_
