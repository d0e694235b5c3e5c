#include "cfg/ir/metadata_fields.h"

#include "cfg/ir/schema/metadata.h"

namespace cfgkit {
namespace {

constexpr uint64_t kSignedConstantOperation = 0x11;  // DW_OP_consts

// The fields that LLVM 8 packed into `spFlags`.
struct PackedSubprogramField {
  std::string_view name;
  uint8_t shift;
  uint8_t mask;
};
constexpr PackedSubprogramField kPackedSubprogramFields[] = {
    {"virtuality", 0, 3}, {"isLocal", 2, 1}, {"isDefinition", 3, 1}, {"isOptimized", 4, 1}};

std::optional<uint64_t> FindPackedField(MetadataView node, std::string_view name) {
  for (const PackedSubprogramField& field : kPackedSubprogramFields) {
    if (field.name != name) continue;
    if (const auto flags = FindRawField(node, "spFlags")) return *flags >> field.shift & field.mask;
  }
  return std::nullopt;
}

std::optional<uint64_t> ReferredNumber(const IrView& ir, FieldForm form, MetadataId target) {
  if (!target) return form == FieldForm::kUnsignedNode ? std::optional<uint64_t>(0) : std::nullopt;
  const MetadataView entry = ir.metadata(target);
  if (form == FieldForm::kBoundNode && entry.kind() == MetadataKind::kExpression &&
      entry.size() == 3 && entry.field(1) == kSignedConstantOperation) {
    return entry.field(2);
  }
  const std::optional<uint64_t> number = ir.AsInteger(target);
  if (!number || form != FieldForm::kSignedNode) return number;
  const uint64_t bits = ir.types()[ir.TypeOf(entry.value())].bits;
  return bits < 64 ? SignExtend(*number, bits) : *number;
}

// The tail holds each word as a magnitude and, in the low bit, a sign.
std::optional<uint64_t> EnumeratorValue(MetadataView node, uint32_t first, uint64_t bits) {
  const auto word = [&](uint64_t index) -> uint64_t {
    const uint64_t stored = first + index < node.size() ? node.field(first + index) : 0;
    if (stored == 1) return uint64_t{1} << 63;
    return (stored & 1) != 0 ? -(stored >> 1) : stored >> 1;
  };
  if (bits == 0) return std::nullopt;
  const bool is_signed = (node.field(0) & kSecondFlagBit) == 0;
  if (bits <= 64) return is_signed ? SignExtend(word(0), bits) : Truncate(word(0), bits);
  const uint64_t extension = is_signed && word(0) >> 63 != 0 ? UINT64_MAX : 0;
  for (uint64_t index = 1; index <= (bits - 1) / 64; ++index) {
    const uint64_t bits_left = bits - 64 * index;
    if (Truncate(word(index) ^ extension, bits_left < 64 ? bits_left : 64) != 0) {
      return std::nullopt;
    }
    if (first + index >= node.size()) break;
  }
  return word(0);
}

}  // namespace

std::optional<uint64_t> FindField(const IrView& ir, MetadataView node, std::string_view name) {
  const std::optional<uint64_t> raw = FindRawField(node, name);
  if (!raw) return FindPackedField(node, name);
  const MetadataLayout& layout = *FindLayout(node);
  const MetadataField& field = *layout.Find(name);
  if (IsReference(field.form)) {
    return ReferredNumber(ir, field.form, node.reference(field.position));
  }
  switch (field.form) {
    case FieldForm::kRotated:
      return UnrotateSign(*raw);
    case FieldForm::kPlusOne:
      return *raw == 0 ? std::nullopt : std::optional(*raw - 1);
    case FieldForm::kBitWidth:
      return EnumeratorValue(node, layout.full_size, *raw);
    case FieldForm::kLanguage:  // A `sourceLanguageName` is of another enumeration.
      return (*raw & kLanguageNameBit) != 0 ? std::nullopt : raw;
    default:  // All ones stand for "unset" where zero is a value.
      return field.absent >= UINT32_MAX && *raw == field.absent ? std::nullopt : raw;
  }
}

}  // namespace cfgkit
