// Many kinds of instruction and constant, in little space.
typedef float float4 __attribute__((ext_vector_type(4)));
struct Pair { long first; double second; };

extern int next(int, ...);
static const struct Pair kPairs[] = {{1, 0.5}, {-7, 1e30}};
const double* second = &kPairs[1].second;
_Thread_local _Atomic int counter;
int alias(int, float4) __attribute__((alias("machine")));

int machine(int state, float4 lanes) {
  if (state & 1) goto inside;
  for (;;) {
    switch (next(state, "go")) {
      case 0: return lanes[state & 3];
      case 1: counter += state; continue;
      case 2: lanes = lanes.wzyx * lanes; break;
      case 9: __builtin_unreachable();
    }
  inside:
    while (state > 9) state = next(state / 3);
  }
}

struct Pair jump(int index) {
  static void* const kLabels[] = {&&even, &&odd};
  goto* kLabels[index];
even:
  __asm__ volatile("nop" : "+r"(index));
odd:
  return kPairs[index];
}
