// Prints the layout of a type, as a module's debug info has it, and the module's flags.

#include <iostream>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "bitcode/load/load.h"
#include "cfg/analysis/debug_info.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit {
namespace {

// Each flag is a tuple: how a linker merges it, its name and its value.
void PrintModuleFlags(const Module& module) {
  const IrView ir(module);
  for (const NamedMetadata& named : module.named_metadata()) {
    if (named.name != "llvm.module.flags") continue;
    for (const MetadataId flag : named.operands) {
      const std::vector<MetadataId> parts = ir.TupleOperands(flag);
      if (parts.size() != 3 || !ir.AsInteger(parts[2])) continue;
      std::cout << ir.AsString(parts[1]).value_or("") << " = " << *ir.AsInteger(parts[2]) << "\n";
    }
  }
}

absl::Status PrintLayout(const Module& module, const std::string& name) {
  const absl::StatusOr<DebugCatalog> catalog = DebugCatalog::Build(module);
  if (!catalog.ok()) return catalog.status();
  const DebugType type = catalog->FindType(name);
  if (!type.size_in_bits()) return absl::NotFoundError("the module does not lay out " + name);
  std::cout << type.Spell() << ": " << *type.size_in_bits() << " bits\n";
  for (const DebugMember& member : type.members()) {
    if (!member.offset_in_bits()) continue;  // A virtual base class.
    std::cout << *member.offset_in_bits() << " " << member.name() << ": " << member.type().Spell()
              << "\n";
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace cfgkit

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: struct_layout FILE TYPE\n";
    return 2;
  }
  const absl::StatusOr<cfgkit::Module> module = cfgkit::LoadModuleFile(argv[1]);
  const absl::Status status = module.ok() ? cfgkit::PrintLayout(*module, argv[2]) : module.status();
  if (!status.ok()) {
    std::cerr << status.message() << "\n";
    return 1;
  }
  cfgkit::PrintModuleFlags(*module);
  return 0;
}
