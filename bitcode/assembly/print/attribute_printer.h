// Spells sets of attributes.

#ifndef BITCODE_ASSEMBLY_PRINT_ATTRIBUTE_PRINTER_H_
#define BITCODE_ASSEMBLY_PRINT_ATTRIBUTE_PRINTER_H_

#include <string>
#include <vector>

#include "bitcode/assembly/print/value_printer.h"
#include "cfg/ir/attributes.h"

namespace cfgkit::assembly {

class AttributePrinter {
 public:
  explicit AttributePrinter(ValuePrinter& values);

  // The attributes of a parameter or result of that type, each after a space.
  void Print(AttributeSetId set, TypeId type);
  void Print(const Attribute& attribute) { PrintOne(attribute, Place::kInline); }
  // What the braces of an attribute group hold.
  std::string GroupText(AttributeSetId set);
  // The comment before a function, if it has attributes other than strings.
  void PrintComment(AttributeSetId set);

 private:
  enum class Place { kInline, kGroup };

  // `pointee` stands in for a type that an old file leaves out.
  void PrintOne(const Attribute& attribute, Place place, TypeId pointee = {});
  void PrintUnknown(const Attribute& attribute);
  void PrintArgument(AttributeKind kind, uint64_t number, Place place);
  void PrintMemory(uint64_t effects);
  void PrintDenormalModes(uint64_t modes);
  void PrintCaptures(uint64_t captures);
  void PrintRanges(const Attribute& attribute);

  ValuePrinter& values_;
  TextBuffer& out_;
  const AttributeTable& table_;
  std::vector<Snippet> spellings_;  // By set, for those seen so far.
};

// Describes each kind of attribute in the table that assembly has no spelling for.
std::vector<std::string> UnknownAttributes(const AttributeTable& table);

// A space and the keyword, or nothing for the C convention.
void PrintCallingConvention(TextBuffer& out, uint16_t convention, LlvmVersion version);

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_ATTRIBUTE_PRINTER_H_
