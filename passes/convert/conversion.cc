#include "passes/convert/conversion.h"

#include <utility>

#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/builder.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::convert {

Conversion::Conversion(Module& module, LlvmVersion to, DataLayout layout, Report& report)
    : module_(module),
      report_(report),
      layout_(std::move(layout)),
      from_(module.dialect().version),
      target_(Dialect::Of(to)),
      gpu_(GpuTargetOf(module)),
      functions_(module.DefinedFunctions()) {
  for (const GlobalId id : module.globals()) {
    if (IsIntrinsicName(module.global(id).name)) names_[module.global(id).name] = id;
  }
  for (const GlobalId id : report.retired()) {
    const auto found = names_.find(module.global(id).name);
    if (found != names_.end() && found->second == id) names_.erase(found);
  }
}

GlobalId Conversion::Declare(std::string_view name, TypeId function_type,
                             AttributeListId attributes) {
  GlobalId id;
  if (const auto found = names_.find(name); found != names_.end()) {
    id = found->second;
  } else {
    if (!IsIntrinsicName(name)) id = module_.FindGlobal(name);
    if (!id) {
      id = ModuleBuilder(module_).DeclareFunction(name, function_type);
      module_.global(id).type = module_.PointerTo(function_type, layout_.program_address_space());
      module_.global(id).attributes = attributes;
    }
    names_[module_.global(id).name] = id;
  }
  const Global& global = module_.global(id);
  const bool fits =
      global.is_function() && global.value_type == function_type && !global.has_local_linkage();
  return fits ? id : GlobalId();
}

void Conversion::Retire(GlobalId declaration) {
  names_.erase(module_.global(declaration).name);
  report_.Retire(declaration);
}

std::string ReleaseName(LlvmVersion release) { return "LLVM " + std::to_string(MajorOf(release)); }

}  // namespace cfgkit::convert
