#include "cfg/testing/scale.h"

#include <cmath>
#include <cstdlib>
#include <string>

namespace cfgkit::testing {

uint32_t Scaled(uint32_t count) {
  const char* scale = std::getenv("CFGKIT_SCALE");
  return scale == nullptr ? count : static_cast<uint32_t>(std::ceil(count * std::stod(scale)));
}

}  // namespace cfgkit::testing
