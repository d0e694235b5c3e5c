#include "bitcode/container/parts.h"

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace cfgkit::container {

absl::Status Truncated(std::string_view what) {
  return absl::InvalidArgumentError("truncated or damaged: " + std::string(what) +
                                    " runs past the end");
}

}  // namespace cfgkit::container
