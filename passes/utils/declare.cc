#include "passes/utils/declare.h"

#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/ir/attributes.h"
#include "cfg/ir/builder.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit::internal {

absl::StatusOr<GlobalId> FindOrDeclare(Module& module, std::string_view name, TypeId function_type,
                                       std::span<const Attribute> attributes) {
  if (const GlobalId found = module.FindGlobal(name)) {
    const Global& global = module.global(found);
    if (global.is_function() && global.value_type == function_type) return found;
    return absl::FailedPreconditionError("the module already has a @" + std::string(name) +
                                         " of another type");
  }
  const GlobalId function = ModuleBuilder(module).DeclareFunction(name, function_type);
  if (!attributes.empty()) {
    const SlotAttributes slot = {AttributeSlot::kFunction, module.attributes().AddSet(attributes)};
    module.global(function).attributes = module.attributes().AddList({&slot, 1});
  }
  return function;
}

}  // namespace cfgkit::internal
