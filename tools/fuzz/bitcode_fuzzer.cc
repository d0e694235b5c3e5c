// Fuzzes reading, verifying, printing, structurizing and writing, in a row.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "bitcode/load/input.h"
#include "bitcode/load/load.h"
#include "tools/fuzz/entry_point.h"
#include "tools/fuzz/exercise.h"

namespace {

// The default limits allow a small file to stand for more than a fuzzer has time for.
constexpr cfgkit::ReadLimits kLimits = {.max_type_parts = 1U << 10, .max_constant_parts = 1U << 14};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const cfgkit::ModuleFile file(cfgkit::Input::Borrow(bytes));
  if (file.is_assembly()) return -1;
  absl::StatusOr<cfgkit::Module> module =
      file.Load({.module = 0, .read = {.lazy = true, .limits = kLimits}});
  if (module.ok()) cfgkit::fuzz::Exercise(*module, bytes);
  return 0;
}
