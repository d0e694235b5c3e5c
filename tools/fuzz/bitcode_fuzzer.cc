// Fuzzes reading, verifying, printing, structurizing and writing, in a row and in one trip.

#include <cstddef>
#include <cstdint>
#include <functional>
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
  const auto load = [&] {
    return file.Load({.module = 0, .read = {.lazy = true, .limits = kLimits}});
  };
  absl::StatusOr<cfgkit::Module> module = load();
  if (!module.ok()) return 0;
  cfgkit::fuzz::Exercise(*module, bytes);
  // One input in four, since it takes as long again.
  if ((std::hash<std::string_view>()(bytes) >> 32) % 4 != 0) return 0;
  cfgkit::Module lazy = load().value();
  cfgkit::Module twin = load().value();
  cfgkit::fuzz::CompareTripsWithPhases(lazy, twin, bytes);
  return 0;
}
