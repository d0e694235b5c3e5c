// A little of everything that a compiler writes: tables, constants, flags, exceptions, debug info.
struct Shape {
  virtual float Area(float scale) const = 0;
  unsigned char sides : 4;
};
using Lanes = int __attribute__((vector_size(16)));

void Report(const char* text, ...);
thread_local int failures;
const short kPrimes[] = {2, 3, 5, 7};

inline int Count(int* counter) { return __atomic_add_fetch(counter, 1, __ATOMIC_ACQ_REL); }

extern "C" float Total(const Shape* const* shapes, unsigned count, Lanes* lanes) {
  float total = 0;
  for (unsigned index = 0; index < count; ++index) {
    try {
      switch (shapes[index]->sides) {
        case 3:
          total -= shapes[index]->Area(0.5f);
          break;
        case 4:
          *lanes += Lanes{1, 2, 3, kPrimes[index & 3]};
          break;
        default:
          Report("%d sides", shapes[index]->sides);
      }
    } catch (int) {
      asm volatile("pause");
      if (Count(&failures) > 9) return -total;
    }
  }
  return total;
}
