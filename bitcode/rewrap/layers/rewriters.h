// For each kind of container, a function that gives its new bytes from the new bytes inside it.

#ifndef BITCODE_REWRAP_LAYERS_REWRITERS_H_
#define BITCODE_REWRAP_LAYERS_REWRITERS_H_

#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "bitcode/rewrap/layers/context.h"
#include "bitcode/rewrap/layers/splices.h"

namespace cfgkit::rewrap {

absl::Status RewriteArchive(const Splices& splices, const Context& context, std::string& result);
absl::Status RewriteBundle(const Splices& splices, std::string& result);
absl::Status RewriteDxbc(const Splices& splices, const Context& context, std::string& result);
absl::Status RewriteElf(const Splices& splices, std::string& result);
absl::Status RewriteMetallib(const Splices& splices, std::string& result);
absl::Status RewriteOffloadBinary(const Splices& splices, std::string& result);
absl::Status RewriteUniversal(const Splices& splices, std::string& result);
absl::Status RewriteWrapper(const Splices& splices, std::string& result);

// The splices are of what `bundle` decompresses to.
absl::Status RewriteCompressedBundle(std::string_view bundle, const Splices& splices,
                                     std::string& result);

// Where a module lies now: in the old file, or in the one that replaces it.
struct ModuleSource {
  std::string_view stream;
  std::string_view blocks;
  std::string_view string_table;
  bool is_new;
};

// One stream that holds the modules.
absl::Status JoinModules(std::span<const ModuleSource> modules, std::string& result);

}  // namespace cfgkit::rewrap

#endif  // BITCODE_REWRAP_LAYERS_REWRITERS_H_
