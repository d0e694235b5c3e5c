// Each lane looks for a key of its own. The lanes that find theirs in one step pool their values.
hlsl::RWStructuredBuffer<unsigned> keys : register(u0);
hlsl::RWStructuredBuffer<unsigned> results : register(u1);

[numthreads(8, 1, 1)]
void main(unsigned lane : SV_DispatchThreadID) {
  const unsigned wanted = keys[lane] % 5;
  unsigned history = 0;
  for (unsigned step = 8; step < 16 + keys[0] % 16; ++step) {
    const unsigned key = keys[step] % 7;
    if (key == wanted) {
      results[8 + lane] = __builtin_hlsl_wave_active_sum(keys[lane]);
      break;
    }
    if (key == 6 && __builtin_hlsl_wave_is_first_lane()) {
      results[16 + lane] = __builtin_hlsl_wave_active_max(history);
      return;
    }
    if (__builtin_hlsl_wave_active_all_true(key > wanted)) continue;
    history = history * 257 + __builtin_hlsl_wave_active_ballot(key < wanted).x;
  }
  results[lane] = history + __builtin_hlsl_wave_active_ballot(true).x;
}
