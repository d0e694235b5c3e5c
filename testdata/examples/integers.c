#include "integers.h"

// One phi reads another of the same block.
uint32_t fibonacci(uint32_t a, uint32_t b) {
  uint32_t older = b, newer = 1;
  for (uint32_t count = a % 50; count != 0; --count) {
    const uint32_t next = older + newer;
    older = newer;
    newer = next;
  }
  return older;
}

// An irreducible loop.
uint32_t two_entries(uint32_t a, uint32_t b) {
  uint32_t steps = 0;
  if (b & 1) goto second;
first:
  a = a / 3 + steps;
  if (++steps > 20) return a ^ b;
second:
  b = b % 1001 * 7 + a;
  if (b % 5 != 0) goto first;
  return b + steps;
}

// Leaves and restarts an outer loop from an inner one.
uint32_t search(uint32_t a, uint32_t b) {
  uint32_t tried = 0;
  for (uint32_t x = 1; x < 12; ++x) {
    for (uint32_t y = x; y < 15; ++y) {
      const uint32_t sum = x * a + y * b;
      if (sum % 23 == 4) goto next;
      if (sum % 61 == 9) return x << 16 | y << 8 | tried;
      if (sum % 7 == 0) break;
      ++tried;
    }
    tried += 3;
  next:;
  }
  return tried;
}

// A switch with shared and falling cases, in a loop.
uint32_t interpret(uint32_t a, uint32_t b) {
  for (; a != 0; a >>= 3) {
    switch (a & 7) {
      case 0:
      case 5:
        b += 11;
        break;
      case 1:
        b *= 3;
        __attribute__((fallthrough));
      case 2:
        b ^= a;
        break;
      case 3:
        continue;
      case 6:
        if (b & 4) return b;
        break;
      default:
        b -= a;
    }
    ++b;
  }
  return b;
}

// Signed, narrow and wide arithmetic.
uint32_t signed_mix(uint32_t a, uint32_t b) {
  const int8_t small = (int8_t)a;
  const int64_t wide = (int64_t)(int32_t)a * (int16_t)b;
  const int32_t least = (int32_t)b < small ? (int32_t)b : small;
  if (small < -1 || small > 0) return (uint32_t)(wide / small + (int32_t)b % small);
  return (uint32_t)(wide >> 7) + (uint32_t)(least >> 2);
}

static uint32_t recurse(uint32_t m, uint32_t n) {
  if (m == 0) return n + 1;
  return recurse(m - 1, n == 0 ? 1 : recurse(m, n - 1));
}

uint32_t ackermann(uint32_t a, uint32_t b) { return recurse(a % 3, b % 8); }
