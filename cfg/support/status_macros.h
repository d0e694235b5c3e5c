// Passing errors up. For .cc files and internal headers only.

#ifndef CFG_SUPPORT_STATUS_MACROS_H_
#define CFG_SUPPORT_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"

// Returns the Status that `expression` gives, unless it is OK.
#define CFGKIT_RETURN_IF_ERROR(expression)                                         \
  do {                                                                             \
    if (absl::Status status_or_ok = (expression); !status_or_ok.ok()) [[unlikely]] \
      return status_or_ok;                                                         \
  } while (false)

// Moves the value of a StatusOr to `target`, which may be a declaration, or returns its error.
// It expands to several statements, so under an `if` it needs braces.
#define CFGKIT_ASSIGN_OR_RETURN(target, ...) \
  CFGKIT_ASSIGN_THROUGH(CFGKIT_JOIN(status_or_, __LINE__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot be put in parentheses.
#define CFGKIT_ASSIGN_THROUGH(temporary, target, ...) \
  auto temporary = (__VA_ARGS__);                     \
  if (!temporary.ok()) [[unlikely]]                   \
    return std::move(temporary).status();             \
  target = *std::move(temporary)
// NOLINTEND(bugprone-macro-parentheses)

#define CFGKIT_JOIN(left, right) CFGKIT_JOIN_EXPANDED(left, right)
#define CFGKIT_JOIN_EXPANDED(left, right) left##right

#endif  // CFG_SUPPORT_STATUS_MACROS_H_
