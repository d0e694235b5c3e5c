// Fuzzes the search for modules in a file, their rewrapping, and the listing of a stream's records.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/compression/compression.h"
#include "bitcode/container/container.h"
#include "bitcode/rewrap/layers/rebuild.h"
#include "bitcode/stream/codes.h"
#include "bitcode/stream/cursor.h"
#include "bitcode/stream/record_dump.h"
#include "bitcode/stream/stream_writer.h"
#include "tools/fuzz/entry_point.h"

namespace cfgkit {
namespace {

bool LiesIn(std::string_view part, std::string_view file) {
  return part.empty() || (part.begin() >= file.begin() && part.end() <= file.end());
}

// Enough of a module for a container, which decodes none.
std::string HollowModule(size_t words) {
  StreamWriter out;
  out.WriteMagic(kBitcodeMagic);
  out.EnterBlock(block_id::kModule, 3);
  for (size_t word = 0; word < words; ++word) out.WriteFixed(word, 32);
  out.EndBlock();
  return std::string(out.bytes());
}

// In place of the reader, which has a fuzzer of its own. Replacing a member changes its symbols.
absl::Status InventSymbols(std::string_view bitcode, rewrap::MemberSymbols& symbols) {
  symbols.names = {bitcode.size() > 1000 ? "first" : "other", std::to_string(bitcode.size())};
  return absl::OkStatus();
}

size_t ProgramCount(const FileContents& contents) {
  size_t count = 0;
  for (const FoundModule& module : contents.modules) count += module.auxiliary ? 0 : 1;
  return count;
}

// The bits of `choice` pick the modules to replace.
void Rewrap(std::string_view file, const FileContents& contents, size_t choice) {
  const std::string bitcode = HollowModule(choice % 13);
  std::vector<NewModule> modules;
  for (size_t index = 0; index < contents.modules.size(); ++index) {
    const FoundModule& module = contents.modules[index];
    if (!module.why_fixed.empty() || (choice >> index % 4 & 1) == 0) continue;
    modules.push_back({index, module.assembly ? std::string_view("; text\n") : bitcode});
  }
  const RewrapOptions options = {.real_dxbc_digest = choice % 3 == 0};
  const absl::StatusOr<std::string> result =
      rewrap::Rebuild(file, contents, modules, {options, InventSymbols});
  if (absl::IsInternal(result.status())) std::abort();
  if (!result.ok() || modules.empty()) return;
  const FileContents again = FindModules(*result, {.decompress = Decompress});
  if (!again.status.ok() || ProgramCount(again) != ProgramCount(contents)) std::abort();
}

void Exercise(std::string_view file) {
  FindOptions options = {.decompress = Decompress};
  // Each member of a thin archive is some tail of the file.
  options.read_member = [&](std::string_view path, SharedBytes& member) {
    member.bytes = file.substr(file.size() / (1 + path.size() % 4));
    return absl::OkStatus();
  };
  const FileContents contents = FindModules(file, options);
  if (contents.status.ok() && contents.modules.empty()) std::abort();
  for (const FoundModule& module : contents.modules) {
    if (module.owner == nullptr && !LiesIn(module.stream, file)) std::abort();
    if (module.offset > module.stream.size()) std::abort();
    if (!module.damaged && !LiesIn(module.string_table, module.stream)) std::abort();
    if (contents.status.ok() && module.size > module.stream.size() - module.offset) std::abort();
  }
  if (contents.modules.empty()) return;
  if (contents.status.ok()) {
    Rewrap(file, contents, file.size());
    Rewrap(file, contents, ~file.size());
  }
  // Listing is slow, so it is left to streams that are in no container.
  if (contents.layers.front().kind != container::LayerKind::kStream) return;
  DumpRecords(Cursor(contents.modules.back().stream), [](std::string_view) {}).IgnoreError();
}

}  // namespace
}  // namespace cfgkit

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  cfgkit::Exercise({reinterpret_cast<const char*>(data), size});
  return 0;
}
