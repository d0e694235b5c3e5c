// The C API's questions about values.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cfg/ir/inst_views.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {
namespace {

std::optional<ConstantView> ConstantOf(cfgkit_value value) {
  if (!IdOf(value).is_constant()) return std::nullopt;
  return ViewOf(value.handle).constant(IdOf(value));
}

std::optional<ConstantView> ConstantOf(cfgkit_value value, ConstantKind kind) {
  const std::optional<ConstantView> constant = ConstantOf(value);
  return constant && constant->kind() == kind ? constant : std::nullopt;
}

// That of an instruction or constant expression. Of anything else, the opcode is kRemoved.
Inst OperationOf(cfgkit_value value) {
  if (const InstId inst = IdOf(value).inst()) return ViewOf(value.handle).body().inst(inst);
  const std::optional<ConstantView> constant = ConstantOf(value, ConstantKind::kExpression);
  if (!constant) return {};
  const Expression expression = constant->expression();
  Inst inst = {.opcode = expression.opcode, .flags = expression.flags};
  inst.set_predicate(expression.predicate);
  return inst;
}

std::span<const ValueId> OperandsOf(cfgkit_value value) {
  if (const InstId inst = IdOf(value).inst()) return ViewOf(value.handle).body().operands(inst);
  if (const std::optional<ConstantView> constant = ConstantOf(value)) return constant->operands();
  const Global* global = GlobalOf(value);
  if (global == nullptr || !global->initializer) return {};
  return {&global->initializer, 1};
}

cfgkit_value_kind KindOf(GlobalKind kind) {
  switch (kind) {
    case GlobalKind::kVariable:
      return CFGKIT_VALUE_VARIABLE;
    case GlobalKind::kFunction:
      return CFGKIT_VALUE_FUNCTION;
    case GlobalKind::kAlias:
      return CFGKIT_VALUE_ALIAS;
    case GlobalKind::kIFunc:
      return CFGKIT_VALUE_IFUNC;
  }
  return CFGKIT_VALUE_NONE;
}

cfgkit_value_kind KindOf(ConstantKind kind, const Type& type) {
  switch (kind) {
    case ConstantKind::kNull:
      return type.is_integer() || type.is_float() ? CFGKIT_VALUE_NUMBER : CFGKIT_VALUE_ZERO;
    case ConstantKind::kUndef:
      return CFGKIT_VALUE_UNDEF;
    case ConstantKind::kPoison:
      return CFGKIT_VALUE_POISON;
    case ConstantKind::kScalar:
    case ConstantKind::kWideScalar:
      return CFGKIT_VALUE_NUMBER;
    case ConstantKind::kData:
      return CFGKIT_VALUE_DATA;
    case ConstantKind::kAggregate:
      return CFGKIT_VALUE_AGGREGATE;
    case ConstantKind::kExpression:
      return CFGKIT_VALUE_EXPRESSION;
    case ConstantKind::kBlockAddress:
      return CFGKIT_VALUE_BLOCK_ADDRESS;
    case ConstantKind::kInlineAsm:
      return CFGKIT_VALUE_INLINE_ASM;
    default:
      return CFGKIT_VALUE_OTHER_CONSTANT;
  }
}

TypeId SubjectTypeOf(cfgkit_value value) {
  if (const Global* global = GlobalOf(value)) return global->value_type;
  if (const auto constant = ConstantOf(value, ConstantKind::kExpression)) {
    return constant->expression().source_type;
  }
  const InstId inst = IdOf(value).inst();
  if (!inst) return {};
  const Body& body = ViewOf(value.handle).body();
  if (IsCall(body.opcode(inst))) return CallView(body, inst).function_type();
  if (body.opcode(inst) == Opcode::kAlloca) return AllocaView(body, inst).allocated_type();
  return body.opcode(inst) == Opcode::kGetElementPtr ? GepView(body, inst).source_type() : TypeId();
}

void AddUsesOfGlobal(cfgkit_value global, std::vector<cfgkit_use>& uses) {
  const ValueId id = IdOf(global);
  const Module& module = global.handle.module->module;
  for (GlobalId function : module.DefinedFunctions()) {
    const Body& body = *module.body(function);
    for (BlockId block : body.blocks()) {
      for (InstId inst : body.insts(block)) {
        const std::span<const ValueId> operands = body.operands(inst);
        for (uint32_t position = 0; position < operands.size(); ++position) {
          if (operands[position] != id) continue;
          uses.push_back({Wrap(Inside(*global.handle.module, function), ValueId(inst)), position});
        }
      }
    }
  }
}

}  // namespace

