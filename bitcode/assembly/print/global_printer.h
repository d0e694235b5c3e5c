// Spells what stands at the top level of a module, metadata nodes aside.

#ifndef BITCODE_ASSEMBLY_PRINT_GLOBAL_PRINTER_H_
#define BITCODE_ASSEMBLY_PRINT_GLOBAL_PRINTER_H_

#include <string_view>

#include "bitcode/assembly/print/attribute_printer.h"
#include "bitcode/assembly/print/metadata_printer.h"
#include "bitcode/assembly/print/numbering.h"
#include "bitcode/assembly/print/value_printer.h"

namespace cfgkit::assembly {

// Each function prints whole lines, except the last.
class GlobalPrinter {
 public:
  GlobalPrinter(ValuePrinter& values, AttributePrinter& attributes, MetadataPrinter& metadata,
                const Numbering& numbering)
      : module_(values.context().module()),
        values_(values),
        attributes_(attributes),
        metadata_(metadata),
        numbering_(numbering),
        out_(values.out()) {}

  void PrintModuleHeader();
  void PrintStruct(TypeId type);
  void PrintComdat(const Comdat& comdat);
  void PrintVariable(GlobalId id);
  void PrintAliasOrIFunc(GlobalId id);
  // All but the body and its braces.
  void PrintFunctionHeader(GlobalId id);

 private:
  void PrintQuoted(std::string_view before, std::string_view text, std::string_view after = {});
  // A space and the keyword, unless the value is zero.
  template <typename Enum>
  void PrintKeyword(KeywordFamily family, Enum value);
  void PrintLinkage(const Global& global);
  void PrintThreadLocal(const Global& global);
  // Each of these prints `separator` before each item.
  void PrintSectionAndPartition(const Global& global, std::string_view separator);
  void PrintComdatAndAlignment(const Global& global, std::string_view separator);
  void PrintAttachments(GlobalId id, std::string_view separator);
  void PrintGroup(const Global& global);
  void PrintAssembly(const AsmTarget& target, std::string_view text);
  void PrintParameters(const Global& function);
  void PrintFunctionData(std::string_view keyword, ValueId value);

  const Module& module_;
  ValuePrinter& values_;
  AttributePrinter& attributes_;
  MetadataPrinter& metadata_;
  const Numbering& numbering_;
  TextBuffer& out_;
};

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_GLOBAL_PRINTER_H_
