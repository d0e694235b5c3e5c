// Fuzzes the search for modules in a file, and the listing of a stream's records.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "bitcode/container/container.h"
#include "bitcode/stream/cursor.h"
#include "bitcode/stream/record_dump.h"
#include "tools/fuzz/entry_point.h"

namespace {

bool LiesIn(std::string_view part, std::string_view file) {
  return part.empty() || (part.begin() >= file.begin() && part.end() <= file.end());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view file(reinterpret_cast<const char*>(data), size);
  const cfgkit::FileContents contents = cfgkit::FindModules(file);
  if (contents.status.ok() && contents.modules.empty()) std::abort();
  for (const cfgkit::FoundModule& module : contents.modules) {
    if (!LiesIn(module.stream, file) || !LiesIn(module.string_table, file)) std::abort();
    if (module.offset > module.stream.size()) std::abort();
  }
  if (contents.modules.empty()) return 0;
  cfgkit::DumpRecords(cfgkit::Cursor(contents.modules.back().stream), [](std::string_view) {
  }).IgnoreError();
  return 0;
}
