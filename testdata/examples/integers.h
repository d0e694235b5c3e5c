// Functions on integers, with control flow of every shape.

#ifndef TESTDATA_EXAMPLES_INTEGERS_H_
#define TESTDATA_EXAMPLES_INTEGERS_H_

#include <stdint.h>

uint32_t fibonacci(uint32_t a, uint32_t b);
uint32_t two_entries(uint32_t a, uint32_t b);
uint32_t search(uint32_t a, uint32_t b);
uint32_t interpret(uint32_t a, uint32_t b);
uint32_t signed_mix(uint32_t a, uint32_t b);
uint32_t ackermann(uint32_t a, uint32_t b);

#endif  // TESTDATA_EXAMPLES_INTEGERS_H_