extern "C" {

cfgkit_value_kind cfgkit_kind_of(cfgkit_value value) {
  const ValueId id = IdOf(value);
  if (!id) return CFGKIT_VALUE_NONE;
  if (const Global* global = GlobalOf(value)) return KindOf(global->kind);
  if (const std::optional<ConstantView> constant = ConstantOf(value)) {
    return KindOf(constant->kind(), ViewOf(value.handle).types()[constant->type()]);
  }
  if (id.is_argument()) return CFGKIT_VALUE_ARGUMENT;
  return id.is_inst() ? CFGKIT_VALUE_INSTRUCTION : CFGKIT_VALUE_METADATA;
}

cfgkit_type cfgkit_type_of(cfgkit_value value) {
  if (!IdOf(value)) return {};
  return Wrap(value.handle, ViewOf(value.handle).TypeOf(IdOf(value)));
}

cfgkit_string cfgkit_name_of(cfgkit_value value) {
  const ValueId id = IdOf(value);
  if (const Global* global = GlobalOf(value)) return Wrap(global->name);
  if (id.is_argument()) return Wrap(ViewOf(value.handle).body().argument_name(id.index()));
  return Wrap(id.is_inst() ? ViewOf(value.handle).body().name(id.inst()) : "");
}

uint32_t cfgkit_operand_count(cfgkit_value value) { return OperandsOf(value).size(); }

cfgkit_value cfgkit_operand_at(cfgkit_value value, uint32_t index) {
  return Wrap(value.handle, At(OperandsOf(value), index));
}

uint32_t cfgkit_call_argument_count(cfgkit_value call) {
  if (!IsCall(OperationOf(call).opcode)) return 0;
  return CallView(ViewOf(call.handle).body(), IdOf(call).inst()).arguments().size();
}

const char* cfgkit_opcode(cfgkit_value value) {
  const Opcode opcode = OperationOf(value).opcode;
  return opcode == Opcode::kRemoved ? "" : Literal(InfoOf(opcode).spelling);
}

const char* cfgkit_operator(cfgkit_value value) {
  const Inst inst = OperationOf(value);
  if (inst.opcode == Opcode::kAtomicRmw) return Literal(Spelling(inst.rmw_operation()));
  const bool compares = inst.opcode == Opcode::kICmp || inst.opcode == Opcode::kFCmp;
  return compares ? Literal(Spelling(inst.predicate())) : "";
}

bool cfgkit_has_flag(cfgkit_value value, const char* flag) {
  const Inst inst = OperationOf(value);
  const std::string_view wanted = flag;
  if (wanted == "volatile") return IsAccess(inst.opcode) && inst.has_flag(kVolatile);
  if (wanted == "weak") return inst.opcode == Opcode::kCmpXchg && inst.has_flag(kWeak);
  return std::ranges::any_of(FlagsOf(InfoOf(inst.opcode).flags), [&](const FlagInfo& known) {
    return known.spelling == wanted && inst.has_flag(known.bits);
  });
}

const char* cfgkit_ordering(cfgkit_value value) {
  const Inst inst = OperationOf(value);
  const bool may_be_atomic = IsAccess(inst.opcode) || inst.opcode == Opcode::kFence;
  return may_be_atomic ? Literal(Spelling(inst.ordering())) : "";
}

uint64_t cfgkit_alignment(cfgkit_value value) {
  if (const Global* global = GlobalOf(value)) return BytesOf(global->alignment);
  const Inst inst = OperationOf(value);
  return IsAccess(inst.opcode) || inst.opcode == Opcode::kAlloca ? BytesOf(inst.alignment()) : 0;
}

cfgkit_type cfgkit_subject_type(cfgkit_value value) {
  return Wrap(value.handle, SubjectTypeOf(value));
}

uint32_t cfgkit_member_index_count(cfgkit_value value) {
  const Opcode opcode = OperationOf(value).opcode;
  if (opcode != Opcode::kExtractValue && opcode != Opcode::kInsertValue) return 0;
  return ViewOf(value.handle).body().immediate_count(IdOf(value).inst());
}

uint32_t cfgkit_member_index_at(cfgkit_value value, uint32_t index) {
  if (index >= cfgkit_member_index_count(value)) return 0;
  return ViewOf(value.handle).body().immediate(IdOf(value).inst(), index);
}

uint64_t cfgkit_number_word(cfgkit_value number, uint32_t word) {
  return cfgkit_kind_of(number) == CFGKIT_VALUE_NUMBER ? ConstantOf(number)->word(word) : 0;
}

cfgkit_string cfgkit_constant_bytes(cfgkit_value constant) {
  if (const auto data = ConstantOf(constant, ConstantKind::kData)) return Wrap(data->bytes());
  const std::optional<ConstantView> assembly = ConstantOf(constant, ConstantKind::kInlineAsm);
  return Wrap(assembly ? assembly->inline_asm().text : "");
}

cfgkit_block cfgkit_addressed_block(cfgkit_value address) {
  const std::optional<ConstantView> constant = ConstantOf(address, ConstantKind::kBlockAddress);
  if (!constant) return {};
  const cfgkit_value function = cfgkit_operand_at(address, 0);
  const Body* body = BodyOf(function);
  if (body == nullptr) return {};
  return Wrap(Inside(function), body->AddressedBlock(constant->block_label()));
}

cfgkit_value cfgkit_called_function(cfgkit_value call) {
  if (!IsCall(OperationOf(call).opcode)) return {};
  return Wrap(call.handle, ViewOf(call.handle).CalledFunction(IdOf(call).inst()));
}

bool cfgkit_is_debug(cfgkit_value instruction) {
  const InstId inst = IdOf(instruction).inst();
  return inst && ViewOf(instruction.handle).IsDebug(inst);
}

cfgkit_use* cfgkit_uses(cfgkit_value value, size_t* count) {
  const ValueId id = IdOf(value);
  std::vector<cfgkit_use> uses;
  if (id.is_global()) AddUsesOfGlobal(value, uses);
  if (id.is_inst() || id.is_argument()) {
    for (const Use use : IndexOf(value.handle).editor.UsesOf(id)) {
      uses.push_back({Wrap(value.handle, ValueId(use.user)), use.position});
    }
  }
  return Export(uses, count);
}

}  // extern "C"
}  // namespace cfgkit::c_api
