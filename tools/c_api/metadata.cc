// The C API's metadata: nodes and their fields, named lists, and attachments.

#include "cfg/ir/schema/metadata.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bitcode/assembly/debug_keywords.h"
#include "bitcode/assembly/print/numbers.h"
#include "cfg/ir/metadata_fields.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {
namespace {

std::optional<MetadataView> EntryOf(cfgkit_metadata metadata) {
  if (!IdOf(metadata)) return std::nullopt;
  return ViewOf(metadata.handle).metadata(IdOf(metadata));
}

std::optional<MetadataView> EntryOf(cfgkit_metadata metadata, MetadataKind kind) {
  const std::optional<MetadataView> entry = EntryOf(metadata);
  return entry && entry->kind() == kind ? entry : std::nullopt;
}

// An older release's record is shorter, and lacks some of its layout's.
std::vector<MetadataField> FieldsOf(cfgkit_metadata node) {
  std::vector<MetadataField> fields;
  const std::optional<MetadataView> entry = EntryOf(node);
  const MetadataLayout* layout = entry && entry->is_node() ? FindLayout(*entry) : nullptr;
  if (layout == nullptr) return fields;
  for (const MetadataField& field : layout->fields) {
    if (field.position < entry->size()) fields.push_back(field);
  }
  return fields;
}

cfgkit_field_kind KindOfNumber(FieldForm form, MetadataView node) {
  switch (form) {
    case FieldForm::kSignedNode:
    case FieldForm::kBoundNode:
    case FieldForm::kSigned:
      return CFGKIT_FIELD_SIGNED;
    case FieldForm::kRotated:
    case FieldForm::kBitWidth:
      return FindRawField(node, "isUnsigned") == 1 ? CFGKIT_FIELD_UNSIGNED : CFGKIT_FIELD_SIGNED;
    case FieldForm::kBool:
    case FieldForm::kFlagBit:
      return CFGKIT_FIELD_BOOL;
    default:
      return assembly::KeywordsOf(form).rows.empty() ? CFGKIT_FIELD_UNSIGNED : CFGKIT_FIELD_KEYWORD;
  }
}

std::span<const MetadataId> NamedOperands(const cfgkit_module* module, uint32_t list) {
  const std::vector<NamedMetadata>& lists = module->module.named_metadata();
  return list < lists.size() ? lists[list].operands : std::span<const MetadataId>();
}

std::span<const Attachment<GlobalId>> GlobalAttachments(cfgkit_value value) {
  if (const Body* body = BodyOf(value)) return body->function_attachments();
  if (GlobalOf(value) == nullptr) return {};
  return value.handle.module->module.attachments(IdOf(value).global());
}

std::span<const Attachment<InstId>> InstAttachments(cfgkit_value value) {
  if (!IdOf(value).is_inst()) return {};
  return ViewOf(value.handle).body().attachments(IdOf(value).inst());
}

cfgkit_attachment WrapAttachment(cfgkit_handle near, AttachmentKind kind, MetadataId node) {
  if (!kind) return {Wrap(""), {}};
  return {Wrap(near.module->module.attachment_kinds()[kind.index()]), Wrap(near, node)};
}

}  // namespace

