// Invokes and pads, with a little of each kind of debug information.
namespace shapes {
enum Kind { kRound };
template <typename T>
struct Guard {
  ~Guard();
  T kinds[2];
};
}  // namespace shapes

bool Step(int);

int Retry(int tries) {
  shapes::Guard<shapes::Kind> guard;
  while (tries-- > 0) {
    try {
      if (Step(tries)) break;
    } catch (int code) {
      if (code) return code;
    }
  }
  return tries;
}
