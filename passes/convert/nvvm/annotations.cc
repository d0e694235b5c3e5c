#include "passes/convert/nvvm/annotations.h"

#include <array>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "cfg/analysis/gpu/target.h"
#include "passes/convert/metadata.h"

namespace cfgkit::convert {
namespace {

constexpr std::string_view kAnnotationsName = "nvvm.annotations";
// Of the IR and of its debug info, as CUDA 12 and 13 take them.
constexpr uint32_t kNvvmVersions[] = {2, 0, 3, 1};

struct AnnotatedAttribute {
  std::string_view key;
  std::string_view annotation;
  bool has_axes = false;  // Its value is "x,y,z", and each has an annotation.
};
constexpr AnnotatedAttribute kAnnotatedAttributes[] = {
    {"nvvm.maxntid", "maxntid", true},
    {"nvvm.reqntid", "reqntid", true},
    {"nvvm.cluster_dim", "cluster_dim_", true},
    {"nvvm.maxclusterrank", "maxclusterrank"},
    {"nvvm.maxnreg", "maxnreg"},
    {"nvvm.minctasm", "minctasm"},
};

NamedMetadata& NamedList(Module& module, std::string_view name) {
  for (NamedMetadata& named : module.named_metadata()) {
    if (named.name == name) return named;
  }
  return module.named_metadata().emplace_back(NamedMetadata{std::string(name), {}});
}

class Annotator {
 public:
  explicit Annotator(Conversion& conversion)
      : conversion_(conversion), module_(conversion.module()) {
    const IrView ir(module_);
    for (const NamedMetadata& named : module_.named_metadata()) {
      if (named.name != kAnnotationsName) continue;
      for (const MetadataId entry : named.operands) {
        const std::vector<MetadataId> parts = ir.TupleOperands(entry);
        if (parts.empty() || !parts[0] || ir.metadata(parts[0]).kind() != MetadataKind::kValue)
          continue;
        for (size_t at = 1; at < parts.size(); at += 2) {
          present_.emplace(ir.metadata(parts[0]).value().global(),
                           ir.AsString(parts[at]).value_or(""));
        }
      }
    }
  }

  void Run() {
    for (const GlobalId id : module_.globals()) {
      if (module_.global(id).is_function()) Annotate(id);
    }
    for (const MetadataId entry : entries_)
      NamedList(module_, kAnnotationsName).operands.push_back(entry);
  }

 private:
  void Annotate(GlobalId id) {
    const Global& function = module_.global(id);
    const AttributeTable& table = module_.attributes();
    if (function.calling_convention == kPtxKernelConvention && conversion_.Before(20)) {
      Add(id, "kernel", WrapInt32(module_, 1));
    }
    for (const AnnotatedAttribute& row : kAnnotatedAttributes) {
      const Attribute* attribute =
          table.Find(function.attributes, AttributeSlot::kFunction, row.key);
      if (attribute != nullptr && conversion_.Before(21)) AddNumbers(id, row, attribute->value);
    }
    std::vector<MetadataId> constant_parameters;  // From 1.
    for (const SlotAttributes& slot : table.list(function.attributes)) {
      if (table.Find(function.attributes, slot.slot, "nvvm.grid_constant") == nullptr) continue;
      constant_parameters.push_back(WrapInt32(module_, static_cast<uint32_t>(slot.slot)));
    }
    if (!constant_parameters.empty())
      Add(id, "grid_constant", module_.metadata().AddTuple(constant_parameters));
  }

  void AddNumbers(GlobalId id, const AnnotatedAttribute& row, std::string_view numbers) {
    for (const char* axis : {"x", "y", "z"}) {
      const std::string text(numbers.substr(0, numbers.find(',')));
      uint32_t number = 0;
      if (!absl::SimpleAtoi(text, &number)) return;
      Add(id, std::string(row.annotation) + (row.has_axes ? axis : ""), WrapInt32(module_, number));
      numbers.remove_prefix(std::min(text.size() + 1, numbers.size()));
    }
  }

  void Add(GlobalId id, const std::string& name, MetadataId value) {
    if (!present_.emplace(id, name).second) return;
    MetadataPool& pool = module_.metadata();
    entries_.push_back(pool.AddTuple(std::array{pool.AddValue(id), pool.AddString(name), value}));
  }

  Conversion& conversion_;
  Module& module_;
  std::set<std::pair<GlobalId, std::string>> present_;
  std::vector<MetadataId> entries_;
};

}  // namespace

void AddNvvmAnnotations(Conversion& conversion) {
  if (!conversion.is_for_nvptx()) return;
  if (conversion.Before(22)) Annotator(conversion).Run();
  if (!conversion.is_for_libnvvm()) return;
  Module& module = conversion.module();
  // PTX has no alignment for a function, and libNVVM refuses one.
  for (const GlobalId id : module.globals()) {
    if (module.global(id).is_function()) module.global(id).alignment = Alignment::kUnspecified;
  }
  NamedMetadata& version = NamedList(module, "nvvmir.version");
  if (!version.operands.empty()) return;
  std::vector<MetadataId> numbers;
  for (const uint32_t number : kNvvmVersions) numbers.push_back(WrapInt32(module, number));
  version.operands.push_back(module.metadata().AddTuple(numbers));
}

}  // namespace cfgkit::convert
