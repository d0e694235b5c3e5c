// The rules on a list of attributes: where each may stand, which types it fits, and which go
// together.

#ifndef CFG_IR_VERIFY_ATTRIBUTES_H_
#define CFG_IR_VERIFY_ATTRIBUTES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/ids.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// Checks the list of a function or call of type `signature`. `arguments` has the types of the
// parameters, and then those of a call's further arguments.
Fault CheckAttributeList(Context& context, AttributeListId list, const Type& signature,
                         std::span<const TypeId> arguments);

// Whether a value of that type may have the attribute.
bool AttributeFits(const TypeTable& types, const AttributeInfo& info, TypeId type);

// For these three the list must exist or be none, but need not be sound.
AttributeMask KindsAt(Context& context, AttributeListId list, AttributeSlot slot);
const ListFacts& FactsOfList(Context& context, AttributeListId list);
inline AttributeMask KindsOnParameters(Context& context, AttributeListId list) {
  return FactsOfList(context, list).on_parameters;
}

// One set, or none, for each of the first `count` parameters.
std::vector<AttributeSetId> SetsOfParameters(const Module& module, AttributeListId list,
                                             size_t count);
// Null if the set lacks it.
const Attribute* FindIn(const Module& module, AttributeSetId set, AttributeKind kind);

// The position of the parameter that a slot is for; for the other slots, a number beyond any.
constexpr uint32_t ParameterOf(AttributeSlot slot) { return static_cast<uint32_t>(slot) - 1; }

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_ATTRIBUTES_H_
