// How many seeds a property test tries.

#ifndef CFG_TESTING_SCALE_H_
#define CFG_TESTING_SCALE_H_

#include <cstdint>

namespace cfgkit::testing {

// `count`, times the environment variable CFGKIT_SCALE if that is set, and rounded up.
uint32_t Scaled(uint32_t count);

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_SCALE_H_
