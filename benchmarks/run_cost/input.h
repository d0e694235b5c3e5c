/* What the programs share: seeded input, and a `main` that prints a checksum. Only the functions
   whose names begin with `run` are counted. */
#include <stdint.h>
#include <stdio.h>

#define MEASURED __attribute__((noinline))

enum { INPUT_SIZE = 40000 };
static unsigned char input[INPUT_SIZE + 1024];
static unsigned input_length;

static unsigned below(unsigned bound) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (unsigned)(state >> 33) % bound;
}
static void emit(unsigned byte) { input[input_length++] = (unsigned char)byte; }
static inline void emit_text(const char* text) {
  while (*text) emit((unsigned char)*text++);
}
/* From 1 to `most` of the `kinds` characters that begin at `first`. */
static inline void emit_some(unsigned first, unsigned kinds, unsigned most) {
  for (unsigned left = 1 + below(most); left != 0; left--) emit(first + below(kinds));
}

static void emit_record(void);
static uint32_t checksum(void);

int main(void) {
  while (input_length < INPUT_SIZE) emit_record();
  printf("%08x\n", (unsigned)checksum());
  return 0;
}
