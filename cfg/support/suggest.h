// Suggestions for mistyped names.

#ifndef CFG_SUPPORT_SUGGEST_H_
#define CFG_SUPPORT_SUGGEST_H_

#include <span>
#include <string>
#include <string_view>

namespace cfgkit::internal {

// "; did you mean 'X'?" for the choice nearest to `typed`, or failing that the shortest that
// contains it, as a mangled name would. Empty if none is close.
std::string DidYouMean(std::string_view typed, std::span<const std::string_view> choices);

}  // namespace cfgkit::internal

#endif  // CFG_SUPPORT_SUGGEST_H_
