// What the steps of one conversion share.

#ifndef PASSES_CONVERT_CONVERSION_H_
#define PASSES_CONVERT_CONVERSION_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/module.h"
#include "cfg/ir/schema/gpu_target.h"
#include "passes/convert/report.h"

namespace cfgkit::convert {

// Every body is loaded. The module's own dialect is the input's until the last step.
class Conversion {
 public:
  // `layout` is the module's.
  Conversion(Module& module, LlvmVersion to, DataLayout layout, Report& report);

  Module& module() const { return module_; }
  const TypeTable& types() const { return module_.types(); }
  Report& report() const { return report_; }
  DataLayout& layout() { return layout_; }
  std::span<const GlobalId> functions() const { return functions_; }

  LlvmVersion from() const { return from_; }
  LlvmVersion to() const { return target_.version; }
  // Whether the target is older than that release, or than the feature.
  bool Before(int major) const { return to() < Llvm(major); }
  bool Lacks(Feature feature) const { return !target_.Has(feature); }
  GpuTarget gpu() const { return gpu_; }
  bool is_for_nvptx() const { return gpu_ == GpuTarget::kNvptx; }
  // Whether it goes down to a release that libNVVM reads, which takes only a part of each.
  bool is_for_libnvvm() const {
    return is_for_nvptx() && to() < from_ && (to() == Llvm(7) || to() == Llvm(20));
  }

  // The function of this name, which is declared if need be. None if the name is that of a local
  // global, or of one of another type. References to globals do not outlast this.
  GlobalId Declare(std::string_view name, TypeId function_type, AttributeListId attributes = {});
  // Frees the name of a declaration whose calls will all go.
  void Retire(GlobalId declaration);

 private:
  Module& module_;
  Report& report_;
  DataLayout layout_;
  const LlvmVersion from_;
  const Dialect target_;
  const GpuTarget gpu_;
  const std::vector<GlobalId> functions_;
  // Those that begin with `llvm.`, and others once they have been asked for.
  absl::flat_hash_map<std::string_view, GlobalId> names_;
};

// "LLVM 14"
std::string ReleaseName(LlvmVersion release);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_CONVERSION_H_
