#include "bitcode/rewrap/rewrap.h"

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "bitcode/rewrap/layers/rebuild.h"
#include "bitcode/rewrap/linker_symbols.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {

absl::StatusOr<std::string> Rewrap(const ModuleFile& file, const std::vector<NewModule>& modules,
                                   const RewrapOptions& options) {
  CFGKIT_RETURN_IF_ERROR(file.status());
  absl::StatusOr<std::string> bytes = rewrap::Rebuild(
      file.input().bytes(), file.contents(), modules, {options, rewrap::ListLinkerSymbols});
  CFGKIT_RETURN_IF_ERROR(internal::InContext(file.input().name(), bytes.status()));
  return bytes;
}

}  // namespace cfgkit
