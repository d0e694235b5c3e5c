#include "bitcode/read/producer.h"

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace cfgkit::read {

std::optional<LlvmVersion> ReleaseOf(std::string_view producer) {
  constexpr std::string_view kPrefix = "LLVM";
  if (!producer.starts_with(kPrefix)) return std::nullopt;
  const char* const end = producer.data() + producer.size();
  uint8_t major = 0;
  const char* dot = std::from_chars(producer.data() + kPrefix.size(), end, major).ptr;
  if (major == 0 || dot == end || *dot != '.') return std::nullopt;
  uint8_t minor = 0;  // Since LLVM 4, minor releases do not change the format.
  if (major == MajorOf(kOldestLlvm)) std::from_chars(dot + 1, end, minor);
  return Llvm(major, minor);
}

Dialect InferDialect(std::string_view producer, const DialectEvidence& evidence) {
  LlvmVersion version = evidence.at_least;
  if (const std::optional<LlvmVersion> release = ReleaseOf(producer)) {
    version = std::clamp(*release, kOldestLlvm, kNewestLlvm);
  } else if (evidence.features.Has(Feature::kOpaquePointers)) {
    version = std::max(version, InfoOf(Feature::kOpaquePointers).since);
  }
  Dialect dialect = Dialect::Of(version);
  dialect.features.Add(evidence.features);
  if (evidence.newest_word > version) dialect.borrows_from = evidence.newest_word;
  if (evidence.typed_pointers) dialect.features.Remove(Feature::kOpaquePointers);
  return dialect;
}

}  // namespace cfgkit::read
