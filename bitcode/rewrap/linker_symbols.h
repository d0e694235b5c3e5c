// The names that a linker knows a module's definitions by.

#ifndef BITCODE_REWRAP_LINKER_SYMBOLS_H_
#define BITCODE_REWRAP_LINKER_SYMBOLS_H_

#include <string_view>

#include "absl/status/status.h"
#include "bitcode/rewrap/layers/context.h"

namespace cfgkit::rewrap {

// Adds those of each module of a bitcode file, as an archive's index has them.
absl::Status ListLinkerSymbols(std::string_view bitcode, MemberSymbols& symbols);

}  // namespace cfgkit::rewrap

#endif  // BITCODE_REWRAP_LINKER_SYMBOLS_H_
