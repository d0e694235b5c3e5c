// The string attributes whose spelling has changed, or that have become keywords.

#ifndef PASSES_CONVERT_STRING_ATTRIBUTES_H_
#define PASSES_CONVERT_STRING_ATTRIBUTES_H_

#include <string>
#include <vector>

#include "cfg/ir/attributes.h"
#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// The string for a keyword that began as one; else one with an empty key.
Attribute StringBefore(AttributeKind kind);

// Appends the strings that say what a `denormal_fpenv` does.
void AppendDenormalStrings(Module& module, uint64_t modes, std::vector<Attribute>& out);

// Respells the strings of a function or call for the target. Those that have no equal there are
// added to `refused`.
void ConvertStringAttributes(const Conversion& conversion, std::vector<Attribute>& set,
                             std::vector<std::string>& refused);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_STRING_ATTRIBUTES_H_
