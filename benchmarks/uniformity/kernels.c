// Twenty GPU kernels of the usual kinds, as input for `compare`.

#ifdef __AMDGCN__
#define THREAD __builtin_amdgcn_workitem_id_x()
#define GROUP __builtin_amdgcn_workgroup_id_x()
#define GROUP_SIZE __builtin_amdgcn_workgroup_size_x()
#define BARRIER() __builtin_amdgcn_s_barrier()
#define BALLOT(vote) __builtin_amdgcn_ballot_w64(vote)
#define FIRST_LANE(value) __builtin_amdgcn_readfirstlane(value)
#else
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#define GROUP __nvvm_read_ptx_sreg_ctaid_x()
#define GROUP_SIZE __nvvm_read_ptx_sreg_ntid_x()
#define BARRIER() __syncthreads()
#define BALLOT(vote) __nvvm_vote_ballot(vote)
#define FIRST_LANE(value) __nvvm_shfl_idx_i32(value, 0, 31)
#endif

#define KERNEL __attribute__((device_kernel)) void
#define GLOBAL __attribute__((address_space(1)))
#define SHARED static __attribute__((address_space(3), loader_uninitialized))
#define INDEX (GROUP * GROUP_SIZE + THREAD)

enum { kTile = 16, kGroup = 256 };

SHARED float floats[kGroup];
SHARED int ints[kGroup];

KERNEL saxpy(int n, float a, GLOBAL const float* x, GLOBAL float* y) {
  if (INDEX < n) y[INDEX] += a * x[INDEX];
}

KERNEL strided_scale(int n, int stride, float a, GLOBAL float* x) {
  for (int i = INDEX; i < n; i += stride) x[i] *= a;
}

KERNEL reduce(GLOBAL const float* in, GLOBAL float* out) {
  floats[THREAD] = in[INDEX];
  for (int half = GROUP_SIZE / 2; half > 0; half /= 2) {
    BARRIER();
    if (THREAD < half) floats[THREAD] += floats[THREAD + half];
  }
  if (THREAD == 0) out[GROUP] = floats[0];
}

KERNEL scan(GLOBAL int* data) {
  ints[THREAD] = data[INDEX];
  for (int step = 1; step < GROUP_SIZE; step *= 2) {
    BARRIER();
    const int left = THREAD >= step ? ints[THREAD - step] : 0;
    BARRIER();
    ints[THREAD] += left;
  }
  data[INDEX] = ints[THREAD];
}

KERNEL multiply(int n, GLOBAL const float* a, GLOBAL const float* b, GLOBAL float* c) {
  const int row = GROUP * kTile + THREAD / kTile, column = THREAD % kTile;
  float sum = 0;
  for (int tile = 0; tile < n; tile += kTile) {
    floats[THREAD] = a[row * n + tile + column];
    BARRIER();
    for (int k = 0; k < kTile; ++k) sum += floats[THREAD - column + k] * b[(tile + k) * n + column];
    BARRIER();
  }
  c[row * n + column] = sum;
}

KERNEL histogram(int n, int bins, GLOBAL const unsigned char* data, GLOBAL int* counts) {
  for (int i = INDEX; i < n; i += kGroup) {
    __atomic_fetch_add(&counts[bins > 0 ? data[i] % bins : 0], 1, __ATOMIC_RELAXED);
  }
}

KERNEL mandelbrot(int width, int limit, float scale, GLOBAL int* out) {
  const int column = INDEX % width, row = INDEX / width;
  const float cx = column * scale - 2, cy = row * scale - 1;
  int steps = 0;
  for (float x = 0, y = 0; steps < limit && x * x + y * y < 4; ++steps) {
    const float next_x = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next_x;
  }
  out[INDEX] = steps;
}

KERNEL search(int n, GLOBAL const int* sorted, GLOBAL int* keys) {
  int low = 0, high = n;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (sorted[middle] == keys[INDEX]) {
      keys[INDEX] = middle;
      return;
    }
    if (sorted[middle] < keys[INDEX]) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  keys[INDEX] = -1;
}

KERNEL sparse_rows(GLOBAL const int* starts, GLOBAL const int* columns, GLOBAL float* x) {
  float sum = 0;
  for (int i = starts[GROUP]; i < starts[GROUP + 1]; ++i) sum += x[columns[i] + THREAD];
  x[INDEX] = sum;
}

