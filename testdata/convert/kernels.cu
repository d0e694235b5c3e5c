// Kernels for libNVVM. They use clang's builtins, and so need no CUDA headers.

#define KERNEL extern "C" __attribute__((global)) void
#define DEVICE __attribute__((device))
#define SHARED __attribute__((shared))

static DEVICE int Thread() { return __nvvm_read_ptx_sreg_tid_x(); }
static DEVICE int Index() {
  return __nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() + Thread();
}

KERNEL saxpy(int n, float a, const float* x, float* y) {
  if (Index() < n) y[Index()] += a * x[Index()];
}

KERNEL grid_stride(long n, double* x) {
  long step = (long)__nvvm_read_ptx_sreg_nctaid_x() * __nvvm_read_ptx_sreg_ntid_x();
  for (long i = Index(); i < n; i += step) x[i] = -x[i];
}

KERNEL reduce(const float* in, float* out) {
  static SHARED float part[256];
  part[Thread()] = in[Index()];
  for (int half = 128; half > 0; half /= 2) {
    __syncthreads();
    if (Thread() < half) part[Thread()] += part[Thread() + half];
  }
  if (Thread() == 0) out[__nvvm_read_ptx_sreg_ctaid_x()] = part[0];
}

KERNEL warp_sum(int* x) {
  int sum = x[Index()];
  for (int step = 16; step > 0; step /= 2) sum += __nvvm_shfl_sync_down_i32(~0u, sum, step, 31);
  x[Index()] = sum;
}

KERNEL matmul(int n, const float* __restrict a, const float* __restrict b, float* __restrict c) {
  int row = __nvvm_read_ptx_sreg_ctaid_y();
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + Index()];
  c[row * n + Index()] = sum;
}

KERNEL transpose(float* out, const float* in) {
  static SHARED float tile[32][33];
  int y = __nvvm_read_ptx_sreg_tid_y();
  tile[y][Thread()] = in[y * 32 + Thread()];
  __syncthreads();
  out[y * 32 + Thread()] = tile[Thread()][y];
}

KERNEL histogram(const unsigned char* data, int* bins) { __nvvm_atom_add_gen_i(bins + data[Index()], 1); }

KERNEL float_atomics(const float* x, float* sum, unsigned* ticket) {
  __nvvm_atom_add_gen_f(sum, x[Index()]);
  __nvvm_atom_inc_gen_ui(ticket, 1000);
}

KERNEL lock(int* flag, int* count) {
  while (__nvvm_atom_cas_gen_i(flag, 0, 1) != 0) {
  }
  ++*count;
  __nvvm_membar_gl();
  __nvvm_atom_xchg_gen_i(flag, 0);
}

KERNEL clamp(int* x, int low, int high) {
  int v = x[Index()] < 0 ? -x[Index()] : x[Index()];
  x[Index()] = v < low ? low : v > high ? high : v;
}

KERNEL saturate(unsigned* x, const unsigned* y) {
  unsigned a = x[Index()], b = y[Index()];
  x[Index()] = a > b ? a - b : 0;
}

KERNEL hash(unsigned* x, int turn) {
  unsigned v = __builtin_rotateleft32(x[Index()], turn) * 0x9E3779B9u;
  x[Index()] = __builtin_bswap32(v) ^ __builtin_popcount(v) ^ __builtin_clz(v | 1);
}

KERNEL vote(const int* x, unsigned* out) {
  out[Index()] = __nvvm_vote_ballot_sync(~0u, x[Index()] > 0) + __nvvm_bar0_popc(x[Index()] & 1);
}

KERNEL math(float* x) {
  float v = __builtin_sqrtf(__builtin_fabsf(x[Index()]));
  v = __builtin_fmaxf(__nvvm_ex2_approx_f(v), __nvvm_sin_approx_f(v));
  x[Index()] = __builtin_isfinite(v) ? __builtin_fmaf(v, v, __builtin_floorf(v)) : 0;
}

struct Particle {
  float position[3], velocity[3];
  Particle* next;
};

KERNEL by_value(Particle p, Particle* out) { out[Index()] = p; }

KERNEL list_walk(Particle** heads, float* out) {
  float sum = 0;
  for (Particle* p = heads[Index()]; p != nullptr; p = p->next) sum += p->velocity[1];
  out[Index()] = sum;
}

__attribute__((constant)) float weights[5] = {1, 4, 6, 4, 1};

KERNEL stencil(const float* in, float* out, int taps) {
  float sum = 0;
  for (int k = 0; k < taps; ++k) sum += weights[k] * in[Index() + k];
  out[Index()] = sum;
}

KERNEL local_sort(int* x) {
  int own[16];
  for (int i = 0; i < 16; ++i) {
    int v = x[Index() * 16 + i], j = i;
    for (; j > 0 && own[j - 1] > v; --j) own[j] = own[j - 1];
    own[j] = v;
  }
  x[Index()] = own[x[0] & 15];
}

static DEVICE __attribute__((noinline)) int Fibonacci(int n) {
  return n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2);
}

KERNEL __attribute__((launch_bounds(128, 2))) bounded(int* x) { x[Index()] = Fibonacci(x[Index()]); }

KERNEL inline_ptx(unsigned* x, const float* y) {
  unsigned lane;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
  x[Index()] = lane + __nvvm_ldg_f(y + lane);
}
