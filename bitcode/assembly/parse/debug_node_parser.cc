#include "bitcode/assembly/parse/debug_node_parser.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bitcode/assembly/debug_keywords.h"
#include "bitcode/assembly/parse/numbers.h"
#include "bitcode/assembly/wide_integers.h"
#include "bitcode/record_layouts.h"
#include "cfg/ir/schema/debug_operations.h"
#include "cfg/ir/schema/metadata.h"

namespace cfgkit::parse {
namespace {

using assembly::KeywordTable;

// The fields that people may still write in place of a subprogram's `spFlags`.
struct OldFlag {
  std::string_view field;
  std::string_view flag;
};
constexpr OldFlag kOldSubprogramFlags[] = {{"isLocal", "DISPFlagLocalToUnit"},
                                           {"isDefinition", "DISPFlagDefinition"},
                                           {"isOptimized", "DISPFlagOptimized"}};

uint64_t SubprogramFlag(std::string_view keyword) {
  return assembly::KeywordsOf(FieldForm::kSubprogramFlags).Find(keyword).value_or(0);
}

class DebugNodeParser {
 public:
  DebugNodeParser(Context& context, MetadataParser& metadata, const MetadataLayout& layout)
      : context_(context), in_(context.in()), metadata_(metadata), layout_(layout) {}

  // What follows the node's name.
  MetadataId Parse(const Token& name, bool distinct) {
    SetDefaults(distinct);
    in_.Expect('(');
    in_.ListUntil(')', [&] {
      if (layout_.tail == LayoutTail::kOperations) return fields_.push_back(ParseOperationWord());
      ParseField(in_.Expect(TokenKind::kLabel, "a field"));
    });
    Finish(name);
    return context_.module().metadata().AddNode(layout_.kind, distinct, fields_);
  }

 private:
  uint64_t& Field(std::string_view name) { return fields_[layout_.Find(name)->position]; }

  void SetDefaults(bool distinct) {
    fields_.resize(layout_.SizeIn(context_.version()));
    fields_[0] = layout_.flags | (distinct ? kDistinctBit : 0);
    for (const MetadataField& field : layout_.fields) {
      if (field.position == 0 || field.position >= fields_.size()) continue;
      uint64_t& value = fields_[field.position];
      value = IsReference(field.form) ? MetadataId().bits() : field.absent;
      if (field.form == FieldForm::kUnsignedNode) value = metadata_.Int64(0).bits();
      if (field.form == FieldForm::kBool && field.name == "isDefinition") value = 1;
      if (field.form == FieldForm::kSubprogramFlags) value = SubprogramFlag("DISPFlagDefinition");
    }
  }

  void ParseField(const Token& name) {
    const MetadataField* field = layout_.Find(name.text);
    if (field == nullptr || field->form == FieldForm::kPtrAuth) return ParseIrregularField(name);
    if (!Claim(*field, name)) return;
    if (field->form == FieldForm::kFlagBit) {
      if (ParseBool()) fields_[0] |= kSecondFlagBit;
    } else if (field->form == FieldForm::kBitWidth) {
      big_numbers_[0] = in_.Expect(TokenKind::kNumber, "an integer");
    } else {
      fields_[field->position] =
          IsReference(field->form) ? ParseReference(*field).bits() : ParseNumber(field->form);
    }
  }

  // Returns false, having failed, if the field cannot be given here.
  bool Claim(const MetadataField& field, const Token& name) {
    context_.Require(field.since, name);
    const uint64_t bit = uint64_t{1} << field.position;
    if ((given_ & bit) != 0) in_.FailOn(name, "is given twice");
    given_ |= bit;
    return in_.ok();
  }

