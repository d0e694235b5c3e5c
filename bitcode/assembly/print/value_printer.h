// Spells values and blocks where they are used.

#ifndef BITCODE_ASSEMBLY_PRINT_VALUE_PRINTER_H_
#define BITCODE_ASSEMBLY_PRINT_VALUE_PRINTER_H_

#include <cstdint>
#include <map>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/assembly/print/module_context.h"
#include "bitcode/assembly/print/text_buffer.h"
#include "bitcode/assembly/print/type_printer.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/local_names.h"

namespace cfgkit::assembly {

class ValuePrinter {
 public:
  ValuePrinter(const ModuleContext& context, TextBuffer& out);

  // Chooses the body whose ids are meant, or none.
  void SetBody(const Body* body);

  const ModuleContext& context() const { return context_; }
  TextBuffer& out() { return out_; }
  const Body* body() const { return view_.has_body() ? &view_.body() : nullptr; }
  const IrView& view() const { return view_; }
  const LocalNames& names() const { return names_; }
  // The first failure to decode a body that a block address names.
  const absl::Status& status() const { return status_; }

  void PrintType(TypeId type) { types_.Print(type); }
  void PrintTypeDefinition(TypeId type) { types_.PrintDefinition(type); }
  // Anything but metadata.
  void Print(ValueId value);
  void PrintWithType(ValueId value);
  void PrintBlock(BlockId block) { out_ << '%' << names_[block]; }

 private:
  // A constant whose first `operands_done` operands are printed.
  struct Frame {
    ConstantView constant;
    uint32_t operands_done = 0;
  };
  struct OtherFunction {
    Body body;
    LocalNames names;
  };

  void PrintNested(ConstantView root);
  void PrintOpening(ConstantView constant);
  void PrintBeforeOperand(ConstantView constant, uint32_t position);
  void PrintClosing(ConstantView constant);

  void PrintFlat(ConstantView constant);
  // An integer or byte type of up to 64 bits, or any floating-point type.
  void PrintScalar(const Type& type, uint64_t low, uint64_t high = 0);
  void PrintNull(const Type& type);
  void PrintScalarOrSplat(ConstantView constant);
  void PrintData(ConstantView constant);
  void PrintInlineAsm(const InlineAsm& assembly);
  void PrintBlockAddress(ConstantView constant);
  // Null if it has no body that decodes.
  const OtherFunction* Load(GlobalId function);

  const ModuleContext& context_;
  TextBuffer& out_;
  TypePrinter types_;
  IrView view_;
  LocalNames names_;
  std::vector<Frame> stack_;
  BodyLoader loader_;
  std::map<GlobalId, OtherFunction> other_functions_;
  absl::Status status_;
};

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_VALUE_PRINTER_H_
