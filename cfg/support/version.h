// The version of the library.

#ifndef CFG_SUPPORT_VERSION_H_
#define CFG_SUPPORT_VERSION_H_

#include <string_view>

namespace cfgkit {

inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace cfgkit

#endif  // CFG_SUPPORT_VERSION_H_
