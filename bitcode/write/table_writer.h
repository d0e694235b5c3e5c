// Writes all of a module but its bodies, and puts those in their place.

#ifndef BITCODE_WRITE_TABLE_WRITER_H_
#define BITCODE_WRITE_TABLE_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/lto/function_summary.h"
#include "bitcode/lto/plan.h"
#include "bitcode/write/attribute_writer.h"
#include "bitcode/write/global_writer.h"
#include "bitcode/write/numbering.h"
#include "bitcode/write/records.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/module.h"

namespace cfgkit::write {

// Each body is a whole number of words and names no position, so it is encoded by itself and
// spliced into the module's block. So are the globals.
class TableWriter {
 public:
  TableWriter(const Module& module, const ModuleNumbering& numbering, const lto::Plan& lto);

  // The header, the globals and the constants. Only a `blockaddress` among those depends on a body.
  void WriteGlobals();
  // The rest of what comes before the bodies, and the above if it is still to do.
  void WriteTables(const AttributeWriter& attributes, MetadataNumbers& metadata,
                   std::span<const uint8_t> used_metadata);
  // For a module that gets one.
  void WriteSummary(std::span<const GlobalId> functions,
                    std::span<const lto::FunctionSummary> summaries);
  absl::Status Finish(std::span<const std::string_view> bodies, const ByteSink& sink);

 private:
  bool has_string_table() const { return module_.dialect().Has(Feature::kStringTable); }

  void WriteIdentification();
  void WriteBlockInfo();
  void WriteHeader();
  void WriteNames(uint32_t block, std::span<const std::string_view> names);
  // All that is written so far, from the byte `start` of `stream_`.
  std::vector<std::string_view> Pieces(size_t start,
                                       std::span<const std::string_view> bodies) const;
  void WriteHash(std::span<const std::string_view> bodies);
  void WriteStringTable();

  const Module& module_;
  const ModuleNumbering& numbering_;
  const lto::Plan& lto_;
  StreamWriter stream_;
  Records<shapes::kModule> out_;
  StreamWriter globals_stream_;
  Records<shapes::kModule> globals_out_;
  GlobalWriter globals_;
  // Places in `stream_`.
  size_t block_start_ = 0;
  size_t globals_place_ = 0;
  size_t bodies_place_ = 0;
};

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_TABLE_WRITER_H_
