// Runs the C source of the back end's test natively, and prints its results as assertions for wabt.

#include <stdio.h>

#include "testdata/examples/integers.h"

#define ENTRY(function) \
  { #function, function }
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

int main(void) {
  static const struct {
    const char* name;
    uint32_t (*run)(uint32_t, uint32_t);
  } kFunctions[] = {ENTRY(fibonacci), ENTRY(two_entries), ENTRY(search),
                    ENTRY(interpret), ENTRY(signed_mix),  ENTRY(ackermann)};
  static const uint32_t kArguments[] = {0,  1,   2,    3,         7,          12,
                                        97, 255, 1000, 123456789, 0x80000000, -5};

  for (size_t function = 0; function < COUNT(kFunctions); ++function) {
    for (size_t i = 0; i < COUNT(kArguments) * COUNT(kArguments); ++i) {
      const uint32_t a = kArguments[i / COUNT(kArguments)];
      const uint32_t b = kArguments[i % COUNT(kArguments)];
      printf("(assert_return (invoke \"%s\" (i64.const %u) (i64.const %u)) (i64.const %u))\n",
             kFunctions[function].name, a, b, kFunctions[function].run(a, b));
    }
  }
  return 0;
}
