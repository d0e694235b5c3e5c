#include "bitcode/assembly/parse/context.h"

#include <algorithm>
#include <bit>
#include <string>

namespace cfgkit::parse {
namespace {

constexpr uint64_t kFreeExpansionBytes = uint64_t{64} << 20;
constexpr uint64_t kExpansionPerInputByte = 16;
// Its keyword is not in the schema, because LLVM has withdrawn it and it is never printed.
constexpr uint16_t kWebKitConvention = 12;

std::string ReleaseName(LlvmVersion version) {
  const std::string major = "LLVM " + std::to_string(MajorOf(version));
  return MinorOf(version) == 0 ? major : major + "." + std::to_string(MinorOf(version));
}

}  // namespace

Context::Nesting::Nesting(Context& context) : depth_(context.depth_) {
  const int limit = context.options_.max_nesting;
  if (++depth_ <= limit) return;
  context.in_.Fail(context.in_.token().start,
                   "this nests more than " + std::to_string(limit) + " deep");
}

Context::Context(Lexer& in, Module& module, const ParseOptions& options, size_t input_bytes)
    : in_(in),
      module_(module),
      options_(options),
      expansion_left_(std::min<uint64_t>(kFreeExpansionBytes + kExpansionPerInputByte * input_bytes,
                                         kMaxAssemblyBytes)),
      layout_(*DataLayout::Of(module)) {
  for (int opcode = 0; opcode < kOpcodeCount; ++opcode) {
    opcodes_[kOpcodes[opcode].spelling] = static_cast<Opcode>(opcode);
  }
}

void Context::Require(Feature feature, const Token& token) {
  if (!module_.dialect().Has(feature)) FailLacking(InfoOf(feature).since, token);
}

void Context::Require(LlvmVersion since, const Token& token) {
  if (version() < since) FailLacking(since, token);
}

void Context::FailLacking(LlvmVersion since, const Token& token) {
  if (!in_.ok()) return;
  lacked_release_ = since;
  in_.FailOn(token,
             "needs " + ReleaseName(since) + " here, but the dialect is " + ReleaseName(version()));
}

bool Context::Expand(uint64_t bytes) {
  if (bytes > expansion_left_) {
    in_.Fail(in_.token().start, "the text up to here stands for too much data for its size");
    return false;
  }
  expansion_left_ -= bytes;
  return true;
}

Words Context::Checked(absl::StatusOr<Words> words, const Token& number) {
  if (words.ok()) return *std::move(words);
  in_.FailOn(number, std::string(words.status().message()));
  return {0};
}

Opcode Context::FindOpcode(const Token& token) const {
  if (!token.Is(TokenKind::kWord)) return Opcode::kRemoved;
  const auto found = opcodes_.find(token.text);
  return found == opcodes_.end() ? Opcode::kRemoved : found->second;
}

uint8_t Context::ParseFlags(Opcode opcode) {
  const FlagFamily family = InfoOf(opcode).flags;
  const std::span<const FlagInfo> known = FlagsOf(family);
  uint8_t flags = 0;
  while (in_.Is(TokenKind::kWord)) {
    const auto flag = std::ranges::find(known, in_.token().text, &FlagInfo::spelling);
    if (flag == known.end()) break;
    const Token token = in_.Take();
    Require(flag->needs, token);
    if (family == FlagFamily::kCastFastMath) Require(Feature::kCastFastMath, token);
    flags |= flag->bits;
  }
  return flags;
}

Predicate Context::ParsePredicate(Opcode opcode) {
  const std::optional<Predicate> predicate =
      opcode == Opcode::kICmp ? AcceptSpelling(Predicate::kEq, Predicate::kSle)
                              : AcceptSpelling(Predicate::kFalse, Predicate::kTrue);
  if (!predicate) in_.FailExpecting("a predicate of " + std::string(InfoOf(opcode).spelling));
  return predicate.value_or(Predicate::kFalse);
}

std::optional<uint32_t> Context::AcceptKeyword(std::span<const Keyword> keywords) {
  for (const Keyword& keyword : keywords) {
    if (in_.Accept(keyword.spelling)) return keyword.number;
  }
  return std::nullopt;
}

uint16_t Context::ParseCallingConvention() {
  const Token first = in_.token();
  if (!first.Is(TokenKind::kWord)) return 0;
  if (first.text.starts_with("cc") && first.text != "ccc") {
    in_.Seek(first.start + 2);  // The number may follow without a space.
    return in_.ExpectUnsigned(kMaxCallingConvention);
  }
  if (in_.Accept("webkit_jscc")) return kWebKitConvention;
  if (!in_.Accept("riscv_vls_cc")) {
    return AcceptKeyword(KeywordFamily::kCallingConvention).value_or(0);
  }
  uint64_t vector_bits = 128;
  if (in_.Accept('(')) {
    vector_bits = in_.ExpectUnsigned();
    in_.Expect(')');
  }
  const std::string spelling = "riscv_vls_cc(" + std::to_string(vector_bits) + ")";
  for (const Keyword& keyword : KeywordsOf(KeywordFamily::kCallingConvention)) {
    if (keyword.spelling == spelling) return keyword.number;
  }
  in_.FailOn(first, "has no such vector length");
  return 0;
}

Alignment Context::ParseAlignment() {
  const Token number = in_.token();
  const uint64_t bytes = in_.ExpectUnsigned(BytesOf(Alignment::kLargest));
  if (!std::has_single_bit(bytes)) in_.FailOn(number, "is not a power of two");
  return AlignmentOf(bytes);
}

}  // namespace cfgkit::parse
