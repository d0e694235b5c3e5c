// Constants, for the pool of the module or of one body.

#ifndef BITCODE_ASSEMBLY_PARSE_CONSTANT_PARSER_H_
#define BITCODE_ASSEMBLY_PARSE_CONSTANT_PARSER_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "bitcode/assembly/parse/context.h"
#include "bitcode/assembly/parse/numbers.h"
#include "bitcode/assembly/parse/type_parser.h"
#include "cfg/ir/body.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::parse {

// Globals count as constants. Operands are added before their users, so there are no cycles.
class ConstantParser {
 public:
  // `body` is null for the module's constants.
  ConstantParser(Context& context, TypeParser& types, Body* body);

  // For a body that starts anew.
  void Reset() { scalars_.clear(); }
  const IrView& ir() const { return ir_; }

  ValueId Parse(TypeId type);
  ValueId ParseTyped() { return Parse(types_.Parse()); }

  // Whether the current token starts a constant that shows its own type, as an expression does.
  bool AtSelfTyped() const;
  ValueId ParseSelfTyped();
  // A constant of one token that is taken already.
  ValueId FromToken(const Token& token, TypeId type);

  // From `asm` on. The type is left for the caller to fill in.
  InlineAsm ParseInlineAsm();

  // `kind` is kNull, kUndef or kPoison.
  ValueId Plain(ConstantKind kind, TypeId type) { return Small(kind, type, 0); }
  ValueId Scalar(TypeId type, uint64_t bits);

  // The bits of a number of a scalar type.
  Words ToWords(const Token& number, TypeId type);

 private:
  ValueId Small(ConstantKind kind, TypeId type, uint64_t bits);
  ValueId FromWords(TypeId type, const Words& words);
  ValueId ParseGlobal();

  ValueId ParseString(TypeId type);
  ValueId ParseStruct(TypeId type, bool packed);
  ValueId ParseSequence(TypeId type, char close);
  ValueId ParseSplat(TypeId type);
  ValueId ExpandSplat(TypeId type, ValueId element);
  void ExpectType(TypeId type);
  void FailMismatch(const char* position, TypeId type);

  ValueId ParseBlockAddress();
  ValueId ParsePtrAuth();
  ValueId ParseExpression();
  TypeId ParseGepOperands(Expression& expression, std::vector<ValueId>& operands);
  void ParseOffsetRange(InRange& range);

  Context& context_;
  Lexer& in_;
  TypeParser& types_;
  const TypeTable& table_;
  IrView ir_;
  ConstantPool& pool_;
  absl::flat_hash_map<std::tuple<ConstantKind, TypeId, uint64_t>, ValueId> scalars_;
};

// The type of the result of an operator whose operands decide it, given their types; none if they
// do not suit it.
TypeId OperatorType(const TypeTable& types, Opcode opcode, std::span<const TypeId> operands);

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_CONSTANT_PARSER_H_
