// The attributes that say what a parameter points to.

#ifndef PASSES_CONVERT_POINTERS_TYPED_ATTRIBUTES_H_
#define PASSES_CONVERT_POINTERS_TYPED_ATTRIBUTES_H_

#include "cfg/ir/attributes.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "passes/convert/pointers/type_graph.h"

namespace cfgkit::convert::pointers {

// The type in a parameter's `byval`, `elementtype` or the like; else none.
TypeId StatedPointee(const AttributeTable& table, AttributeSetId set);

// In a module with typed pointers, gives those attributes their types, and adds `elementtype`
// wherever opaque pointers need it.
void StatePointees(Module& module);

// Takes away the types that the release leaves to the pointer.
void ImplyPointees(Module& module, int release);

// Gives each attribute the plain form of its type.
void RetypeAttributes(Module& module, const IdMap<Node, TypeId>& types);

}  // namespace cfgkit::convert::pointers

#endif  // PASSES_CONVERT_POINTERS_TYPED_ATTRIBUTES_H_
