// The C API's edits of instructions. Each keeps types, edges and the existence of operands, on
// which every question relies. The verifier judges the rest, before anything relies on that.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cfg/ir/edit/artificial_location.h"
#include "cfg/ir/editor.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {
namespace {

bool IsInstructionOf(const cfgkit_module* module, cfgkit_value value, char** error) {
  return Require(value.handle.module == module && !CFGKIT_IS_NULL(cfgkit_block_of(value)),
                 "that is no instruction of this module", error);
}

// Whether `value` may be an operand in the function of `user`. None for `type` allows any.
bool FitsOperand(cfgkit_handle user, cfgkit_value value, TypeId type, char** error) {
  const ValueId id = IdOf(value);
  if (!id || value.handle.module != user.module) {
    return Fail("the new operand is no value of this module", error);
  }
  if ((value.handle.function != CFGKIT_NONE && value.handle.function != user.function) ||
      (id.is_inst() && CFGKIT_IS_NULL(cfgkit_block_of(value)))) {
    return Fail("the new operand belongs to another function", error);
  }
  const TypeId actual = ViewOf(value.handle).TypeOf(id);
  if (actual == kVoidType) return Fail("the new operand has no result", error);
  if (actual == kMetadataType) return Fail("an operand cannot become metadata", error);
  if (!type || actual == type) return true;
  FragmentPrinter& printer = user.module->PrinterFor({});
  return Fail(absl::StrCat("the new operand has type ", printer.PrintType(actual), ", where ",
                           printer.PrintType(type), " is needed"),
              error);
}

bool FitsArguments(cfgkit_handle user, const Type& signature,
                   std::span<const cfgkit_value> arguments, char** error) {
  const size_t needed = signature.members.size();
  if (arguments.size() < needed || (arguments.size() > needed && !signature.variadic)) {
    return Fail(absl::StrCat("the callee takes ", signature.variadic ? "at least " : "", needed,
                             " arguments, not ", arguments.size()),
                error);
  }
  if (arguments.size() >= Body::kMaxOperands) return Fail("there are too many arguments", error);
  for (uint32_t position = 0; position < arguments.size(); ++position) {
    if (!FitsOperand(user, arguments[position], At(signature.members, position), error)) {
      return false;
    }
  }
  return true;
}

// How arguments are passed must be said at the call too.
AttributeListId AttributesForCall(Module& module, const Global& callee) {
  std::vector<SlotAttributes> slots;
  for (const SlotAttributes& slot : module.attributes().list(callee.attributes)) {
    if (slot.slot != AttributeSlot::kFunction) slots.push_back(slot);
  }
  return slots.empty() ? AttributeListId() : module.attributes().AddList(slots);
}

}  // namespace

extern "C" {

bool cfgkit_set_operand(cfgkit_module* module, cfgkit_value instruction, uint32_t index,
                        cfgkit_value value, char** error) {
  if (!IsInstructionOf(module, instruction, error)) return false;
  const cfgkit_value old = cfgkit_operand_at(instruction, index);
  if (!Require(!CFGKIT_IS_NULL(old), "the instruction has no such operand", error) ||
      !FitsOperand(instruction.handle, value, IdOf(cfgkit_type_of(old)), error)) {
    return false;
  }
  IndexOf(instruction.handle).editor.SetOperand(IdOf(instruction).inst(), index, IdOf(value));
  module->NoteEdit(GlobalId(instruction.handle.function));
  return true;
}

bool cfgkit_replace_uses(cfgkit_module* module, cfgkit_value value, cfgkit_value replacement,
                         char** error) {
  const ValueId id = IdOf(value);
  if (!Require(value.handle.module == module && (id.is_inst() || id.is_argument()),
               "that is no instruction or argument of this module", error) ||
      !FitsOperand(value.handle, replacement, IdOf(cfgkit_type_of(value)), error)) {
    return false;
  }
  IndexOf(value.handle).editor.ReplaceAllUses(id, IdOf(replacement));
  module->NoteEdit(GlobalId(value.handle.function));
  return true;
}

bool cfgkit_erase(cfgkit_module* module, cfgkit_value instruction, char** error) {
  if (!IsInstructionOf(module, instruction, error)) return false;
  const InstId inst = IdOf(instruction).inst();
  Editor& editor = IndexOf(instruction.handle).editor;
  const IrView ir = editor.ir();
  if (IsTerminator(ir.body().opcode(inst))) return Fail("a terminator cannot be erased", error);
  const std::vector<Use> uses = editor.UsesOf(inst);
  for (const Use use : uses) {
    if (use.user == inst || ir.IsDebug(use.user)) continue;
    const std::string user =
        module->PrinterFor(ir.body().function()).PrintInst(editor.BlockOf(use.user), use.user);
    return Fail("the instruction is still used by: " + user, error);
  }
  // `Editor::Finish` would do this, but with a walk over the whole body.
  for (const Use use : uses) {
    editor.SetOperand(use.user, use.position, editor.Poison(ir.TypeOf(inst)));
  }
  editor.Erase(editor.BlockOf(inst), inst);
  module->NoteEdit(GlobalId(instruction.handle.function));
  return true;
}

cfgkit_value cfgkit_insert_call(cfgkit_module* module, cfgkit_value before, cfgkit_value callee,
                                const cfgkit_value* arguments, size_t count, char** error) {
  if (!IsInstructionOf(module, before, error) ||
      !Require(callee.handle.module == module && cfgkit_kind_of(callee) == CFGKIT_VALUE_FUNCTION,
               "the callee is no function of this module", error)) {
    return {};
  }
  FunctionIndex& index = IndexOf(before.handle);
  Editor& editor = index.editor;
  const InstId next = IdOf(before).inst();
  const Opcode opcode = editor.body().opcode(next);
  const Global& function = *GlobalOf(callee);
  if (!Require(opcode != Opcode::kPhi && !IsPad(opcode),
               "a call cannot come before a phi or a landing pad", error) ||
      !Require(!index.has_funclets, "a call cannot be added to a function with funclets", error) ||
      !FitsArguments(before.handle, module->module.types()[function.value_type], {arguments, count},
                     error)) {
    return {};
  }
  std::vector<ValueId> ids;
  for (const cfgkit_value argument : std::span(arguments, count)) ids.push_back(IdOf(argument));
  const BlockId block = editor.BlockOf(next);
  uint32_t position = 0;
  for (const InstId* inst = editor.body().insts(block).data(); *inst != next; ++inst) ++position;
  editor.InsertAt(block, position);
  const LocationId location = editor.body().location_of(next);
  editor.SetLocation(location ? location : internal::ArtificialLocation(editor.body()));
  const InstId call = editor.Call(function.value_type, IdOf(callee), ids,
                                  AttributesForCall(module->module, function));
  editor.body().mutable_inst(call).set_call(function.calling_convention);
  module->NoteEdit(GlobalId(before.handle.function));
  return Wrap(before.handle, ValueId(call));
}

}  // extern "C"
}  // namespace cfgkit::c_api
