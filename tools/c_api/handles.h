// Between the handles of the C API and the ids of the model. No handle is trusted: `IdOf` names
// nothing for one that is null, stale, of another kind or out of range.

#ifndef TOOLS_C_API_HANDLES_H_
#define TOOLS_C_API_HANDLES_H_

#include <cstdint>
#include <span>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/source_location.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/owner.h"    // IWYU pragma: export
#include "tools/c_api/results.h"  // IWYU pragma: export

namespace cfgkit::c_api {

// tools/python/cfgkit/_native.py has the same numbers.
enum class HandleKind : uint32_t { kNone, kValue, kBlock, kEdge, kType, kMetadata };

ValueId IdOf(cfgkit_value value);
BlockId IdOf(cfgkit_block block);
EdgeId IdOf(cfgkit_edge edge);
TypeId IdOf(cfgkit_type type);
MetadataId IdOf(cfgkit_metadata metadata);

// These two need a handle whose id names something; the second, one inside a function.
IrView ViewOf(cfgkit_handle handle);
inline FunctionIndex& IndexOf(cfgkit_handle handle) {
  return handle.module->IndexOf(GlobalId(handle.function));
}

// Null unless the value is a global, or a function with a body.
const Global* GlobalOf(cfgkit_value value);
const Body* BodyOf(cfgkit_value function);
// Whether it is a function with a body in a sound module, whose calls have then been surveyed.
bool ReadyToAnalyse(cfgkit_value function, char** error);

// What `ViewOf` and `Wrap` need for the module's own things, or for those in a function's body.
inline cfgkit_handle Inside(const cfgkit_module& module, GlobalId function = {}) {
  return {&module, function.index(), 0, 0, 0};
}
inline cfgkit_handle Inside(cfgkit_value function) {
  return {function.handle.module, IdOf(function).global().index(), 0, 0, 0};
}

// These make a handle in the module and function of `near`, or a null one if the id names nothing.
// What is the module's own gets the same handle from every function.
cfgkit_value Wrap(cfgkit_handle near, ValueId id);
cfgkit_value Wrap(cfgkit_handle near, GlobalId id);
cfgkit_block Wrap(cfgkit_handle near, BlockId id);
cfgkit_edge Wrap(cfgkit_handle near, EdgeId id);
cfgkit_type Wrap(cfgkit_handle near, TypeId id);
cfgkit_metadata Wrap(cfgkit_handle near, MetadataId id);

inline cfgkit_source_location Wrap(const SourceLocation& place) {
  return {Wrap(place.directory), Wrap(place.file), place.line, place.column, Wrap(place.function)};
}

// A default item if the index is out of range.
template <typename Item>
Item At(std::span<const Item> items, uint32_t index) {
  return index < items.size() ? items[index] : Item();
}

}  // namespace cfgkit::c_api

#endif  // TOOLS_C_API_HANDLES_H_
