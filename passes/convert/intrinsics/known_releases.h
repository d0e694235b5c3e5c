// The releases that have the intrinsics which the schema says nothing of.

#ifndef PASSES_CONVERT_INTRINSICS_KNOWN_RELEASES_H_
#define PASSES_CONVERT_INTRINSICS_KNOWN_RELEASES_H_

#include <optional>
#include <string_view>

#include "cfg/ir/dialect.h"

namespace cfgkit::convert {

// Whether `name` is `stem`, or continues it after a dot.
constexpr bool HasStem(std::string_view name, std::string_view stem) {
  return name.starts_with(stem) && (name.size() == stem.size() || name[stem.size()] == '.');
}

// From which release on every LLVM has had this intrinsic with one meaning and one signature, up to
// any that retired it. None if the table does not vouch for it.
std::optional<LlvmVersion> VouchedSince(std::string_view name);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_INTRINSICS_KNOWN_RELEASES_H_
