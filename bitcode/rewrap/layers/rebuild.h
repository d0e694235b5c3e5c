// Rewrites the layers round each new module, from the inside out.

#ifndef BITCODE_REWRAP_LAYERS_REBUILD_H_
#define BITCODE_REWRAP_LAYERS_REBUILD_H_

#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "bitcode/container/container.h"
#include "bitcode/rewrap/layers/context.h"
#include "bitcode/rewrap/options.h"

namespace cfgkit::rewrap {

// `contents` are those of `file`, which is undamaged. The result is scanned again before it is
// returned, so that headers which overlap their data cause an error and not a wrong file.
absl::StatusOr<std::string> Rebuild(std::string_view file, const FileContents& contents,
                                    std::span<const NewModule> modules, const Context& context);

}  // namespace cfgkit::rewrap

#endif  // BITCODE_REWRAP_LAYERS_REBUILD_H_
