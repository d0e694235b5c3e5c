// Writes all of a module but its bodies, and puts those in their place.

#ifndef BITCODE_WRITE_TABLE_WRITER_H_
#define BITCODE_WRITE_TABLE_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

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
// spliced in at the end of the module's block.
class TableWriter {
 public:
  TableWriter(const Module& module, const ModuleNumbering& numbering, const lto::Plan& lto);

  // All that comes before the bodies.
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
  void WriteHash(std::span<const std::string_view> bodies);
  void WriteStringTable();

  const Module& module_;
  const ModuleNumbering& numbering_;
  const lto::Plan& lto_;
  StreamWriter stream_;
  Records<shapes::kModule> out_;
  GlobalWriter globals_;
  // Of the contents of the module's block, up to the bodies.
  size_t tables_start_ = 0;
  size_t tables_end_ = 0;
};

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_TABLE_WRITER_H_
