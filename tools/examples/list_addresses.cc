// A small analyser: lists each function's callees, stack slots and address arithmetic.

#include <iostream>
#include <optional>
#include <string>

#include "bitcode/assembly/printer.h"
#include "bitcode/load/load.h"
#include "cfg/analysis/calls.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/source_location.h"
#include "cfg/ir/use_index.h"
#include "cfg/ir/verifier.h"

namespace cfgkit {
namespace {

void ListBody(const IrView& ir, DataLayout& layout, FragmentPrinter& printer) {
  const Body& body = ir.body();
  const UseIndex index(body);
  printer.SetBody(body);
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      if (body.opcode(inst) == Opcode::kAlloca) {
        const auto slot = layout.LayoutOf(AllocaView(body, inst).allocated_type());
        if (!slot) continue;
        std::cout << "  slot of " << slot->alloc_bytes << " bytes, aligned to " << slot->alignment;
      } else if (body.opcode(inst) == Opcode::kGetElementPtr) {
        const std::optional<GepOffset> offset = layout.OffsetOf(ir, inst);
        if (!offset) continue;
        std::cout << "  " << printer.PrintValue(GepView(body, inst).base());
        std::cout << " + " << offset->constant;
        for (const auto& [value, stride] : offset->terms) {
          std::cout << " + " << stride << " * " << printer.PrintValue(value);
        }
      } else {
        continue;
      }
      std::cout << ", uses: " << index.uses(inst).size();
      for (const SourceLocation& place : SourceLocationsOf(ir, inst)) {
        std::cout << ", in " << place.function << " at " << place.file << ":" << place.line;
      }
      std::cout << "\n";
    }
  }
}

absl::Status ListFile(const std::string& path) {
  const absl::StatusOr<Module> module = LoadModuleFile(path);
  if (!module.ok()) return module.status();
  if (absl::Status sound = Verify(*module); !sound.ok()) return sound;
  absl::StatusOr<DataLayout> layout = DataLayout::Of(*module);
  if (!layout.ok()) return layout.status();
  const absl::StatusOr<CallGraph> calls = CallGraph::Build(*module);
  if (!calls.ok()) return calls.status();

  FragmentPrinter printer(*module);
  for (GlobalId function : calls->bottom_up()) {
    const Body* body = module->body(function);
    if (body == nullptr) continue;
    std::cout << printer.PrintValue(function) << "\n";
    for (GlobalId callee : calls->callees(function)) {
      std::cout << "  calls " << printer.PrintValue(callee) << "\n";
    }
    ListBody(IrView(*module, *body), *layout, printer);
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace cfgkit

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: list_addresses FILE\n";
    return 2;
  }
  const absl::Status status = cfgkit::ListFile(argv[1]);
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
