// Translates attributes, drops those that only promise, and refuses the rest.

#ifndef PASSES_CONVERT_ATTRIBUTES_H_
#define PASSES_CONVERT_ATTRIBUTES_H_

#include "cfg/ir/schema/attributes.h"
#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// What becomes of an attribute in a release that lacks it.
enum class AttributeFate : uint8_t { kRefused, kDropped, kTranslated };
AttributeFate FateOf(AttributeKind kind);

// A list like `list`, in whose slot `attribute` replaces any of its kind, or that lacks the kind.
AttributeListId WithAttribute(AttributeTable& table, AttributeListId list, AttributeSlot slot,
                              const Attribute& attribute, bool is_present = true);

// Rewrites the module's table, and so touches no instruction. The types that attributes carry, and
// `elementtype`, are left to the conversion of pointers.
void ConvertAttributes(Conversion& conversion);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_ATTRIBUTES_H_
