// What the handles of the C API stand for, and how its results are made.

#ifndef TOOLS_C_API_HANDLES_H_
#define TOOLS_C_API_HANDLES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "tools/c_api/cfgkit.h"

// The module is verified, and every body is loaded.
struct cfgkit_module {
  cfgkit::Module module{cfgkit::Dialect::Of(cfgkit::kNewestLlvm)};
  mutable std::string warnings;
  bool allow_unstructured = false;
  bool allow_loss = false;
  mutable std::optional<cfgkit::DataLayout> layout;  // None if the module's is malformed.
};

namespace cfgkit::c_api {

// The handle is not null.
inline IrView ViewOf(cfgkit_handle handle) {
  const Module& module = handle.module->module;
  const GlobalId function(handle.function);
  return function ? IrView(module, *module.body(function)) : IrView(module);
}

// Names nothing for a null handle.
inline ValueId IdOf(cfgkit_value value) {
  return CFGKIT_IS_NULL(value) ? ValueId() : ValueId::FromBits(value.handle.id);
}
// Null unless the value is a function with a body.
inline const Body* BodyOf(cfgkit_value function) {
  const GlobalId id = IdOf(function).global();
  return id ? function.handle.module->module.body(id) : nullptr;
}

// What `ViewOf` and `Wrap` need for the things in a function's body.
inline cfgkit_handle Inside(cfgkit_value function) {
  return {function.handle.module, IdOf(function).global().index(), 0};
}

// These make a handle in the module and function of `near`, or a null one if the id names nothing.
// What is the module's own gets the same handle from every function.
inline cfgkit_value Wrap(cfgkit_handle near, ValueId id) {
  if (!id) return {};
  const bool is_shared = id.is_global() || id.kind() == ValueKind::kModuleConstant;
  return {{near.module, is_shared ? CFGKIT_NONE : near.function, id.bits()}};
}
inline cfgkit_type Wrap(cfgkit_handle near, TypeId id) {
  return id ? cfgkit_type{{near.module, CFGKIT_NONE, id.index()}} : cfgkit_type{};
}
inline cfgkit_block Wrap(cfgkit_handle near, BlockId id) {
  return id ? cfgkit_block{{near.module, near.function, id.index()}} : cfgkit_block{};
}
inline cfgkit_edge Wrap(cfgkit_handle near, EdgeId id) {
  return id ? cfgkit_edge{{near.module, near.function, id.index()}} : cfgkit_edge{};
}
inline cfgkit_string Wrap(std::string_view text) {
  return {text.empty() ? "" : text.data(), text.size()};
}

// The id names nothing if the index is out of range.
template <typename Id>
Id At(std::span<const Id> ids, uint32_t index) {
  return index < ids.size() ? ids[index] : Id();
}

// A copy with a NUL after it, for cfgkit_free.
char* Export(std::string_view bytes);
// Returns whether `status` is OK, and else gives the caller its message.
bool Succeeded(const absl::Status& status, char** error);

}  // namespace cfgkit::c_api

#endif  // TOOLS_C_API_HANDLES_H_
