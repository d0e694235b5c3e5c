// The C API's text for single functions, instructions, operands, blocks and types.

#include <string>

#include "bitcode/assembly/printer.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {
namespace {

FragmentPrinter& PrinterOf(cfgkit_handle handle) {
  return handle.module->PrinterFor(GlobalId(handle.function));
}

}  // namespace

extern "C" {

char* cfgkit_print_function(cfgkit_value function, char** error) {
  if (!Require(GlobalOf(function) != nullptr, "not a function", error)) return nullptr;
  const cfgkit_module& owner = *function.handle.module;
  const absl::StatusOr<std::string> text =
      PrintFunction(owner.module, IdOf(function).global(), {.allow_loss = owner.allow_loss});
  return Succeeded(text.status(), error) ? Export(*text) : nullptr;
}

char* cfgkit_print_instruction(cfgkit_value instruction) {
  const BlockId block = IdOf(cfgkit_block_of(instruction));
  if (!block) return nullptr;
  return Export(PrinterOf(instruction.handle).PrintInst(block, IdOf(instruction).inst()));
}

char* cfgkit_print_operand(cfgkit_value value) {
  const ValueId id = IdOf(value);
  if (!id || cfgkit_kind_of(value) == CFGKIT_VALUE_METADATA) return nullptr;
  if (id.is_inst() &&
      (ViewOf(value.handle).TypeOf(id) == kVoidType || CFGKIT_IS_NULL(cfgkit_block_of(value)))) {
    return nullptr;
  }
  return Export(PrinterOf(value.handle).PrintValue(id));
}

char* cfgkit_print_label(cfgkit_block block) {
  if (!IdOf(block)) return nullptr;
  const LocalNames& names = block.handle.module->NamesOf(GlobalId(block.handle.function));
  return Export(names[IdOf(block)].Spell("%"));
}

char* cfgkit_print_type(cfgkit_type type) {
  return IdOf(type) ? Export(PrinterOf(type.handle).PrintType(IdOf(type))) : nullptr;
}

char* cfgkit_print_expression(cfgkit_metadata expression) {
  const MetadataId id = IdOf(expression);
  if (!id || ViewOf(expression.handle).metadata(id).kind() != MetadataKind::kExpression) {
    return nullptr;
  }
  return Export(PrinterOf(expression.handle).PrintValue(ValueId::Metadata(id)));
}

}  // extern "C"
}  // namespace cfgkit::c_api
