#include "cfg/ir/verify/constants.h"

#include <span>
#include <string>

#include "cfg/ir/verify/inline_asm.h"
#include "cfg/ir/verify/nodes.h"
#include "cfg/ir/verify/operations.h"
#include "cfg/ir/verify/references.h"
#include "cfg/ir/verify/variables.h"
#include "cfg/ir/verify/vocabulary.h"

namespace cfgkit::verify {
namespace {

constexpr uint32_t kWordBits = 64;

Fault CheckScalar(const TypeTable& types, const ConstantView& constant) {
  const Type& scalar = types[types.ScalarOf(constant.type())];
  if (scalar.bits == 0) return "a number has a type that is no number";
  const bool fits = constant.kind() == ConstantKind::kWideScalar
                        ? scalar.bits > kWordBits
                        : scalar.bits >= kWordBits ||
                              Truncate(constant.scalar(), scalar.bits) == constant.scalar();
  return Require(fits, "a number does not fit its type");
}

Fault CheckData(const TypeTable& types, const ConstantView& constant) {
  const Type& type = types[constant.type()];
  if (type.kind != TypeKind::kArray && !type.is_vector()) return "data is not an array or vector";
  const uint32_t bits = types[type.element].bits;
  if (bits != 8 && bits != 16 && bits != 32 && bits != kWordBits) {
    return "data has elements that are not numbers of 1, 2, 4 or 8 bytes";
  }
  const size_t element_bytes = bits / 8;
  return Require(constant.bytes().size() % element_bytes == 0 &&
                     constant.bytes().size() / element_bytes == type.length,
                 "data is not as long as its type");
}

Fault CheckAggregate(const IrView& ir, const ConstantView& constant) {
  const Type& type = ir.types()[constant.type()];
  const std::span<const ValueId> members = constant.operands();
  if (!type.is_aggregate() && !type.is_vector()) return "an aggregate has a scalar type";
  if (members.size() != (type.kind == TypeKind::kStruct ? type.members.size() : type.length)) {
    return "an aggregate is not as long as its type";
  }
  for (size_t index = 0; index < members.size(); ++index) {
    if (ir.TypeOf(members[index]) !=
        (type.kind == TypeKind::kStruct ? type.members[index] : type.element)) {
      return "a member of an aggregate has the wrong type";
    }
  }
  return {};
}

[[gnu::noinline]] Fault CheckExpression(Context& context, const IrView& ir,
                                        const ConstantView& constant) {
  const Expression expression = constant.expression();
  if (static_cast<int>(expression.opcode) >= kOpcodeCount) return "an expression has no opcode";
  Inst inst = {.opcode = expression.opcode, .flags = expression.flags, .type = constant.type()};
  inst.set_predicate(expression.predicate);
  return CheckOperation(context, ir, inst, constant.operands(), expression.source_type);
}

Fault CheckGlobalReference(const IrView& ir, const ConstantView& constant) {
  if (constant.operands().size() != 1 || !constant.operands()[0].is_global()) {
    return "its operand is not a global";
  }
  if (!ir.types()[constant.type()].is_pointer()) return "an address is not a pointer";
  const GlobalId function = constant.operands()[0].global();
  if (constant.kind() != ConstantKind::kBlockAddress) {
    return Require(
        constant.kind() == ConstantKind::kNoCfi ||
            ir.types()[ir.module().global(function).value_type].kind == TypeKind::kFunction,
        "dso_local_equivalent names no function");
  }
  if (!ir.module().global(function).has_body) return "blockaddress names no defined function";
  return Require(constant.block_label() != kEntryBlock.index(),
                 "blockaddress names an entry block");
}

[[gnu::noinline]] Fault CheckPtrAuth(const IrView& ir, const ConstantView& constant) {
  const std::span<const ValueId> operands = constant.operands();
  if (operands.size() != 4 && operands.size() != 5)
    return "ptrauth has the wrong number of operands";
  const auto is_pointer = [&](ValueId value) { return ir.types()[ir.TypeOf(value)].is_pointer(); };
  const auto is_number = [&](ValueId value, TypeId type) {
    return IsPlainNumber(ir, value) && ir.TypeOf(value) == type;
  };
  return Require(ir.TypeOf(operands[0]) == constant.type() && is_pointer(operands[0]) &&
                     is_number(operands[1], kInt32Type) && is_number(operands[2], kInt64Type) &&
                     is_pointer(operands[3]) && is_pointer(operands.back()),
                 "ptrauth is not of a pointer, an i32, an i64 and pointers");
}

Fault CheckConstant(Context& context, const IrView& ir, const ConstantView& constant,
                    FeatureSet features) {
  const TypeTable& types = ir.types();
  if (!HoldsValues(types[constant.type()])) return "no constant can have its type";
  for (ValueId operand : constant.operands()) {
    if (const Fault fault = CheckConstantOperand(ir, operand)) return fault;
  }
  switch (constant.kind()) {
    case ConstantKind::kNull:
      return Require(types[constant.type()].kind != TypeKind::kTargetExtension ||
                         !context.TraitsOf(constant.type()).has_no_zero,
                     "its type has no zero");
    case ConstantKind::kUndef:
      return {};
    case ConstantKind::kPoison:
      return Require(features.Has(Feature::kPoison), "the module's dialect lacks poison");
    case ConstantKind::kScalar:
    case ConstantKind::kWideScalar:
      return CheckScalar(types, constant);
    case ConstantKind::kData:
      return CheckData(types, constant);
    case ConstantKind::kAggregate:
      return CheckAggregate(ir, constant);
    case ConstantKind::kExpression:
      return CheckExpression(context, ir, constant);
    case ConstantKind::kBlockAddress:
    case ConstantKind::kDsoLocalEquivalent:
    case ConstantKind::kNoCfi:
      return CheckGlobalReference(ir, constant);
    case ConstantKind::kPtrAuth:
      return CheckPtrAuth(ir, constant);
    case ConstantKind::kInlineAsm: {
      const TypeId signature = constant.inline_asm().function_type;
      if (signature.index() >= types.size() || types[signature].kind != TypeKind::kFunction ||
          !MayPointTo(types, constant.type(), signature)) {
        return "inline assembly has no function type";
      }
      return CheckAsmConstraints(types, constant.inline_asm());
    }
  }
  return "it is of no known kind";
}

[[gnu::noinline]] Fault BlameConstant(Context& context, uint32_t index, Fault fault) {
  return context.Say({"constant ", std::to_string(index), ": ", fault.text()});
}

}  // namespace

FeatureSet AllowedFeatures(const IrView& ir) {
  FeatureSet features = ir.module().dialect().features;
  if (ir.has_body()) features.Add(ir.body().features_as_read());
  return features;
}

bool IsConstantOperand(const IrView& ir, ValueId value) {
  return (value.is_constant() || value.is_global()) && Exists(ir, value);
}

Fault CheckConstantOperand(const IrView& ir, ValueId value) {
  if (!IsConstantOperand(ir, value)) return "an operand is not a constant";
  return Require(!value.is_global() || !HasNoAddress(ir.module().global(value.global())),
                 kAddressTaken);
}

[[gnu::flatten, gnu::noinline]] Fault CheckConstants(Context& context, const IrView& ir) {
  const ConstantPool& pool = ir.has_body() ? ir.body().constants() : ir.module().constants();
  const FeatureSet features = AllowedFeatures(ir);
  // Rules look at the types of operands, which may come later.
  for (uint32_t index = 0; index < pool.size(); ++index) {
    if (pool[index].type().index() >= ir.types().size())
      return BlameConstant(context, index, "it has no type");
  }
  for (uint32_t index = 0; index < pool.size(); ++index) {
    Fault fault = CheckConstant(context, ir, pool[index], features);
    if (!fault && !context.has_every_primitive())
      fault = CheckPrimitive(context, pool[index].type());
    if (fault) return BlameConstant(context, index, fault);
  }
  return {};
}

}  // namespace cfgkit::verify
