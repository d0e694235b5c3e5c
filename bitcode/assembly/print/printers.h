// The parts of the printer, joined to one buffer.

#ifndef BITCODE_ASSEMBLY_PRINT_PRINTERS_H_
#define BITCODE_ASSEMBLY_PRINT_PRINTERS_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "bitcode/assembly/print/global_printer.h"
#include "bitcode/assembly/print/inst_printer.h"

namespace cfgkit::assembly {

// What a piece of text may take beyond `PrintOptions::max_expansion_bytes`.
inline constexpr size_t kBytesPerInst = 256;
inline constexpr size_t kBytesPerNode = 256;
inline constexpr size_t kBytesPerDataByte = 16;

// All that one thread prints with.
struct Printers {
  Printers(const ModuleContext& context, SharedNumbers& numbers)
      : values(context, out),
        attributes(values),
        numbering(context, numbers, attributes),
        metadata(values, numbering),
        insts(values, attributes, metadata, numbering),
        globals(values, attributes, metadata, numbering) {}

  // `body` is null for a declaration. `numbering.Assign` must follow.
  void StartFunction(GlobalId function, const Body* body, size_t max_expansion_bytes) {
    out.Reset(max_expansion_bytes);
    if (body != nullptr) out.RaiseLimit(kBytesPerInst * (body->inst_count() + body->edge_count()));
    values.SetBody(body);
    numbering.CollectFunction(function, body);
  }

  void PrintFunction(GlobalId function) {
    globals.PrintFunctionHeader(function);
    if (values.body() != nullptr) {
      out << " {\n";
      insts.PrintBlocks();
      out << '}';
    }
    out << '\n';
  }

  // Returns their text, which follows that in `out`.
  std::string_view PrintNewNodes() {
    const size_t start = out.size();
    out.RaiseLimit(kBytesPerNode * numbering.new_nodes().size());
    metadata.PrintNewNodes();
    return out.Since(start);
  }

  // `global` is what was being printed, if it was one.
  absl::Status Check(GlobalId global = {}) const {
    if (!out.overflowed()) return values.status();
    const std::string place =
        global ? values.context().global_names()[global].Spell("@") : "the module";
    return absl::ResourceExhaustedError(
        "the assembly of " + place +
        " is too long: it repeats large constants, types or strings beyond the limit");
  }

  TextBuffer out;
  ValuePrinter values;
  AttributePrinter attributes;
  Numbering numbering;
  MetadataPrinter metadata;
  InstPrinter insts;
  GlobalPrinter globals;
};

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_PRINTERS_H_
