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

class MetadataWriter {
 public:
  MetadataWriter(StreamWriter& stream, const ModuleNumbering& numbering, const ValueNumbers& values,
                 const MetadataNumbers& numbers)
      : stream_(stream), out_(stream), numbering_(numbering), values_(values), numbers_(numbers) {}

  // The kinds of attachment, its entries, its named metadata and the attachments of its globals.
  void WriteModule(const Module& module);

  // The body's entries, then one that wraps each of `wrapped`, then a DIArgList for each run of
  // `arg_lists`: a size, and that many numbers of metadata.
  void WriteBody(const IrView& ir, std::span<const ValueId> wrapped,
                 std::span<const uint32_t> arg_lists);

 private:
  void WriteEntries(const IrView& ir, const MetadataPool& pool);
  // Returns how many entries were strings.
  size_t WriteStrings(const MetadataPool& pool);
  void WriteValue(const IrView& ir, ValueId value);
  void WriteNode(MetadataView node);
  void WriteAttachmentKinds(const Module& module);

  StreamWriter& stream_;
  Records<shapes::kMetadata> out_;
  const ModuleNumbering& numbering_;
  const ValueNumbers& values_;
  const MetadataNumbers& numbers_;
  StreamWriter string_lengths_;
  std::string blob_;
};

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_METADATA_WRITER_H_
