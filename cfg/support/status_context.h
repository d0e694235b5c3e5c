// Saying where an error arose.

#ifndef CFG_SUPPORT_STATUS_CONTEXT_H_
#define CFG_SUPPORT_STATUS_CONTEXT_H_

#include <string>

#include "absl/status/status.h"

namespace cfgkit::internal {

// Puts "`context`: " before the message of an error. Leaves OK as it is.
inline absl::Status InContext(const std::string& context, const absl::Status& status) {
  if (status.ok() || context.empty()) return status;
  return {status.code(), context + ": " + std::string(status.message())};
}

}  // namespace cfgkit::internal

#endif  // CFG_SUPPORT_STATUS_CONTEXT_H_
