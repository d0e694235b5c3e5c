// What the rewriting of each layer may consult.

#ifndef BITCODE_REWRAP_LAYERS_CONTEXT_H_
#define BITCODE_REWRAP_LAYERS_CONTEXT_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/rewrap/options.h"

namespace cfgkit::rewrap {

struct MemberSymbols {
  std::vector<std::string> names;
  // It may define more, which only an assembler can name.
  std::string inline_asm;
};

struct Context {
  const RewrapOptions& options;
  // Any thread may call it.
  absl::Status (*list_symbols)(std::string_view bitcode, MemberSymbols& symbols);
};

}  // namespace cfgkit::rewrap

#endif  // BITCODE_REWRAP_LAYERS_CONTEXT_H_
