#include "bitcode/assembly/parse/type_parser.h"

#include <charconv>

#include "bitcode/assembly/printer.h"

namespace cfgkit::parse {
namespace {

constexpr uint32_t kMaxAddressSpace = (1U << 24) - 1;

}  // namespace

TypeParser::TypeParser(Context& context)
    : context_(context), in_(context.in()), table_(context.module().types()) {}

void TypeParser::DeclareType() {
  const Token name = in_.Take();
  in_.Expect('=');
  in_.Expect("type");
  if (!AtStructBody()) return;
  const TypeId type = table_.AddIdentifiedStruct();
  table_.SetStructName(type, NameOf(name));
  named_.Define(in_, name, type);
}

void TypeParser::DefineType() {
  const Token name = in_.Take();
  in_.Expect('=');
  in_.Expect("type");
  if (!AtStructBody()) return named_.Define(in_, name, Parse());  // Only another name for it.
  if (in_.Accept("opaque")) return;
  const bool packed = in_.Accept('<');
  table_.SetStructBody(named_[name], ParseFields(packed), packed);
  if (in_.ok()) context_.Check(context_.type_meter().Check(named_[name]), name.start);
}

bool TypeParser::AtStructBody() {
  return in_.Is("opaque") || in_.Is('{') || (in_.Is('<') && in_.Peek().Is('{'));
}

TypeId TypeParser::Parse() {
  const Context::Nesting nesting(context_);
  return ParseSuffixes(ParseWithoutSuffix());
}

// Each suffix wraps the type once more, and so counts as a level of nesting.
TypeId TypeParser::ParseSuffixes(TypeId type) {
  if (!in_.Is('*') && !in_.Is('(') && !in_.Is("addrspace")) return type;
  const Context::Nesting nesting(context_);
  if (in_.Is('(')) return ParseSuffixes(ParseParameters(type, [](uint32_t) {}));
  if (type == kVoidType) in_.FailOn(in_.token(), "cannot follow 'void'; write 'ptr' or 'i8*'");
  const uint32_t address_space = ParseAddressSpace();
  in_.Expect('*');
  return ParseSuffixes(context_.module().PointerTo(type, address_space));
}

TypeId TypeParser::ParseWithoutSuffix() {
  if (in_.Is(TokenKind::kWord)) return ParseWord();
  if (in_.Is(TokenKind::kLocal)) {
    const Token name = in_.Take();
    if (const TypeId type = named_[name]) return type;
    in_.FailOn(name, "is not a type");
    return kVoidType;
  }
  if (in_.Accept('[')) return ParseSequence(']');
  const bool angled = in_.Accept('<');
  if (in_.Is('{')) return table_.Struct(ParseFields(angled), angled);
  if (angled) return ParseSequence('>');
  in_.FailExpecting("a type");
  return kVoidType;
}

TypeId TypeParser::ParseWord() {
  if (in_.Is("target")) return ParseTargetExtension();
  TypeId& known = words_[in_.token().text];
  if (!known) known = LearnWord(in_.token());
  const bool is_pointer = in_.Is("ptr");
  in_.Take();
  return is_pointer && in_.Is("addrspace") ? table_.Pointer({}, ParseAddressSpace()) : known;
}

TypeId TypeParser::LearnWord(const Token& word) {
  if (word.Is("ptr")) {
    context_.Require(Feature::kOpaquePointers, word);
    return table_.Pointer({});
  }
  for (const TypeKindInfo& info : PrimitiveTypes()) {
    if (!word.Is(info.spelling)) continue;
    context_.Require(info.since, word);
    return PrimitiveType(info.kind);
  }
  uint32_t bits = 0;
  const bool is_byte = *word.start == 'b';
  if ((*word.start != 'i' && !is_byte) || word.text.size() == 1 ||
      std::from_chars(word.start + 1, word.end, bits).ptr != word.end) {
    in_.FailExpecting("a type");
  } else if (bits == 0 || bits > kMaxIntegerBits) {
    in_.FailOn(word, "must have from 1 to " + std::to_string(kMaxIntegerBits) + " bits");
  } else if (is_byte) {
    context_.Require(InfoOf(TypeKind::kByte).since, word);
    return table_.Byte(bits);
  } else {
    return table_.Integer(bits);
  }
  return kVoidType;
}

// What follows the opening bracket of an array or vector.
TypeId TypeParser::ParseSequence(char close) {
  const bool is_vector = close == '>';
  const bool scalable = is_vector && in_.Is("vscale");
  if (scalable) {
    context_.Require(kScalableVectorsSince, in_.Take());
    in_.Expect("x");
  }
  const uint64_t length = in_.ExpectUnsigned(is_vector ? UINT32_MAX : UINT64_MAX);
  in_.Expect("x");
  const TypeId element = Parse();
  in_.Expect(close);
  return is_vector ? table_.Vector(element, length, scalable) : table_.Array(element, length);
}

std::vector<TypeId> TypeParser::ParseFields(bool packed) {
  std::vector<TypeId> fields;
  in_.Expect('{');
  in_.ListUntil('}', [&] { fields.push_back(Parse()); });
  if (packed) in_.Expect('>');
  return fields;
}

TypeId TypeParser::ParseTargetExtension() {
  context_.Require(InfoOf(TypeKind::kTargetExtension).since, in_.Take());
  in_.Expect('(');
  // Earlier releases have pointers in their place.
  if (in_.token().text.starts_with("wasm.")) context_.Require(Llvm(23), in_.token());
  const std::string_view name = in_.ExpectString();
  std::vector<TypeId> types;
  std::vector<uint32_t> integers;
  while (in_.Accept(',')) {
    if (in_.Is(TokenKind::kNumber) || !integers.empty()) {
      integers.push_back(in_.ExpectUnsigned(UINT32_MAX));
    } else {
      types.push_back(Parse());
    }
  }
  in_.Expect(')');
  return table_.TargetExtension(name, types, integers);
}

TypeId TypeParser::ParseParameters(TypeId result, absl::FunctionRef<void(uint32_t)> after_each) {
  std::vector<TypeId> parameters;
  bool variadic = false;
  in_.Expect('(');
  in_.ListUntil(')', [&] {
    if (variadic) in_.FailExpecting("nothing after '...'");
    variadic = in_.Accept("...");
    if (variadic) return;
    const Token start = in_.token();
    parameters.push_back(Parse());
    if (parameters.back() == kVoidType) in_.FailOn(start, "cannot be a parameter; leave it out");
    after_each(parameters.size() - 1);
  });
  return table_.Function(result, parameters, variadic);
}

uint32_t TypeParser::ParseAddressSpace(uint32_t otherwise) {
  if (!in_.Accept("addrspace")) return otherwise;
  in_.Expect('(');
  uint32_t address_space = 0;
  if (in_.Is(TokenKind::kString)) {
    const Token name = in_.Take();
    const std::optional<uint32_t> found = context_.layout().FindAddressSpace(name.text);
    if (!found) in_.FailOn(name, R"(is not "A", "G", "P" or an address space of the data layout)");
    address_space = found.value_or(0);
  } else {
    address_space = in_.ExpectUnsigned(kMaxAddressSpace);
  }
  in_.Expect(')');
  return address_space;
}

void TypeParser::Match(TypeId actual, TypeId expected, const Token& token) {
  if (actual == expected || !in_.ok()) return;
  in_.FailOn(token, "has " + Describe(actual) + ", but is used with " + Describe(expected));
}

std::string TypeParser::Describe(TypeId type) const {
  if (!in_.ok()) return "";
  constexpr size_t kShownBytes = 160;
  std::string text = FragmentPrinter(context_.module()).PrintType(type);
  if (text.size() > kShownBytes) text.replace(kShownBytes, text.npos, "...");
  return "type '" + text + "'";
}

}  // namespace cfgkit::parse