  // A field of assembly that is not one field of the record.
  void ParseIrregularField(const Token& name) {
    const MetadataKind kind = layout_.kind;
    if (layout_.tail == LayoutTail::kReferences && name.text == "operands") {
      for (MetadataId operand : metadata_.ParseList()) fields_.push_back(operand.bits());
    } else if (layout_.tail == LayoutTail::kFraction &&
               (name.text == "numerator" || name.text == "denominator")) {
      big_numbers_[name.text == "numerator" ? 0 : 1] = in_.Expect(TokenKind::kNumber, "an integer");
    } else if (kind == MetadataKind::kCompileUnit && name.text == "sourceLanguageName") {
      context_.Require(Llvm(22), name);
      Field("language") = ParseKeyword(assembly::LanguageNameKeywords()) | kLanguageNameBit;
    } else if (kind == MetadataKind::kCompileUnit && name.text == "gnuPubnames" &&
               context_.version() >= layout_.Find("nameTableKind")->since) {
      Field("nameTableKind") = ParseBool();
    } else if (!(kind == MetadataKind::kDerivedType && ParsePtrAuthField(name)) &&
               !(kind == MetadataKind::kSubprogram && ParseOldSubprogramFlag(name))) {
      const MetadataLayout& newest = *LayoutIn(kind, kNewestLlvm);
      if (newest.Find(name.text) != nullptr) context_.Require(newest.since, name);
      in_.FailOn(name, "is not a field of " + std::string(NodeName(kind)));
    }
  }

  bool ParsePtrAuthField(const Token& name) {
    const auto* part =
        std::ranges::find(assembly::kPtrAuthFields, name.text, &assembly::PackedField::name);
    if (part == std::end(assembly::kPtrAuthFields)) return false;
    const MetadataField& packed = *layout_.Find(assembly::kPtrAuthFields[0].name);
    context_.Require(packed.since, name);
    const uint64_t value =
        part->bits == 1 ? ParseBool() : in_.ExpectUnsigned((1U << part->bits) - 1);
    if (in_.ok()) fields_[packed.position] |= value << part->shift;
    return true;
  }

  bool ParseOldSubprogramFlag(const Token& name) {
    if (name.text == "virtuality") {
      Field("spFlags") |= ParseNumber(FieldForm::kVirtuality);
      return true;
    }
    const OldFlag* old = std::ranges::find(kOldSubprogramFlags, name.text, &OldFlag::field);
    if (old == std::end(kOldSubprogramFlags)) return false;
    const uint64_t flag = SubprogramFlag(old->flag);
    Field("spFlags") = (Field("spFlags") & ~flag) | (ParseBool() ? flag : 0);
    return true;
  }

  MetadataId ParseReference(const MetadataField& field) {
    if (field.form == FieldForm::kString) {
      const std::string_view text = in_.ExpectString();
      // A file may be embedded and empty.
      return text.empty() && field.name != "source" ? MetadataId() : metadata_.String(text);
    }
    if (!in_.Is(TokenKind::kNumber)) return metadata_.ParseOrNull();
    if (field.form == FieldForm::kSignedNode) return metadata_.Int64(in_.ExpectSigned());
    if (field.form == FieldForm::kUnsignedNode) return metadata_.Int64(in_.ExpectUnsigned());
    if (field.form != FieldForm::kBoundNode) in_.FailExpecting("metadata");
    const uint64_t bound[] = {LayoutIn(MetadataKind::kExpression, context_.version())->flags,
                              operation::kConstS, static_cast<uint64_t>(in_.ExpectSigned())};
    return context_.module().metadata().AddNode(MetadataKind::kExpression, /*distinct=*/false,
                                                bound);
  }

  uint64_t ParseNumber(FieldForm form) {
    switch (form) {
      case FieldForm::kUnsigned:
        return in_.ExpectUnsigned();
      case FieldForm::kSigned:
        return in_.ExpectSigned();
      case FieldForm::kRotated:
        return RotateSign(in_.ExpectSigned());
      case FieldForm::kPlusOne:
        return in_.ExpectUnsigned(UINT32_MAX) + 1;
      case FieldForm::kBool:
        return ParseBool();
      case FieldForm::kFlags:
      case FieldForm::kSubprogramFlags: {
        uint64_t flags = 0;
        do {
          // LLVM 7 and 8 wrote these two. The second said what is now the default.
          if (in_.Accept("DIFlagFixedEnum")) {
            flags |= assembly::KeywordsOf(form).Find("DIFlagEnumClass").value_or(0);
          } else if (!in_.Accept("DIFlagTrivial")) {
            flags |= ParseKeyword(assembly::KeywordsOf(form));
          }
        } while (in_.Accept('|'));
        return flags;
      }
      default:
        return ParseKeyword(assembly::KeywordsOf(form));
    }
  }

