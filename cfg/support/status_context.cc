#include "cfg/support/status_context.h"

namespace cfgkit::internal {

absl::Status InContext(const std::string& context, const absl::Status& status) {
  if (status.ok() || context.empty()) return status;
  return {status.code(), context + ": " + std::string(status.message())};
}

}  // namespace cfgkit::internal
