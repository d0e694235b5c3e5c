// Seeded programs whose branches bear on each other, for property tests.

#ifndef CFG_TESTING_RANDOM_CONDITIONS_H_
#define CFG_TESTING_RANDOM_CONDITIONS_H_

#include <cstdint>
#include <string>

namespace cfgkit::testing {

// Assembly that defines `i32 @f(i32, i32)`. A loop draws two small integers, runs a row of branches
// on compares of them and of what is computed and merged from them, and shows the path it took.
std::string RandomConditions(uint32_t seed);

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_RANDOM_CONDITIONS_H_
