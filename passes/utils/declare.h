// Declarations of the intrinsics and runtime functions that passes call.

#ifndef PASSES_UTILS_DECLARE_H_
#define PASSES_UTILS_DECLARE_H_

#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "cfg/ir/attributes.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit::internal {

// The function of this name, which is declared with these function attributes if the module lacks
// it. Fails if the name is taken by a global of another type. Takes a step for each global.
absl::StatusOr<GlobalId> FindOrDeclare(Module& module, std::string_view name, TypeId function_type,
                                       std::span<const Attribute> attributes = {});

}  // namespace cfgkit::internal

#endif  // PASSES_UTILS_DECLARE_H_
