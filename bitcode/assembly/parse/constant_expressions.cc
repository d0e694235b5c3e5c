// The constants that show their own type.

#include <optional>
#include <string>

#include "bitcode/assembly/parse/constant_parser.h"

namespace cfgkit::parse {
namespace {

// This release replaced the `inrange` mark on an index by a range of offsets.
constexpr LlvmVersion kOffsetRanges = Llvm(19);

}  // namespace

TypeId OperatorType(const TypeTable& types, Opcode opcode, std::span<const TypeId> operands) {
  const bool first_is_vector = types[operands[0]].is_vector();
  switch (opcode) {
    case Opcode::kICmp:
    case Opcode::kFCmp:
      return types.ShapedLike(operands[0], kInt1Type);
    case Opcode::kSelect:
      return operands[1];
    case Opcode::kExtractElement:
      return first_is_vector ? types[operands[0]].element : TypeId();
    case Opcode::kShuffleVector:
      if (!first_is_vector || !types[operands[2]].is_vector()) return {};
      return types.ShapedLike(operands[2], types[operands[0]].element);
    default:
      return operands[0];
  }
}

bool ConstantParser::AtSelfTyped() const {
  const Opcode opcode = context_.FindOpcode(in_.token());
  if (opcode != Opcode::kRemoved) return InfoOf(opcode).last_as_constant != kNever;
  return in_.Is("blockaddress") || in_.Is("dso_local_equivalent") || in_.Is("no_cfi") ||
         in_.Is("ptrauth");
}

ValueId ConstantParser::ParseSelfTyped() {
  if (in_.Is("blockaddress")) return ParseBlockAddress();
  if (in_.Is("ptrauth")) return ParsePtrAuth();
  const bool no_cfi = in_.Is("no_cfi");
  if (!no_cfi && !in_.Is("dso_local_equivalent")) return ParseExpression();
  context_.Require(no_cfi ? Llvm(14) : Llvm(12), in_.Take());
  const ValueId global = ParseGlobal();
  return pool_.AddWithOperands(no_cfi ? ConstantKind::kNoCfi : ConstantKind::kDsoLocalEquivalent,
                               ir_.TypeOf(global), {&global, 1});
}

ValueId ConstantParser::ParseGlobal() {
  const GlobalId global =
      context_.globals().Resolve(in_, in_.Expect(TokenKind::kGlobal, "a global"));
  return global ? ValueId(global) : ValueId();
}

ValueId ConstantParser::ParseBlockAddress() {
  in_.Take();
  in_.Expect('(');
  const ValueId function = ParseGlobal();
  in_.Expect(',');
  const Token block = in_.Expect(TokenKind::kLocal, "a block");
  in_.Expect(')');
  const TypeId type =
      context_.module().PointerTo(kInt8Type, table_[ir_.TypeOf(function)].address_space);
  const ValueId address = pool_.AddBlockAddress(type, function, /*label=*/0);
  context_.block_addresses().push_back(
      {ir_.has_body() ? ir_.body().function() : GlobalId(), address, function.global(), block});
  return address;
}

ValueId ConstantParser::ParsePtrAuth() {
  constexpr size_t kOldOperands = 4;
  const Token keyword = in_.Take();
  std::vector<ValueId> operands;
  in_.Expect('(');
  in_.ListUntil(')', [&] { operands.push_back(ParseTyped()); });
  context_.Require(operands.size() > kOldOperands ? Llvm(22) : Llvm(19), keyword);
  if (operands.size() < 2 || operands.size() > kOldOperands + 1) {
    in_.FailOn(keyword, "takes from 2 to 5 operands");
    return {};
  }
  if (operands.size() == 2) operands.push_back(Scalar(kInt64Type, 0));
  if (operands.size() == 3) operands.push_back(Plain(ConstantKind::kNull, table_.Pointer({})));
  return pool_.AddWithOperands(ConstantKind::kPtrAuth, ir_.TypeOf(operands[0]), operands);
}

ValueId ConstantParser::ParseExpression() {
  const Token keyword = in_.Take();
  const Opcode opcode = context_.FindOpcode(keyword);
  context_.Require(InfoOf(opcode).needs, keyword);
  // From then on, LLVM reads it only in a function, where it can turn it into an instruction.
  const int retired = MajorOf(InfoOf(opcode).last_as_constant) + 1;
  if (context_.options().dialect && MajorOf(context_.version()) >= retired && !ir_.has_body()) {
    in_.FailOn(keyword, "is no constant expression from LLVM " + std::to_string(retired));
  }
  Expression expression = {.opcode = opcode, .flags = context_.ParseFlags(opcode)};
  if (opcode == Opcode::kICmp || opcode == Opcode::kFCmp) {
    expression.predicate = context_.ParsePredicate(opcode);
  }
  if (opcode == Opcode::kGetElementPtr && in_.Is("inrange")) ParseOffsetRange(expression.in_range);

  in_.Expect('(');
  std::vector<ValueId> operands;
  TypeId type;
  if (opcode == Opcode::kGetElementPtr) {
    type = ParseGepOperands(expression, operands);
  } else if (IsCast(opcode)) {
    operands.push_back(ParseTyped());
    in_.Expect("to");
    type = types_.Parse();
  } else {
    TypeId operand_types[3];
    for (int position = 0; position < InfoOf(opcode).operands.most; ++position) {
      if (position != 0) in_.Expect(',');
      operand_types[position] = types_.Parse();
      operands.push_back(Parse(operand_types[position]));
    }
    type = OperatorType(table_, opcode, operand_types);
  }
  in_.Expect(')');
  if (type) return pool_.AddExpression(type, expression, operands);
  in_.FailOn(keyword, "cannot be applied to these operands");
  return {};
}

TypeId ConstantParser::ParseGepOperands(Expression& expression, std::vector<ValueId>& operands) {
  expression.source_type = types_.Parse();
  in_.Expect(',');
  operands.push_back(ParseTyped());
  // The mark is only a hint, which such a release drops too.
  const bool wants_offset_ranges = context_.options().dialect >= kOffsetRanges;
  while (in_.Accept(',')) {
    if (in_.Accept("inrange") && !wants_offset_ranges) {
      expression.in_range = {.form = InRange::Form::kIndex,
                             .index = static_cast<uint32_t>(operands.size() - 1)};
    }
    operands.push_back(ParseTyped());
  }
  if (expression.in_range.form == InRange::Form::kOffsets) {
    const Type& pointer = table_[table_.ScalarOf(ir_.TypeOf(operands[0]))];
    expression.in_range.bit_width = context_.layout().IndexBits(pointer.address_space);
  }
  return ir_.GepType(expression.source_type, operands[0], std::span(operands).subspan(1));
}

void ConstantParser::ParseOffsetRange(InRange& range) {
  context_.Require(kOffsetRanges, in_.Take());
  range.form = InRange::Form::kOffsets;
  in_.Expect('(');
  range.lower = in_.ExpectSigned();
  in_.Expect(',');
  range.upper = in_.ExpectSigned();
  in_.Expect(')');
}

}  // namespace cfgkit::parse
