// The rules on the values that attributes carry, and on those that are known by a string.

#ifndef CFG_IR_VERIFY_ATTRIBUTE_VALUES_H_
#define CFG_IR_VERIFY_ATTRIBUTE_VALUES_H_

#include "cfg/ir/attributes.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// What holds of the attribute wherever it stands. The fault does not name it.
Fault CheckAttributeValue(Context& context, const Attribute& attribute);

// What holds of an attribute in the function slot of `list`, given its neighbours and the type of
// the function or call. The fault does not name it.
Fault CheckFunctionAttribute(Context& context, const Attribute& attribute, AttributeListId list,
                             const Type& signature);
// Whether there is such a rule.
bool DependsOnFunction(const Attribute& attribute);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_ATTRIBUTE_VALUES_H_
