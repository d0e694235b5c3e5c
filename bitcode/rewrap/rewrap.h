// Puts changed modules back into the file that they came from.
//
//   const ModuleFile file(input);
//   absl::StatusOr<Module> module = file.Load({.module = 2});
//   ...
//   absl::StatusOr<std::string> bitcode = WriteModule(*module);
//   absl::StatusOr<std::string> archive = Rewrap(file, {{2, *bitcode}});

#ifndef BITCODE_REWRAP_REWRAP_H_
#define BITCODE_REWRAP_REWRAP_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "bitcode/load/load.h"
#include "bitcode/rewrap/options.h"

namespace cfgkit {

// Returns the whole file, with its sizes, offsets, hashes and symbol index true for the new
// modules. Every other module and member keeps its bytes. A damaged file is an error, and a module
// with a `FoundModule::why_fixed` is kFailedPrecondition. Errors start with the input's name.
absl::StatusOr<std::string> Rewrap(const ModuleFile& file, const std::vector<NewModule>& modules,
                                   const RewrapOptions& options = {});

}  // namespace cfgkit

#endif  // BITCODE_REWRAP_REWRAP_H_
