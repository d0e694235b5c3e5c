#include "bitcode/write/metadata_writer.h"

#include <algorithm>

#include "cfg/ir/schema/metadata.h"

namespace cfgkit::write {

void MetadataWriter::WriteModule(const Module& module, std::span<const uint8_t> used) {
  used_ = used;
  if (numbers_.order().empty() && module.named_metadata().empty()) return;
  out_.EnterShared(block_id::kMetadata);
  WriteEntries(IrView(module), module.metadata());
  for (const NamedMetadata& named : module.named_metadata()) {
    out_.Emit<metadata_code::kName>(named.name);
    for (const MetadataId operand : named.operands) out_ << numbers_[operand];
    out_.Emit(metadata_code::kNamedNode);
  }
  for (const GlobalId global : module.globals()) {
    const auto attachments = module.attachments(global);
    if (attachments.empty()) continue;
    out_ << values_[global];
    for (const auto& each : attachments) out_ << each.kind.index() << numbers_[each.node];
    out_.Emit(metadata_code::kGlobalAttachment);
  }
  out_.End();
}

void MetadataWriter::WriteBody(const IrView& ir, std::span<const ValueId> wrapped,
                               std::span<const uint32_t> arg_lists) {
  if (numbers_.order().empty() && wrapped.empty() && arg_lists.empty()) return;
  out_.EnterShared(block_id::kMetadata);
  WriteEntries(ir, ir.body().metadata());
  for (const ValueId value : wrapped) WriteValue(ir, value);
  while (!arg_lists.empty()) {
    for (const uint32_t number : arg_lists.subspan(1, arg_lists[0])) out_ << number;
    out_.Emit(metadata_code::kArgList);
    arg_lists = arg_lists.subspan(1 + arg_lists[0]);
  }
  out_.End();
}

void MetadataWriter::WriteEntries(const IrView& ir, const MetadataPool& pool) {
  const auto is_unknown = [&](uint32_t index) {
    return pool[index].kind() == MetadataKind::kUnknown;
  };
  may_be_lost_ =
      !ir.module().omissions().empty() || std::ranges::any_of(numbers_.order(), is_unknown);
  for (const uint32_t index : numbers_.order().subspan(WriteStrings(pool))) {
    const MetadataView entry = pool[index];
    if (IsBlank(index)) {
      out_.Emit<metadata_code::kNode>();
    } else if (entry.is_node()) {
      WriteNode(ir, entry);
    } else {
      WriteValue(ir, entry.value());
    }
  }
}

// Since LLVM 3.9 they are one blob: a bitstream of lengths, and then the characters.
size_t MetadataWriter::WriteStrings(const MetadataPool& pool) {
  const auto is_string = [&](uint32_t index) {
    return pool[index].kind() == MetadataKind::kString;
  };
  const auto text_of = [&](uint32_t index) { return IsBlank(index) ? "" : pool[index].string(); };
  const std::span<const uint32_t> strings(
      numbers_.order().begin(), std::ranges::partition_point(numbers_.order(), is_string));
  if (version_ < Llvm(3, 9)) {
    for (const uint32_t index : strings) out_.Emit<metadata_code::kStringOld>(text_of(index));
  } else if (!strings.empty()) {
    string_lengths_.Clear();
    size_t characters = 0;
    for (const uint32_t index : strings) {
      string_lengths_.WriteVbr(text_of(index).size(), bitstream::kOperandVbr);
      characters += text_of(index).size();
    }
    string_lengths_.AlignToWord();
    blob_.reserve(string_lengths_.bytes().size() + characters);
    blob_ = string_lengths_.bytes();
    out_ << strings.size() << blob_.size();
    for (const uint32_t index : strings) blob_ += text_of(index);
    out_.Emit<metadata_code::kStrings>(blob_);
  }
  return strings.size();
}

void MetadataWriter::WriteValue(const IrView& ir, ValueId value) {
  (out_ << types_[ir.TypeOf(value)] << values_[value]).Emit<metadata_code::kValue>();
}

void MetadataWriter::WriteNode(const IrView& ir, MetadataView node) {
  if (node.kind() == MetadataKind::kTuple) {
    for (uint32_t at = 0; at < node.size(); ++at) out_ << KnownOrNull(ir, node.reference(at));
    if (node.distinct()) return out_.Emit(metadata_code::kDistinctNode);
    return out_.Emit<metadata_code::kNode>();
  }
  const MetadataLayout* layout = FindLayout(node);
  // The reader kept nothing of this node, and the loss has been allowed.
  if (layout == nullptr) return out_.Emit(metadata_code::kDistinctNode);

  const std::span<uint64_t> fields = out_.Extend(node.size());
  for (uint32_t at = 0; at < node.size(); ++at) fields[at] = node.field(at);
  if (node.distinct()) fields[0] |= kDistinctBit;
  ForEachReferenceField(node, *layout, [&](uint32_t at, MetadataId target) {
    fields[at] = layout->IsPlainReference(at) ? numbers_[target] : KnownOrNull(ir, target);
  });
  if ((layout->flags & kMovedFieldsBit) != 0) {
    fields[0] &= ~uint64_t{kMovedFieldsBit};
    const std::span<uint64_t> rest = fields.subspan(layout->full_size - kMovedFieldCount);
    std::ranges::rotate(rest, rest.begin() + kMovedFieldCount);
  }
  if (node.kind() == MetadataKind::kLocation) return out_.Emit<metadata_code::kLocation>();
  out_.Emit(static_cast<uint32_t>(node.kind()));
}

// Before LLVM 3.8 they have no block of their own.
void WriteAttachmentKinds(StreamWriter& stream, const Module& module, LlvmVersion version) {
  const auto write = [&](auto& out) {
    uint32_t number = 0;
    for (const std::string_view name : module.attachment_kinds()) {
      (out << number++).template Emit<metadata_code::kKind>(name);
    }
    out.End();
  };
  if (version < Llvm(3, 8)) {
    Records<shapes::kMetadata> out(stream);
    out.EnterShared(block_id::kMetadata);
    return write(out);
  }
  Records<shapes::kAttachmentKinds> out(stream);
  out.Enter(block_id::kMetadataKind);
  write(out);
}

}  // namespace cfgkit::write
