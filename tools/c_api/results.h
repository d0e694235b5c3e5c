// How the C API hands text, arrays and errors to its caller.

#ifndef TOOLS_C_API_RESULTS_H_
#define TOOLS_C_API_RESULTS_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "tools/c_api/cfgkit.h"

namespace cfgkit::c_api {

inline cfgkit_string Wrap(std::string_view text) {
  return {text.empty() ? "" : text.data(), text.size()};
}
// For the spellings of the schema, which are string literals and so end in a NUL.
inline const char* Literal(std::string_view spelling) { return Wrap(spelling).data; }

// A copy with a NUL after it, for cfgkit_free.
inline char* Export(std::string_view bytes) {
  char* copy = new char[bytes.size() + 1];
  copy[bytes.copy(copy, bytes.size())] = '\0';
  return copy;
}

// A copy for cfgkit_free, or null if there are no items.
template <typename Item>
Item* Export(const std::vector<Item>& items, size_t* count) {
  *count = items.size();
  if (items.empty()) return nullptr;
  return reinterpret_cast<Item*>(
      Export({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)}));
}

// Gives the caller the message, and returns false.
inline bool Fail(std::string_view message, char** error) {
  if (error != nullptr) *error = Export(message);
  return false;
}
// Each returns whether all is well, and else fails.
inline bool Require(bool condition, std::string_view message, char** error) {
  return condition || Fail(message, error);
}
inline bool Succeeded(const absl::Status& status, char** error) {
  return status.ok() || Fail(std::string(status.message()), error);
}

}  // namespace cfgkit::c_api

#endif  // TOOLS_C_API_RESULTS_H_
