// Spells metadata, where it is used and where it is defined.

#ifndef BITCODE_ASSEMBLY_PRINT_METADATA_PRINTER_H_
#define BITCODE_ASSEMBLY_PRINT_METADATA_PRINTER_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "bitcode/assembly/print/numbering.h"
#include "bitcode/assembly/print/value_printer.h"
#include "cfg/ir/schema/metadata.h"

namespace cfgkit::assembly {

class MetadataPrinter {
 public:
  MetadataPrinter(ValuePrinter& values, const Numbering& numbering)
      : values_(values), numbering_(numbering), out_(values.out()) {}

  // `!7`, `!"text"`, `i32 1`, `!DIExpression()` or `null`.
  void PrintReference(MetadataId id);
  // `!tbaa !7`
  void PrintAttachment(AttachmentKind kind, MetadataId node);
  // The line `!name = !{...}`.
  void PrintNamed(const NamedMetadata& named);
  // A line for each of the numbering's new nodes.
  void PrintNewNodes();

 private:
  MetadataView Get(MetadataId id) const { return values_.context().metadata(id, values_.body()); }

  void PrintName(std::string_view name);
  void PrintExpression(MetadataView expression);
  void PrintLocation(const Location& location);
  void PrintNode(MetadataView node);
  void PrintReferences(MetadataView node, uint32_t first);
  void PrintFields(MetadataView node, const MetadataLayout& layout);
  MetadataId KnownOrNull(MetadataId target) const;
  void PrintReferenceField(const MetadataField& field, MetadataId target, Separator& comma);
  void PrintNumberField(const MetadataField& field, MetadataView node, Separator& comma);
  void PrintPtrAuth(uint64_t packed, Separator& comma);
  void PrintFraction(MetadataView node, uint32_t first, Separator& comma);
  // The number that a field of that form spells in place of `target`, if any.
  std::optional<uint64_t> AsBareNumber(FieldForm form, MetadataId target) const;

  ValuePrinter& values_;
  const Numbering& numbering_;
  TextBuffer& out_;
};

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_METADATA_PRINTER_H_
