// Several modules after one magic number.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "bitcode/container/format.h"
#include "bitcode/rewrap/layers/rewriters.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/codes.h"
#include "bitcode/stream/stream_writer.h"

namespace cfgkit::rewrap {
namespace {

// The reader's limit.
constexpr uint64_t kMaxJoinedBytes = uint64_t{1} << 32;

void AppendStringTable(std::string_view table, std::string& result) {
  static constexpr AbbreviationField kFields[] = {AbbreviationField::Literal(table_code::kBlob),
                                                  AbbreviationField::Blob()};
  constexpr unsigned kIdWidth = 3;
  StreamWriter out;
  out.EnterBlock(block_id::kStrtab, kIdWidth);
  out.DefineAbbreviation(kFields);
  out.TryWriteRecord(bitstream::kFirstAbbreviationId, kFields, table_code::kBlob, {}, table);
  out.EndBlock();
  result += out.bytes();
}

// A string table serves the modules before it, back to the last table. A module names places in its
// own, so each run of modules that share one is followed by it.
bool EndsRun(std::span<const ModuleSource> modules, size_t index) {
  const std::string_view table = modules[index].string_table;
  return !table.empty() &&
         (index + 1 == modules.size() || modules[index + 1].string_table.data() != table.data());
}

}  // namespace

absl::Status JoinModules(std::span<const ModuleSource> modules, std::string& result) {
  if (modules.size() == 1) {
    result = modules.front().stream;
    return absl::OkStatus();
  }
  uint64_t size = 0;
  for (size_t index = 0; index < modules.size(); ++index) {
    size += modules[index].blocks.size();
    if (EndsRun(modules, index)) size += modules[index].string_table.size();
  }
  if (size >= kMaxJoinedBytes) {
    return absl::ResourceExhaustedError("the modules would pass the limit of 4 GiB for a stream");
  }
  // The linker's symbol table is left out: LLVM would trust the old one, and makes a missing one.
  result = container::kBitcodeMagicBytes;
  for (size_t index = 0; index < modules.size(); ++index) {
    result += modules[index].blocks;
    if (EndsRun(modules, index)) AppendStringTable(modules[index].string_table, result);
  }
  return absl::OkStatus();
}

}  // namespace cfgkit::rewrap
