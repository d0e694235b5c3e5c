#include "passes/openmp/environment.h"

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/kernels.h"
#include "cfg/analysis/openmp/abi.h"
#include "cfg/ir/builder.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/types.h"
#include "passes/openmp/emit.h"
#include "passes/openmp/launch_bounds.h"

namespace cfgkit::openmp {
namespace {

constexpr uint32_t kNoLimit = UINT32_MAX;
constexpr uint32_t kIdentFromCompiler = 2;

class EnvironmentBuilder {
 public:
  EnvironmentBuilder(Module& module, const LaunchAbi& abi)
      : module_(module),
        abi_(abi),
        builder_(module),
        address_space_(GpuTargetOf(module) == GpuTarget::kAmdgcn ? kGlobalSpace : 0) {}

  ValueId Add(const std::string& kernel_name, KernelMode mode, const LaunchBounds& bounds) {
    const ValueId ident = AddIdent(kernel_name);
    const ValueId debug_indentation = builder_.Integer(kInt16Type, 0);
    const ValueId dynamic = AddVariable(kernel_name + std::string(kDynamicEnvironmentSuffix),
                                        Struct(std::array{debug_indentation}), false);
    return AddVariable(kernel_name + std::string(kEnvironmentSuffix),
                       Struct(std::array{Configuration(mode, bounds), ident, dynamic}), true);
  }

 private:
  ValueId Int8(uint8_t value) { return builder_.Integer(kInt8Type, value); }
  ValueId Int32(uint32_t value) { return builder_.Integer(kInt32Type, value); }

  ValueId Limit(uint64_t most) {
    return Int32(most == LaunchBounds::kNoLimit ? kNoLimit : static_cast<uint32_t>(most));
  }

  ValueId Configuration(KernelMode mode, const LaunchBounds& bounds) {
    const bool is_generic = mode == KernelMode::kGeneric;
    std::vector<ValueId> fields = {
        Int8(is_generic),                           // Workers wait in the runtime's loop.
        Int8(1),                                    // Regions may nest.
        Int8(is_generic ? kGenericBit : kSpmdBit),  // The mode.
        Limit(bounds.least_threads),
        Limit(bounds.most_threads),
        Int32(kNoLimit),  // The least teams.
        Limit(bounds.most_teams),
    };
    fields.resize(abi_.configuration_fields, Int32(0));  // No reductions.
    return Struct(fields);
  }

  // The source position that the runtime's messages show: ";file;function;line;column;;".
  ValueId AddIdent(const std::string& kernel_name) {
    const std::string text = ";unknown;" + kernel_name + ";0;0;;";
    const ValueId bytes = AddVariable("", builder_.Bytes({text.c_str(), text.size() + 1}), true);
    const ValueId length = Int32(static_cast<uint32_t>(text.size()));
    return AddVariable(
        "", Struct(std::array{Int32(0), Int32(kIdentFromCompiler), Int32(0), length, bytes}), true);
  }

  ValueId Struct(std::span<const ValueId> fields) {
    std::vector<TypeId> types;
    for (ValueId field : fields) types.push_back(IrView(module_).TypeOf(field));
    return module_.constants().AddWithOperands(ConstantKind::kAggregate,
                                               module_.types().Struct(types), fields);
  }

  // Returns a generic pointer to it. The host looks up those that have a name.
  ValueId AddVariable(std::string_view name, ValueId value, bool is_constant) {
    const GlobalId id =
        builder_.AddVariable(name, IrView(module_).TypeOf(value), value,
                             name.empty() ? Linkage::kPrivate : Linkage::kWeakOdr, address_space_);
    Global& global = module_.global(id);
    global.is_constant = is_constant;
    global.dso_local = true;
    if (!name.empty()) global.visibility = Visibility::kProtected;
    if (address_space_ == 0) return id;
    return module_.constants().AddExpression(
        module_.PointerTo(kInt8Type), {.opcode = Opcode::kAddrSpaceCast}, std::array{ValueId(id)});
  }

  Module& module_;
  const LaunchAbi abi_;
  ModuleBuilder builder_;
  const uint32_t address_space_;
};

// A copy, since other constants may share the original.
ValueId WithField(Module& module, ValueId aggregate, uint32_t field, ValueId value) {
  const ConstantView original = IrView(module).constant(aggregate);
  std::vector<ValueId> fields(original.operands().begin(), original.operands().end());
  fields[field] = value;
  return module.constants().AddWithOperands(ConstantKind::kAggregate, original.type(), fields);
}

}  // namespace

ValueId AddKernelEnvironment(Module& module, std::string_view kernel_name, KernelMode mode,
                             const LaunchBounds& bounds, const LaunchAbi& abi) {
  return EnvironmentBuilder(module, abi).Add(std::string(kernel_name), mode, bounds);
}

void TurnOffRuntimeLoop(Module& module, GlobalId environment) {
  const IrView ir(module);
  ValueId& value = module.global(environment).initializer;
  const ValueId configuration = ir.constant(value).operands()[kConfigurationField];
  const TypeId flag_type = ir.TypeOf(ir.constant(configuration).operands()[kRuntimeLoopField]);
  const ValueId off = ModuleBuilder(module).Integer(flag_type, 0);
  value = WithField(module, value, kConfigurationField,
                    WithField(module, configuration, kRuntimeLoopField, off));
}

}  // namespace cfgkit::openmp
