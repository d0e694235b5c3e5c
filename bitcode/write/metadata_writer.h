// Writes the metadata of a module or of a body.

#ifndef BITCODE_WRITE_METADATA_WRITER_H_
#define BITCODE_WRITE_METADATA_WRITER_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "bitcode/write/numbering.h"
#include "bitcode/write/records.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::write {

void WriteAttachmentKinds(StreamWriter& stream, const Module& module, LlvmVersion version);

class MetadataWriter {
 public:
  MetadataWriter(StreamWriter& stream, LlvmVersion version, TypeNumbers& types,
                 const ValueNumbers& values, MetadataNumbers& numbers)
      : out_(stream), version_(version), types_(types), values_(values), numbers_(numbers) {}

  // Its entries, its named metadata and the attachments of its globals. An
  // entry that has a number and is not `used` is left blank.
  void WriteModule(const Module& module, std::span<const uint8_t> used);

  // The body's entries, then one that wraps each of `wrapped`, then a DIArgList for each run of
  // `arg_lists`: a size, and that many numbers of metadata.
  void WriteBody(const IrView& ir, std::span<const ValueId> wrapped,
                 std::span<const uint32_t> arg_lists);

 private:
  bool IsBlank(uint32_t index) const { return !used_.empty() && used_[index] == 0; }
  void WriteEntries(const IrView& ir, const MetadataPool& pool);
  // Returns how many entries were strings.
  size_t WriteStrings(const MetadataPool& pool);
  void WriteValue(const IrView& ir, ValueId value);
  void WriteNode(const IrView& ir, MetadataView node);
  // As `MetadataNumbers::OrNull`. A node of unknown kind counts as null, as it does to the
  // verifier.
  uint32_t KnownOrNull(const IrView& ir, MetadataId target) {
    const bool is_lost =
        may_be_lost_ && target && ir.metadata(target).kind() == MetadataKind::kUnknown;
    return numbers_.OrNull(is_lost ? MetadataId() : target);
  }

  Records<shapes::kMetadata> out_;
  const LlvmVersion version_;
  TypeNumbers& types_;
  const ValueNumbers& values_;
  MetadataNumbers& numbers_;
  std::span<const uint8_t> used_;  // Empty if all are.
  bool may_be_lost_ = false;       // Whether the pool in hand may refer to a node of unknown kind.
  StreamWriter string_lengths_;
  std::string blob_;
};

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_METADATA_WRITER_H_