extern "C" {

const char* cfgkit_metadata_kind(cfgkit_metadata metadata) {
  const std::optional<MetadataView> entry = EntryOf(metadata);
  if (!entry) return "";
  if (entry->kind() == MetadataKind::kString) return "string";
  if (entry->kind() == MetadataKind::kValue) return "value";
  if (entry->kind() == MetadataKind::kTuple) return "tuple";
  return NodeName(entry->kind()).empty() ? "unknown" : Literal(NodeName(entry->kind()));
}

cfgkit_string cfgkit_metadata_string(cfgkit_metadata string) {
  const std::optional<MetadataView> entry = EntryOf(string, MetadataKind::kString);
  return Wrap(entry ? entry->string() : "");
}

cfgkit_value cfgkit_metadata_value(cfgkit_metadata value) {
  const std::optional<MetadataView> entry = EntryOf(value, MetadataKind::kValue);
  return entry ? Wrap(value.handle, entry->value()) : cfgkit_value();
}

bool cfgkit_metadata_is_distinct(cfgkit_metadata node) {
  const std::optional<MetadataView> entry = EntryOf(node);
  return entry && entry->distinct();
}

uint32_t cfgkit_metadata_operand_count(cfgkit_metadata tuple) {
  const std::optional<MetadataView> entry = EntryOf(tuple, MetadataKind::kTuple);
  return entry ? entry->size() : 0;
}

cfgkit_metadata cfgkit_metadata_operand_at(cfgkit_metadata tuple, uint32_t index) {
  if (index >= cfgkit_metadata_operand_count(tuple)) return {};
  return Wrap(tuple.handle, EntryOf(tuple)->reference(index));
}

cfgkit_metadata cfgkit_as_metadata(cfgkit_value operand) {
  return Wrap(operand.handle, IdOf(operand).metadata());
}

uint32_t cfgkit_named_metadata_count(const cfgkit_module* module) {
  return module->module.named_metadata().size();
}

uint32_t cfgkit_find_named_metadata(const cfgkit_module* module, const char* name) {
  for (uint32_t list = 0; list < cfgkit_named_metadata_count(module); ++list) {
    if (module->module.named_metadata()[list].name == name) return list;
  }
  return CFGKIT_NONE;
}

cfgkit_string cfgkit_named_metadata_name(const cfgkit_module* module, uint32_t list) {
  if (list >= cfgkit_named_metadata_count(module)) return Wrap("");
  return Wrap(module->module.named_metadata()[list].name);
}

uint32_t cfgkit_named_metadata_operand_count(const cfgkit_module* module, uint32_t list) {
  return NamedOperands(module, list).size();
}

cfgkit_metadata cfgkit_named_metadata_operand_at(const cfgkit_module* module, uint32_t list,
                                                 uint32_t index) {
  return Wrap(Inside(*module), At(NamedOperands(module, list), index));
}

uint32_t cfgkit_attachment_count(cfgkit_value value) {
  return GlobalAttachments(value).size() + InstAttachments(value).size();
}

cfgkit_attachment cfgkit_attachment_at(cfgkit_value value, uint32_t index) {
  if (IdOf(value).is_inst()) {
    const Attachment<InstId> attachment = At(InstAttachments(value), index);
    return WrapAttachment(value.handle, attachment.kind, attachment.node);
  }
  const Attachment<GlobalId> attachment = At(GlobalAttachments(value), index);
  return WrapAttachment(Inside(value), attachment.kind, attachment.node);
}

uint32_t cfgkit_field_count(cfgkit_metadata node) { return FieldsOf(node).size(); }

cfgkit_field cfgkit_field_at(cfgkit_metadata node, uint32_t index) {
  const std::vector<MetadataField> fields = FieldsOf(node);
  if (index >= fields.size()) return {Wrap(""), CFGKIT_FIELD_NONE, 0, {}};
  const MetadataField& field = fields[index];
  const MetadataView entry = *EntryOf(node);
  const bool may_be_number = field.form >= FieldForm::kSignedNode;
  const std::optional<uint64_t> number = FindField(ViewOf(node.handle), entry, field.name);
  if (may_be_number && number) {
    return {Wrap(field.name), KindOfNumber(field.form, entry), *number, {}};
  }
  return {Wrap(field.name), CFGKIT_FIELD_REFERENCE, 0,
          Wrap(node.handle, FindReference(entry, field.name))};
}

char* cfgkit_print_field(cfgkit_metadata node, uint32_t index) {
  const cfgkit_field field = cfgkit_field_at(node, index);
  if (field.kind != CFGKIT_FIELD_KEYWORD) return nullptr;
  const FieldForm form = FieldsOf(node)[index].form;
  const assembly::KeywordTable table = assembly::KeywordsOf(form);
  assembly::TextBuffer out;
  out.Reset(SIZE_MAX);
  if (form == FieldForm::kFlags || form == FieldForm::kSubprogramFlags) {
    assembly::PrintBitSet(out, field.number, table.rows, " | ", table.prefix);
  } else if (table.Spelling(field.number).empty()) {
    out << field.number;
  } else {
    out << table.prefix << table.Spelling(field.number);
  }
  return Export(out.text());
}

}  // extern "C"
}  // namespace cfgkit::c_api
