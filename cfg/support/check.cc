#include "cfg/support/check.h"

#include <cstdio>
#include <cstdlib>

namespace cfgkit::internal {

void StopForMisuse(const char* file, int line, const char* misuse) {
  std::fprintf(stderr, "%s:%d: cfgkit: %s\n", file, line, misuse);
  std::abort();
}

}  // namespace cfgkit::internal
