// Spells types.

#ifndef BITCODE_ASSEMBLY_PRINT_TYPE_PRINTER_H_
#define BITCODE_ASSEMBLY_PRINT_TYPE_PRINTER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "bitcode/assembly/print/module_context.h"
#include "bitcode/assembly/print/text_buffer.h"
#include "cfg/ir/types.h"

namespace cfgkit::assembly {

class TypePrinter {
 public:
  TypePrinter(const ModuleContext& context, TextBuffer& out)
      : context_(context), types_(context.module().types()), out_(out) {}

  void Print(TypeId type) {
    if (!PrintRemembered(type)) Spell(type, /*as_definition=*/false);
  }
  // What follows `= type` for an identified struct.
  void PrintDefinition(TypeId type) { Spell(type, /*as_definition=*/true); }

 private:
  // A type whose first `parts_done` parts are printed.
  struct Frame {
    const Type* type;
    uint32_t parts_done = 0;
  };

  bool PrintRemembered(TypeId type) {
    if (type.index() >= spellings_.size() || spellings_[type.index()].empty()) return false;
    out_ << spellings_[type.index()];
    return true;
  }
  void Spell(TypeId root, bool as_definition);
  // Prints up to the next part and returns it, or else prints the rest and returns none.
  TypeId Advance(const Type& type, uint32_t parts_done);
  TypeId AdvanceStruct(const Type& type, uint32_t parts_done);
  TypeId AdvanceFunction(const Type& type, uint32_t parts_done);
  TypeId AdvanceTargetExtension(const Type& type, uint32_t parts_done);

  const ModuleContext& context_;
  const TypeTable& types_;
  TextBuffer& out_;
  std::vector<Snippet> spellings_;  // Of the short ones seen so far.
  std::vector<Frame> stack_;
};

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_TYPE_PRINTER_H_