  bool ParseBool() {
    if (in_.Accept("true")) return true;
    if (!in_.Accept("false")) in_.FailExpecting("'true' or 'false'");
    return false;
  }

  uint64_t ParseKeyword(const KeywordTable& table) {
    if (in_.Is(TokenKind::kNumber)) return in_.ExpectUnsigned(UINT32_MAX);
    const std::optional<uint32_t> number = table.Find(in_.token().text);
    if (!number || !in_.Accept(TokenKind::kWord)) {
      in_.FailExpecting("a number or a known " + std::string(table.prefix) + " keyword");
    }
    return number.value_or(0);
  }

  uint64_t ParseOperationWord() {
    if (in_.Is(TokenKind::kNumber)) return in_.ExpectUnsigned();
    const KeywordTable encodings = assembly::KeywordsOf(FieldForm::kEncoding);
    const bool is_encoding = in_.token().text.starts_with(encodings.prefix);
    return ParseKeyword(is_encoding ? encodings : assembly::OperationKeywords());
  }

  void Finish(const Token& name) {
    if (fields_.size() > MetadataPool::kMaxFields) in_.FailOn(name, "has too many operands");
    for (const MetadataField& field : layout_.fields) {
      if (field.form != FieldForm::kPlainNode || MetadataId::FromBits(Field(field.name))) continue;
      in_.FailOn(name, "must have a " + std::string(field.name));
    }
    if (layout_.kind == MetadataKind::kFile) {
      const uint32_t source = layout_.Find("source")->position;
      if (fields_.size() > source && (given_ >> source & 1) == 0) fields_.resize(source);
    }
    if (layout_.tail == LayoutTail::kWords) {
      const Words words = BigNumber(big_numbers_[0], (fields_[0] & kSecondFlagBit) != 0);
      Field("value") = 64 * words.size();
      std::ranges::transform(words, std::back_inserter(fields_), layout::EncodeSigned);
    }
    if (layout_.tail != LayoutTail::kFraction) return;
    for (const Token& number : big_numbers_) {
      const Words words = BigNumber(number, /*is_unsigned=*/false);
      fields_.push_back(uint64_t{words.size()} << 32 | 64 * words.size());
      std::ranges::transform(words, std::back_inserter(fields_), layout::EncodeSigned);
    }
  }

  // In as few words as hold it. Zero if the field was not given.
  Words BigNumber(const Token& number, bool is_unsigned) {
    if (!number.Is(TokenKind::kNumber)) return {0};
    if (is_unsigned && number.text.starts_with('-')) in_.FailOn(number, "is not unsigned");
    const uint32_t ample_bits = 64 * assembly::WordsFor(4 * number.text.size() + 1);
    Words words = context_.Checked(IntegerWords(number.text, ample_bits), number);
    while (words.size() > 1) {
      const bool negative = !is_unsigned && static_cast<int64_t>(words[words.size() - 2]) < 0;
      if (words.back() != (negative ? ~uint64_t{0} : 0)) break;
      words.pop_back();
    }
    return words;
  }

  Context& context_;
  Lexer& in_;
  MetadataParser& metadata_;
  const MetadataLayout& layout_;
  std::vector<uint64_t> fields_;
  uint64_t given_ = 0;    // A bit for each position.
  Token big_numbers_[2];  // What the tail is made of, once the other fields are known.
};

}  // namespace

MetadataId ParseDebugNode(Context& context, MetadataParser& metadata, bool distinct) {
  Lexer& in = context.in();
  const MetadataKind kind = FindNodeKind(in.token().text);
  if (!in.Is(TokenKind::kMetadata) || kind == MetadataKind::kUnknown) {
    in.FailExpecting("a metadata node");
    return {};
  }
  const Token name = in.Take();
  const MetadataLayout* layout = LayoutIn(kind, context.version());
  if (layout == nullptr) {
    int major = MajorOf(context.version()) + 1;
    while (LayoutIn(kind, Llvm(major)) == nullptr) ++major;
    context.Require(Llvm(major), name);
    return {};
  }
  return DebugNodeParser(context, metadata, *layout).Parse(name, distinct);
}

}  // namespace cfgkit::parse
