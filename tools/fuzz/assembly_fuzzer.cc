// Fuzzes the assembly parser, and all that may follow it.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "bitcode/assembly/parser.h"
#include "tools/fuzz/entry_point.h"
#include "tools/fuzz/exercise.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  absl::StatusOr<cfgkit::Module> module = cfgkit::ParseAssembly(text);
  if (module.ok()) cfgkit::fuzz::Exercise(*module, text);
  return 0;
}
