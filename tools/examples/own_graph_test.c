// Runs the function that own_graph printed.

#include <stdio.h>

int collatz(unsigned n);

static int expected(unsigned n) {
  int steps = 0;
  while (n > 1) {
    const unsigned odd = n % 2;
    n = odd ? 3 * n + 1 : n / 2;
    if (++steps >= 100 && odd) return -1;
  }
  return steps;
}

int main(void) {
  for (unsigned n = 1; n < 1000; ++n) {
    if (collatz(n) == expected(n)) continue;
    printf("collatz(%u) is %d, not %d\n", n, collatz(n), expected(n));
    return 1;
  }
  return 0;
}