KERNEL convolve(int n, int radius, GLOBAL const float* weights, GLOBAL float* data) {
  float sum = 0;
  for (int k = -radius; k <= radius; ++k) {
    if (INDEX + k < 0 || INDEX + k >= n) continue;
    sum += weights[k + radius] * data[INDEX + k];
  }
  data[n + INDEX] = sum;
}

KERNEL bitonic_sort(GLOBAL int* data) {
  for (int size = 2; size <= GROUP_SIZE; size *= 2) {
    for (int step = size / 2; step > 0; step /= 2) {
      const int other = THREAD ^ step;
      const int mine = data[THREAD], theirs = data[other];
      if (other > THREAD && (mine > theirs) == ((THREAD & size) == 0)) {
        data[THREAD] = theirs;
        data[other] = mine;
      }
      BARRIER();
    }
  }
}

KERNEL attract(int n, float softening, GLOBAL const float* places, GLOBAL float* forces) {
  float force = 0;
  for (int other = 0; other < n; ++other) {
    const float distance = places[other] - places[INDEX];
    if (other != INDEX) force += distance / __builtin_sqrtf(distance * distance + softening);
  }
  forces[INDEX] = force;
}

KERNEL collatz(GLOBAL unsigned* data) {
  unsigned steps = 0;
  for (unsigned n = data[INDEX]; n > 1; n = n % 2 ? 3 * n + 1 : n / 2) ++steps;
  data[INDEX] = steps;
}

KERNEL interpret(GLOBAL const int* code, GLOBAL float* data) {
  float value = data[INDEX];
  for (int at = 0; code[at] != 0; ++at) {
    switch (code[at]) {
      case 1:
        value += code[++at];
        break;
      case 2:
        value *= value;
        break;
      case 3:
        at += code[at + 1];
        break;
      case 4:
        value = value < 0 ? 0 : value;
        break;
      default:
        return;
    }
  }
  data[INDEX] = value;
}

KERNEL waterfall(GLOBAL const int* table, GLOBAL int* indices) {
  for (;;) {
    const int first = FIRST_LANE(indices[INDEX]);
    if (first != indices[INDEX]) continue;
    indices[INDEX] = table[first];
    break;
  }
}

KERNEL relax(float tolerance, GLOBAL float* cells) {
  for (float change = tolerance; BALLOT(change >= tolerance) != 0;) {
    const float mean = (cells[INDEX] + cells[INDEX + 2]) / 2;
    change = __builtin_fabsf(mean - cells[INDEX + 1]);
    cells[INDEX + 1] = mean;
  }
}

KERNEL insert(unsigned mask, GLOBAL const int* keys, GLOBAL int* table) {
  for (unsigned probe = 0; probe <= mask; ++probe) {
    int empty = 0;
    GLOBAL int* slot = &table[(keys[INDEX] * 31 + probe) & mask];
    if (__atomic_compare_exchange_n(slot, &empty, keys[INDEX], 0, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED))
      return;
  }
}

KERNEL traverse(int root, GLOBAL const int* nodes, GLOBAL int* hits) {
  int stack[32] = {root};
  for (int depth = 1; depth > 0;) {
    GLOBAL const int* node = &nodes[3 * stack[--depth]];
    if (node[0] < INDEX) continue;
    ++hits[INDEX];
    for (int child = 1; child <= 2; ++child) {
      if (node[child] != 0) stack[depth++] = node[child];
    }
  }
}

KERNEL match(int length, int pattern_length, GLOBAL const char* pattern, GLOBAL char* text) {
  for (int start = GROUP; start + pattern_length <= length; start += kGroup) {
    for (int k = 0; k < pattern_length; ++k) {
      if (text[start + k] != pattern[k] + THREAD) goto next;
    }
    text[length + INDEX] = 1;
  next:;
  }
}

// An irreducible cycle.
KERNEL resume(int phase, int rounds, GLOBAL int* data) {
  if (phase != 0) goto second;
  for (; rounds > 0; --rounds) {
    data[INDEX] += rounds;
    BARRIER();
  second:
    data[INDEX] *= data[GROUP];
  }
}
