// Literals and aggregates. The constants that show their own type are in constant_expressions.cc.

#include "bitcode/assembly/parse/constant_parser.h"

#include <algorithm>
#include <string>

#include "bitcode/assembly/parse/floats.h"

namespace cfgkit::parse {
namespace {

// From this release on, a scalar record with a vector type is a splat.
constexpr LlvmVersion kScalarSplats = Llvm(19);

// The size of an element of a kData constant; zero for a type that cannot be one.
uint32_t DataBytes(const Type& element) {
  const uint32_t bits = element.bits;
  return bits == 8 || bits == 16 || bits == 32 || bits == 64 ? bits / 8 : 0;
}

bool AllZero(std::string_view bytes) { return bytes.find_first_not_of('\0') == bytes.npos; }

}  // namespace

ConstantParser::ConstantParser(Context& context, TypeParser& types, Body* body)
    : context_(context),
      in_(context.in()),
      types_(types),
      table_(context.module().types()),
      ir_(body != nullptr ? IrView(context.module(), *body) : IrView(context.module())),
      pool_(body != nullptr ? body->constants() : context.module().constants()) {}

ValueId ConstantParser::Parse(TypeId type) {
  const Context::Nesting nesting(context_);
  if (in_.Is(TokenKind::kNumber) || in_.Is(TokenKind::kGlobal)) return FromToken(in_.Take(), type);
  if (in_.Is('{')) return ParseStruct(type, /*packed=*/false);
  if (in_.Accept('[')) return ParseSequence(type, ']');
  if (in_.Accept('<')) {
    const bool is_struct = table_[type].kind == TypeKind::kStruct;
    return is_struct ? ParseStruct(type, /*packed=*/true) : ParseSequence(type, '>');
  }
  if (in_.Accept("c")) return ParseString(type);
  if (in_.Accept("splat")) return ParseSplat(type);
  if (!AtSelfTyped()) return FromToken(in_.Take(), type);
  const Token first = in_.token();
  const ValueId value = ParseSelfTyped();
  types_.Match(ir_.TypeOf(value), type, first);
  return value;
}

ValueId ConstantParser::FromToken(const Token& token, TypeId type) {
  if (token.Is(TokenKind::kNumber)) return FromWords(type, ToWords(token, type));
  if (token.Is(TokenKind::kGlobal)) {
    const GlobalId global = context_.globals().Resolve(in_, token);
    if (!global) return {};
    types_.Match(context_.module().global(global).type, type, token);
    return global;
  }
  if (token.Is("true") || token.Is("false")) {
    types_.Match(kInt1Type, type, token);
    return Scalar(type, token.Is("true") ? 1 : 0);
  }
  if (token.Is("zeroinitializer") || (token.Is("null") && table_[type].is_pointer()) ||
      (token.Is("none") && type == kTokenType)) {
    return Plain(ConstantKind::kNull, type);
  }
  if (token.Is("undef")) return Plain(ConstantKind::kUndef, type);
  if (token.Is("poison")) {
    context_.Require(Feature::kPoison, token);
    return Plain(ConstantKind::kPoison, type);
  }
  in_.Seek(token.start);
  in_.FailExpecting(
      (ir_.has_body() && !token.Is(TokenKind::kLocal) ? "a value of " : "a constant of ") +
      types_.Describe(type));
  return {};
}

Words ConstantParser::ToWords(const Token& number, TypeId type) {
  const Type& scalar = table_[type];
  if (!scalar.is_integer() && !scalar.is_byte() && !scalar.is_float()) {
    in_.FailOn(number, "is not a constant of " + types_.Describe(type));
    return {0};
  }
  if (scalar.bits > 64 && !context_.Expand(scalar.bits / 8)) return {0};
  if (scalar.is_float()) return FloatWords(context_, number, scalar.kind);
  return context_.Checked(IntegerWords(number.text, scalar.bits), number);
}

ValueId ConstantParser::Scalar(TypeId type, uint64_t bits) {
  return Small(bits == 0 ? ConstantKind::kNull : ConstantKind::kScalar, type, bits);
}

ValueId ConstantParser::Small(ConstantKind kind, TypeId type, uint64_t bits) {
  ValueId& value = scalars_[{kind, type, bits}];
  if (value) return value;
  value = kind == ConstantKind::kScalar ? pool_.AddScalar(type, bits) : pool_.AddPlain(kind, type);
  return value;
}

ValueId ConstantParser::FromWords(TypeId type, const Words& words) {
  const bool is_zero = std::ranges::all_of(words, [](uint64_t word) { return word == 0; });
  return words.size() == 1 || is_zero ? Scalar(type, words[0]) : pool_.AddWideScalar(type, words);
}

ValueId ConstantParser::ParseString(TypeId type) {
  const Token string = in_.Expect(TokenKind::kString, "a string");
  const TypeId element = table_[type].element;
  const bool has_bytes = element && table_[element].is_byte();
  types_.Match(table_.Array(has_bytes ? table_.Byte(8) : kInt8Type, string.text.size()), type,
               string);
  return AllZero(string.text) ? Plain(ConstantKind::kNull, type) : pool_.AddData(type, string.text);
}

ValueId ConstantParser::ParseStruct(TypeId type, bool packed) {
  const Type& shape = table_[type];
  const char* start = in_.token().start;
  if (shape.kind != TypeKind::kStruct || shape.packed != packed || shape.opaque) {
    FailMismatch(start, type);
  }
  std::vector<ValueId> fields;
  in_.Expect('{');
  in_.ListUntil('}', [&] {
    if (fields.size() >= shape.members.size()) return FailMismatch(start, type);
    const TypeId field = shape.members[fields.size()];
    ExpectType(field);
    fields.push_back(Parse(field));
  });
  if (packed) in_.Expect('>');
  if (fields.size() != shape.members.size()) FailMismatch(start, type);
  if (fields.empty()) return Plain(ConstantKind::kNull, type);
  return pool_.AddWithOperands(ConstantKind::kAggregate, type, fields);
}

// Elements are gathered as bytes for as long as all are plain numbers.
ValueId ConstantParser::ParseSequence(TypeId type, char close) {
  const Type& shape = table_[type];
  const char* start = in_.token().start;
  if (shape.kind != (close == ']' ? TypeKind::kArray : TypeKind::kVector) || shape.scalable) {
    FailMismatch(start, type);
    return {};
  }
  const uint32_t width = DataBytes(table_[shape.element]);
  std::string data;
  std::vector<ValueId> elements;
  uint64_t count = 0;
  in_.ListUntil(close, [&] {
    ++count;
    ExpectType(shape.element);
    if (width != 0 && elements.empty() && in_.Is(TokenKind::kNumber)) {
      data.append(reinterpret_cast<const char*>(ToWords(in_.Take(), shape.element).data()), width);
      return;
    }
    for (size_t offset = 0; offset < data.size(); offset += width) {
      uint64_t bits = 0;
      data.copy(reinterpret_cast<char*>(&bits), width, offset);
      elements.push_back(Scalar(shape.element, bits));
    }
    data.clear();
    elements.push_back(Parse(shape.element));
  });
  if (count != shape.length) FailMismatch(start, type);
  if (!elements.empty()) return pool_.AddWithOperands(ConstantKind::kAggregate, type, elements);
  return AllZero(data) ? Plain(ConstantKind::kNull, type) : pool_.AddData(type, data);
}

ValueId ConstantParser::ParseSplat(TypeId type) {
  if (!table_[type].is_vector()) FailMismatch(in_.token().start, type);
  const TypeId scalar = table_.ScalarOf(type);
  in_.Expect('(');
  ExpectType(scalar);
  const bool compact = in_.Is(TokenKind::kNumber) && context_.version() >= kScalarSplats;
  const ValueId splat =
      compact ? FromWords(type, ToWords(in_.Take(), scalar)) : ExpandSplat(type, Parse(scalar));
  in_.Expect(')');
  return splat;
}

ValueId ConstantParser::ExpandSplat(TypeId type, ValueId element) {
  const Type& shape = table_[type];
  if (element.is_constant() && ir_.constant(element).kind() == ConstantKind::kNull) {
    return Plain(ConstantKind::kNull, type);
  }
  if (shape.scalable) {
    const ValueId rest = Plain(ConstantKind::kPoison, type);
    const ValueId insertion[] = {rest, element, Scalar(kInt64Type, 0)};
    const ValueId shuffle[] = {
        pool_.AddExpression(type, {.opcode = Opcode::kInsertElement}, insertion), rest,
        Plain(ConstantKind::kNull, table_.ShapedLike(type, kInt32Type))};
    return pool_.AddExpression(type, {.opcode = Opcode::kShuffleVector}, shuffle);
  }
  if (!in_.ok() || !context_.Expand(shape.length * sizeof(element))) return {};
  return pool_.AddWithOperands(ConstantKind::kAggregate, type,
                               std::vector<ValueId>(shape.length, element));
}

void ConstantParser::ExpectType(TypeId type) {
  const char* start = in_.token().start;
  if (types_.Parse() != type) in_.Fail(start, "expected a member of " + types_.Describe(type));
}

void ConstantParser::FailMismatch(const char* position, TypeId type) {
  in_.Fail(position, "this constant does not have the shape of " + types_.Describe(type));
}

InlineAsm ConstantParser::ParseInlineAsm() {
  InlineAsm assembly;
  in_.Expect("asm");
  if (in_.Accept("sideeffect")) assembly.flags |= InlineAsm::kSideEffect;
  if (in_.Accept("alignstack")) assembly.flags |= InlineAsm::kAlignStack;
  if (in_.Accept("inteldialect")) assembly.flags |= InlineAsm::kIntelDialect;
  if (in_.Is("unwind")) {
    context_.Require(Llvm(13), in_.Take());
    assembly.flags |= InlineAsm::kUnwind;
  }
  assembly.text = in_.ExpectString();
  in_.Expect(',');
  assembly.constraints = in_.ExpectString();
  return assembly;
}

}  // namespace cfgkit::parse
