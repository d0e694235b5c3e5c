// Vtables, virtual calls, and each way to use a variable.
struct Shape {
  virtual int Sides(int scale);
  virtual int Corners() { return 1; }
  virtual void Draw() = 0;
};
int Shape::Sides(int scale) { return 3 * scale; }

extern int only_read, only_written, both;
static int local;
int* escaped = &local;

int Elsewhere(int);
static __attribute__((noinline)) int Square(int x) { return x * x + local++; }

int Count(Shape* shape, int n) {
  only_written = n;
  ++both;
  return shape->Sides(5) + shape->Sides(n) + shape->Corners() + Elsewhere(only_read) + Square(n);
}

struct Guard {
  ~Guard();
};
int Apply(int (*function)(int)) {
  Guard guard;
  return function(1);
}
