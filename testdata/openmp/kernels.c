int omp_get_thread_num(void);

static void triple_all(int *out) {
#pragma omp parallel firstprivate(out)
  out[1 + omp_get_thread_num()] *= 3;
}

// From zeros, out[0] becomes 5 and each worker's element 15.
void generic(int *out) {
#pragma omp target is_device_ptr(out)
  {
    out[0] += 5;
#pragma omp parallel
    out[1 + omp_get_thread_num()] += out[0];
    triple_all(out);
  }
}

// From zeros, each thread's element becomes 7.
void spmd(int *out) {
#pragma omp target parallel is_device_ptr(out)
  out[1 + omp_get_thread_num()] += 7;
}
