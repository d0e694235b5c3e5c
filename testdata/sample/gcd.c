// Stein's algorithm, for an odd `a`. The jump into the loop makes it irreducible.
unsigned gcd(unsigned a, unsigned b) {
  if (b & 1) goto subtract;
  while (b != 0) {
    b >>= __builtin_ctz(b);
  subtract:
    if (a == b) break;
    unsigned smaller = a < b ? a : b;
    b = a + b - 2 * smaller;
    a = smaller;
  }
  return a;
}
