#include "bitcode/assembly/print/metadata_printer.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "bitcode/assembly/debug_keywords.h"
#include "bitcode/assembly/print/numbers.h"
#include "bitcode/record_layouts.h"
#include "cfg/ir/old_debug_info.h"
#include "cfg/ir/schema/debug_operations.h"

namespace cfgkit::assembly {
namespace {

void PrintKeyword(TextBuffer& out, const KeywordTable& table, uint64_t number) {
  if (const std::string_view keyword = table.Spelling(number); !keyword.empty()) {
    out << table.prefix << keyword;
  } else {
    out << number;
  }
}

// The words of a wide number that start at field `first`, as many of `count` as there are.
std::vector<uint64_t> WordsOf(MetadataView node, uint32_t first, uint64_t count) {
  std::vector<uint64_t> words;
  for (uint32_t position = first; position < node.size() && words.size() < count; ++position) {
    words.push_back(layout::DecodeSigned(node.field(position)));
  }
  return words;
}

bool IsGnuTemplateTag(uint64_t tag) { return tag >= 0x4106 && tag <= 0x4108; }

// LLVM takes any number in these fields, but only those that it knows as keywords.
bool ReaderHasKeyword(FieldForm form, uint64_t number, LlvmVersion version) {
  constexpr uint64_t kLastLanguageInLlvm14 = 0x25;
  constexpr uint64_t kMetal = 0x3D;
  constexpr uint64_t kFirstLanguageOfVendors = 0x8000;
  constexpr uint64_t kRenamedConvention = 0xC7;
  constexpr uint64_t kLastConventionInLlvm14 = 0xCB;
  constexpr uint64_t kPtrAuthTag = 0x4300;
  constexpr uint64_t kLastStandardTag = 0x4B;
  constexpr uint64_t kFirstEncodingOfVendors = 0x80;
  constexpr uint64_t kFlagsNamedLately = 0x7D008010;  // Or renamed, between LLVM 7 and 10.
  switch (form) {
    case FieldForm::kLanguage:
      // A module for Metal is usually read by a release older than that keyword.
      return number <= kLastLanguageInLlvm14 || number >= kFirstLanguageOfVendors ||
             (version >= Llvm(19) && number != kMetal);
    case FieldForm::kCallingConvention:
      return version >= Llvm(22) ||
             (number <= kLastConventionInLlvm14 && number != kRenamedConvention);
    case FieldForm::kTag:
      if (version < Llvm(14)) return number <= kLastStandardTag || IsGnuTemplateTag(number);
      return version >= Llvm(19) || number != kPtrAuthTag;
    case FieldForm::kEncoding:
      return version >= Llvm(13) || number < kFirstEncodingOfVendors;
    case FieldForm::kFlags:
      return version >= Llvm(10) || (number & kFlagsNamedLately) == 0;
    default:
      return true;
  }
}

// Old files leave some nodes uniqued that assembly takes only as distinct.
bool IsDistinct(MetadataView node, const MetadataLayout& layout) {
  if (node.distinct() || node.kind() == MetadataKind::kCompileUnit) return true;
  return node.kind() == MetadataKind::kSubprogram && layout.since < Llvm(8) &&
         FindRawField(node, "isDefinition").value_or(0) != 0;
}

}  // namespace

void MetadataPrinter::PrintReference(MetadataId id) {
  if (!id) {
    out_ << "null";
    return;
  }
  const MetadataView entry = Get(id);
  switch (entry.kind()) {
    case MetadataKind::kString:
      out_ << '!';
      return out_.Quoted(entry.string());
    case MetadataKind::kValue:
      return values_.PrintWithType(entry.value());
    case MetadataKind::kExpression:
      return PrintExpression(entry);
    default:
      out_ << '!' << numbering_[id];
  }
}

void MetadataPrinter::PrintAttachment(AttachmentKind kind, MetadataId node) {
  PrintName(values_.context().module().attachment_kinds()[kind.index()]);
  out_ << ' ';
  PrintReference(node);
}

void MetadataPrinter::PrintNamed(const NamedMetadata& named) {
  PrintName(named.name);
  out_ << " = !{";
  Separator comma;
  for (const MetadataId operand : named.operands) {
    out_ << comma;
    PrintReference(operand);
  }
  out_ << "}\n";
}

// These names take escapes, but no quotes.
void MetadataPrinter::PrintName(std::string_view name) {
  out_ << '!';
  if (!internal::NeedsQuotes(name)) {
    out_ << name;
    return;
  }
  for (size_t at = 0; at < name.size(); ++at) {
    const char c = name[at];
    if (absl::ascii_isalpha(c) || (at != 0 && absl::ascii_isdigit(c)) || c == '-' || c == '$' ||
        c == '.' || c == '_') {
      out_ << c;
    } else {
      out_ << '\\';
      out_.Hex(static_cast<unsigned char>(c), 2);
    }
  }
}

void MetadataPrinter::PrintNewNodes() {
  uint32_t number = numbering_.first_new_number();
  for (const Numbering::Node& node : numbering_.new_nodes()) {
    if (out_.overflowed()) return;
    out_ << '!' << number++ << " = ";
    if (const Location* location = std::get_if<Location>(&node)) {
      PrintLocation(*location);
    } else {
      PrintNode(Get(*std::get_if<MetadataId>(&node)));
    }
    out_ << '\n';
  }
}

void MetadataPrinter::PrintExpression(MetadataView expression) {
  if (out_.overflowed()) return;
  out_ << "!DIExpression(";
  if (expression.size() > 1) {
    const std::vector<uint64_t> operations = internal::CurrentOperations(expression);
    Separator comma;
    for (size_t at = 0; at < operations.size();) {
      const uint64_t code = operations[at++];
      PrintKeyword(out_ << comma, OperationKeywords(), code);
      const size_t count = std::min<size_t>(OperationArgumentCount(code), operations.size() - at);
      for (size_t argument = 0; argument < count; ++argument) {
        const bool is_encoding = code == operation::kConvert && argument == 1;
        PrintKeyword(out_ << comma, is_encoding ? KeywordsOf(FieldForm::kEncoding) : KeywordTable(),
                     operations[at++]);
      }
    }
  }
  out_ << ')';
}

void MetadataPrinter::PrintLocation(const Location& location) {
  out_ << "!DILocation(line: " << location.line;
  if (location.column != 0) out_ << ", column: " << location.column;
  out_ << ", scope: ";
  PrintReference(location.scope);
  if (location.inlined_at) {
    out_ << ", inlinedAt: ";
    PrintReference(location.inlined_at);
  }
  if (location.implicit_code) out_ << ", isImplicitCode: true";
  if (location.atom_group != 0) out_ << ", atomGroup: " << location.atom_group;
  if (location.atom_rank != 0) out_ << ", atomRank: " << location.atom_rank;
  out_ << ')';
}

void MetadataPrinter::PrintNode(MetadataView node) {
  const MetadataLayout* layout = FindLayout(node);
  if (layout == nullptr) {
    out_ << "distinct !{} ; A node of a kind or layout that cfgkit does not know.";
    return;
  }
  if (IsDistinct(node, *layout)) out_ << "distinct ";
  out_ << '!';
  if (node.kind() == MetadataKind::kTuple) return PrintReferences(node, 0);
  out_ << NodeName(node.kind()) << '(';
  PrintFields(node, *layout);
  out_ << ')';
}

void MetadataPrinter::PrintReferences(MetadataView node, uint32_t first) {
  out_ << '{';
  for (uint32_t position = first; position < node.size(); ++position) {
    if (position != first) out_ << ", ";
    PrintReference(KnownOrNull(node.reference(position)));
  }
  out_ << '}';
}

void MetadataPrinter::PrintFields(MetadataView node, const MetadataLayout& layout) {
  Separator comma;
  for (const MetadataField& field : layout.fields) {
    if (field.position >= node.size() || field.retired) continue;
    if (IsReference(field.form)) {
      PrintReferenceField(field, node.reference(field.position), comma);
    } else if (field.always || node.field(field.position) != field.absent) {
      PrintNumberField(field, node, comma);
    }
  }
  if (node.size() <= layout.full_size) return;
  if (layout.tail == LayoutTail::kReferences) {
    out_ << comma << "operands: ";
    PrintReferences(node, layout.full_size);
  } else if (layout.tail == LayoutTail::kFraction &&
             KeywordsOf(FieldForm::kFixedPointKind).Find("Rational") ==
                 FindRawField(node, "kind")) {
    PrintFraction(node, layout.full_size, comma);
  }
}

// Within a node, one of unknown kind counts as null, as it does to the verifier.
MetadataId MetadataPrinter::KnownOrNull(MetadataId target) const {
  return target && Get(target).kind() == MetadataKind::kUnknown ? MetadataId() : target;
}

void MetadataPrinter::PrintReferenceField(const MetadataField& field, MetadataId target,
                                          Separator& comma) {
  target = KnownOrNull(target);
  if (!target && !field.always) return;
  const std::optional<uint64_t> number = AsBareNumber(field.form, target);
  if (field.form == FieldForm::kUnsignedNode && number == 0) return;
  out_ << comma << field.name << ": ";
  if (number && field.form == FieldForm::kUnsignedNode) {
    out_ << *number;
  } else if (number) {
    out_ << static_cast<int64_t>(*number);
  } else if (field.form != FieldForm::kString) {
    PrintReference(target);
  } else {
    out_.Quoted(target && Get(target).kind() == MetadataKind::kString ? Get(target).string() : "");
  }
}

std::optional<uint64_t> MetadataPrinter::AsBareNumber(FieldForm form, MetadataId target) const {
  if (!target || form < FieldForm::kSignedNode) return std::nullopt;
  const MetadataView entry = Get(target);
  if (form == FieldForm::kBoundNode) {
    const bool is_number = entry.kind() == MetadataKind::kExpression && entry.size() == 3 &&
                           entry.field(1) == operation::kConstS;
    return is_number ? std::optional(entry.field(2)) : std::nullopt;
  }
  if (entry.kind() != MetadataKind::kValue) return std::nullopt;
  const IrView& view = values_.view();
  return view.TypeOf(entry.value()) == kInt64Type ? view.AsInteger(entry.value()) : std::nullopt;
}

void MetadataPrinter::PrintNumberField(const MetadataField& field, MetadataView node,
                                       Separator& comma) {
  const uint64_t number = node.field(field.position);
  const bool has_second_flag = (node.field(0) & kSecondFlagBit) != 0;
  if (field.form == FieldForm::kFlagBit && !has_second_flag) return;
  if (field.form == FieldForm::kPtrAuth) return PrintPtrAuth(number, comma);
  if (field.form == FieldForm::kLanguage && (number & kLanguageNameBit) != 0) {
    out_ << comma << "sourceLanguageName: ";
    return PrintKeyword(out_, LanguageNameKeywords(), number & ~kLanguageNameBit);
  }
  const LlvmVersion reader = values_.context().reader();
  if (field.form == FieldForm::kNameTableKind && reader < Llvm(8)) {
    out_ << comma << "gnuPubnames: true";
    return;
  }
  const bool is_unsigned = node.kind() == MetadataKind::kEnumerator && has_second_flag;
  out_ << comma << field.name << ": ";
  switch (field.form) {
    case FieldForm::kUnsigned:
      out_ << number;
      break;
    case FieldForm::kSigned:
      out_ << static_cast<int64_t>(number);
      break;
    case FieldForm::kRotated: {
      const uint64_t word = UnrotateSign(number);
      return PrintWideInteger(out_, {&word, 1}, 64, !is_unsigned);
    }
    case FieldForm::kBitWidth:
      return PrintWideInteger(out_, WordsOf(node, FindLayout(node)->full_size, node.size()), number,
                              !is_unsigned);
    case FieldForm::kPlusOne:
      out_ << number - 1;
      break;
    case FieldForm::kBool:
    case FieldForm::kFlagBit:
      out_ << (number != 0 ? "true" : "false");
      break;
    default: {
      const bool known = ReaderHasKeyword(field.form, number, reader);
      const KeywordTable table = known ? KeywordsOf(field.form) : KeywordTable();
      if (known && (field.form == FieldForm::kFlags || field.form == FieldForm::kSubprogramFlags)) {
        return PrintBitSet(out_, number, table.rows, " | ", table.prefix);
      }
      PrintKeyword(out_, table, number);
    }
  }
}

void MetadataPrinter::PrintPtrAuth(uint64_t packed, Separator& comma) {
  for (const PackedField& field : kPtrAuthFields) {
    const uint64_t number = Truncate(packed >> field.shift, field.bits);
    out_ << comma << field.name << ": ";
    if (field.bits == 1) {
      out_ << (number != 0 ? "true" : "false");
    } else {
      out_ << number;
    }
  }
}

void MetadataPrinter::PrintFraction(MetadataView node, uint32_t first, Separator& comma) {
  for (const std::string_view name : {"numerator", "denominator"}) {
    if (first >= node.size()) return;
    const uint64_t sizes = node.field(first++);
    const std::vector<uint64_t> words = WordsOf(node, first, sizes >> 32);
    first += words.size();
    out_ << comma << name << ": ";
    PrintWideInteger(out_, words, Truncate(sizes, 32), /*is_signed=*/true);
  }
}

}  // namespace cfgkit::assembly
