// The rows of the functions that a runtime library or a driver provides.

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "cfg/ir/schema/intrinsic_rows.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit {
namespace intrinsic_rows::runtime {
namespace {

using enum CallTrait;
using enum Convergence;

constexpr auto kLibraries = SortedByName({
    // A front end leaves `returns_twice` off these under `-ffreestanding` or `-fno-builtin`.
    {.name = "setjmp", .traits = kReturnsTwice},
    {.name = "_setjmp", .traits = kReturnsTwice},
    {.name = "_setjmp3", .traits = kReturnsTwice},
    {.name = "_setjmpex", .traits = kReturnsTwice},
    {.name = "sigsetjmp", .traits = kReturnsTwice},
    {.name = "__sigsetjmp", .traits = kReturnsTwice},
    {.name = "savectx", .traits = kReturnsTwice},
    {.name = "qsetjmp", .traits = kReturnsTwice},
    {.name = "vfork", .traits = kReturnsTwice},
    {.name = "getcontext", .traits = kReturnsTwice},

    // AMD's mathematical functions.
    PerLane("__ocml_*"),
});

constexpr IntrinsicInfo DxilHandle(std::string_view name) {
  IntrinsicInfo row = Family(name, Intrinsic::kDxilOperation);
  row.traits = kRepeatable;
  return row;
}

constexpr auto kDxil = RowsOf(GpuTarget::kDxil, {
                                                    Family("dx.op", Intrinsic::kDxilOperation),
                                                    DxilHandle("dx.op.createHandle*"),
                                                    DxilHandle("dx.op.annotateHandle*"),
                                                    DxilHandle("dx.op.createNodeOutputHandle*"),
                                                    DxilHandle("dx.op.annotateNodeHandle*"),
                                                    DxilHandle("dx.op.indexNodeHandle*"),
                                                });

constexpr auto kMetal = RowsOf(GpuTarget::kMetal, {
                                                      Family("air"),
                                                      CrossLane("air.calculate_*"),
                                                      CrossLane("air.dfd*"),
                                                      CrossLane("air.fwidth"),
                                                      CrossLane("air.quad_*"),
                                                      CrossLane("air.sample_*"),
                                                      CrossLane("air.simd*"),
                                                      CrossLane("air.wg.barrier"),
                                                      WaveWide("air.simd_all"),
                                                      WaveWide("air.simd_and"),
                                                      WaveWide("air.simd_any"),
                                                      WaveWide("air.simd_ballot"),
                                                      WaveWide("air.simd_broadcast_first"),
                                                      WaveWide("air.simd_max"),
                                                      WaveWide("air.simd_min"),
                                                      WaveWide("air.simd_or"),
                                                      WaveWide("air.simd_product"),
                                                      WaveWide("air.simd_sum"),
                                                      WaveWide("air.simd_xor"),
                                                      PerLane("air.atomic"),
                                                      PerLane("air.discard_fragment"),
                                                      PerLane("air.read_texture_*"),
                                                      PerLane("air.write_texture_*"),
                                                      Lookup("air.get_height_texture_2d"),
                                                      Lookup("air.get_width_texture_2d"),
                                                      Pure("air.abs"),
                                                      Pure("air.all"),
                                                      Pure("air.any"),
                                                      Pure("air.ceil"),
                                                      Pure("air.clamp"),
                                                      Pure("air.clz"),
                                                      Pure("air.convert"),
                                                      Pure("air.cos"),
                                                      Pure("air.ctz"),
                                                      Pure("air.dot"),
                                                      Pure("air.exp"),
                                                      Pure("air.exp2"),
                                                      Pure("air.fabs"),
                                                      Pure("air.fast_ceil"),
                                                      Pure("air.fast_clamp"),
                                                      Pure("air.fast_cos"),
                                                      Pure("air.fast_exp"),
                                                      Pure("air.fast_exp2"),
                                                      Pure("air.fast_fabs"),
                                                      Pure("air.fast_floor"),
                                                      Pure("air.fast_fmax"),
                                                      Pure("air.fast_fmin"),
                                                      Pure("air.fast_fract"),
                                                      Pure("air.fast_log"),
                                                      Pure("air.fast_log2"),
                                                      Pure("air.fast_pow"),
                                                      Pure("air.fast_rsqrt"),
                                                      Pure("air.fast_saturate"),
                                                      Pure("air.fast_sin"),
                                                      Pure("air.fast_sqrt"),
                                                      Pure("air.floor"),
                                                      Pure("air.fma"),
                                                      Pure("air.fmax"),
                                                      Pure("air.fmin"),
                                                      Pure("air.fract"),
                                                      Pure("air.log"),
                                                      Pure("air.log2"),
                                                      Pure("air.max"),
                                                      Pure("air.min"),
                                                      Pure("air.mix"),
                                                      Pure("air.popcount"),
                                                      Pure("air.pow"),
                                                      Pure("air.rsqrt"),
                                                      Pure("air.saturate"),
                                                      Pure("air.sign"),
                                                      Pure("air.sin"),
                                                      Pure("air.sqrt"),
                                                  });

// OpenCL C's built-in functions, as mangled.
constexpr auto kOpenCl = RowsOf(GpuTarget::kSpirv, {
                                                       WaveWide("_Z13sub_group_alli"),
                                                       WaveWide("_Z13sub_group_anyi"),
                                                       PerLane("_Z12get_local_idj"),
                                                       PerLane("_Z13get_global_idj"),
                                                       Lookup("_Z12get_group_idj"),
                                                       Lookup("_Z12get_work_dimv"),
                                                       Lookup("_Z14get_local_sizej"),
                                                       Lookup("_Z14get_num_groupsj"),
                                                       Lookup("_Z15get_global_sizej"),
                                                       Lookup("_Z16get_sub_group_idv"),
                                                       Lookup("_Z17get_global_offsetj"),
                                                       Lookup("_Z18get_num_sub_groupsv"),
                                                       Lookup("_Z18get_sub_group_sizev"),
                                                   });

constexpr uint8_t kAnyArgument = UINT8_MAX;

constexpr IntrinsicInfo OpenMp(std::string_view name, Convergence convergence,
                               Intrinsic id = Intrinsic::kOther, uint8_t callbacks = 0) {
  return {.name = name,
          .id = id,
          .traits = kOpenMpRuntime,
          .convergence = convergence,
          .callbacks = callbacks};
}

// Clang declares most of these without `convergent`, whatever they do.
constexpr auto kOpenMp = SortedByName({
    OpenMp("__kmpc_*", kPresumed, Intrinsic::kOther, kAnyArgument),
    Family("omp_*"),
    Family("ompx_*"),

    OpenMp("__kmpc_target_init", kConvergent, Intrinsic::kOmpInit),
    OpenMp("__kmpc_target_deinit", kConvergent, Intrinsic::kOmpDeinit),
    OpenMp("__kmpc_parallel_51", kConvergent, Intrinsic::kOmpParallel),
    OpenMp("__kmpc_parallel_60", kConvergent, Intrinsic::kOmpParallel),
    OpenMp("__kmpc_parallel_*", kConvergent, Intrinsic::kOmpOtherParallel),
    OpenMp("__kmpc_fork_call*", kPresumed, Intrinsic::kOmpOtherParallel),
    // What remains of the start of a region once the runtime has been inlined.
    OpenMp("__kmpc_kernel_prepare_parallel", kConvergent, Intrinsic::kOmpOtherParallel),
    OpenMp("__kmpc_kernel_parallel", kConvergent, Intrinsic::kOmpFetchWork),
    OpenMp("__kmpc_kernel_end_parallel", kConvergent, Intrinsic::kOmpEndWork),
    OpenMp("__kmpc_barrier_simple_generic", kConvergent, Intrinsic::kOmpWorkerBarrier),
    OpenMp("__kmpc_barrier_simple_spmd", kConvergent, Intrinsic::kOmpSpmdBarrier),
    OpenMp("__kmpc_get_hardware_num_threads_in_block", kIndependent, Intrinsic::kOmpBlockSize),
    OpenMp("__kmpc_get_warp_size", kIndependent, Intrinsic::kOmpWarpSize),

    OpenMp("__kmpc_nvptx_parallel_reduce_nowait_v2", kConvergent, Intrinsic::kOther, 2),
    OpenMp("__kmpc_nvptx_teams_reduce_nowait_v2", kConvergent, Intrinsic::kOther, 6),
    OpenMp("__kmpc_gpu_xteam_reduce_nowait", kConvergent, Intrinsic::kOther, 5),
    OpenMp("__kmpc_omp_task_alloc", kPresumed, Intrinsic::kOther, 1),
    OpenMp("__kmpc_omp_target_task_alloc", kPresumed, Intrinsic::kOther, 2),
    OpenMp("__kmpc_taskloop*", kPresumed, Intrinsic::kOther, 1),

    OpenMp("__kmpc_barrier*", kConvergent),
    OpenMp("__kmpc_cancel_barrier", kConvergent),
    OpenMp("__kmpc_shuffle_*", kConvergent),
    OpenMp("__kmpc_syncwarp", kConvergent),
    OpenMp("__kmpc_warp_active_thread_mask", kConvergent),
    OpenMp("__kmpc_critical*", kPresumed),
    OpenMp("__kmpc_dispatch_*", kPresumed),
    OpenMp("__kmpc_end_*", kPresumed),
    OpenMp("__kmpc_omp_task", kPresumed),
    OpenMp("__kmpc_omp_task_begin_if0", kPresumed),
    OpenMp("__kmpc_omp_task_complete_if0", kPresumed),
    OpenMp("__kmpc_omp_task_with_deps", kPresumed),
    OpenMp("__kmpc_omp_taskwait*", kPresumed),
    OpenMp("__kmpc_omp_wait_deps", kPresumed),
    OpenMp("__kmpc_ordered", kPresumed),
    OpenMp("__kmpc_serialized_parallel", kPresumed),
    OpenMp("__kmpc_taskgroup", kPresumed),
    OpenMp("__kmpc_alloc_shared", kIndependent),
    OpenMp("__kmpc_distribute_static_fini", kIndependent),
    OpenMp("__kmpc_distribute_static_init_*", kIndependent),
    OpenMp("__kmpc_for_static_fini", kIndependent),
    OpenMp("__kmpc_for_static_init_*", kIndependent),
    OpenMp("__kmpc_free_shared", kIndependent),
    OpenMp("__kmpc_get_hardware_*", kIndependent),
    OpenMp("__kmpc_get_shared_variables", kIndependent),
    OpenMp("__kmpc_global_thread_num", kIndependent),
    OpenMp("__kmpc_is_spmd_exec_mode", kIndependent),
    OpenMp("__kmpc_masked", kIndependent),
    OpenMp("__kmpc_master", kIndependent),
    OpenMp("__kmpc_parallel_level", kIndependent),
    OpenMp("__kmpc_push_*", kIndependent),
    OpenMp("__kmpc_single", kIndependent),

    // A user's own function may have any other name, and hold regions.
    OpenMp("omp_get_active_level", kIndependent),
    OpenMp("omp_get_ancestor_thread_num", kIndependent),
    OpenMp("omp_get_cancellation", kIndependent),
    OpenMp("omp_get_default_device", kIndependent),
    OpenMp("omp_get_device_num", kIndependent),
    OpenMp("omp_get_dynamic", kIndependent),
    OpenMp("omp_get_initial_device", kIndependent),
    OpenMp("omp_get_level", kIndependent),
    OpenMp("omp_get_max_active_levels", kIndependent),
    OpenMp("omp_get_max_task_priority", kIndependent),
    OpenMp("omp_get_max_teams", kIndependent),
    OpenMp("omp_get_max_threads", kIndependent),
    OpenMp("omp_get_nested", kIndependent),
    OpenMp("omp_get_num_devices", kIndependent),
    OpenMp("omp_get_num_places", kIndependent),
    OpenMp("omp_get_num_procs", kIndependent),
    OpenMp("omp_get_num_teams", kIndependent),
    OpenMp("omp_get_num_threads", kIndependent),
    OpenMp("omp_get_partition_num_places", kIndependent),
    OpenMp("omp_get_partition_place_nums", kIndependent),
    OpenMp("omp_get_place_num", kIndependent),
    OpenMp("omp_get_place_num_procs", kIndependent),
    OpenMp("omp_get_place_proc_ids", kIndependent),
    OpenMp("omp_get_proc_bind", kIndependent),
    OpenMp("omp_get_schedule", kIndependent),
    OpenMp("omp_get_team_num", kIndependent),
    OpenMp("omp_get_team_size", kIndependent),
    OpenMp("omp_get_teams_thread_limit", kIndependent),
    OpenMp("omp_get_thread_limit", kIndependent),
    OpenMp("omp_get_thread_num", kIndependent),
    OpenMp("omp_get_wtick", kIndependent),
    OpenMp("omp_get_wtime", kIndependent),
    OpenMp("omp_in_final", kIndependent),
    OpenMp("omp_in_parallel", kIndependent),
    OpenMp("omp_is_initial_device", kIndependent),
    OpenMp("omp_alloc", kPresumed),
    OpenMp("omp_destroy_lock", kPresumed),
    OpenMp("omp_free", kPresumed),
    OpenMp("omp_init_lock", kPresumed),
    OpenMp("omp_set_dynamic", kPresumed),
    OpenMp("omp_set_lock", kPresumed),
    OpenMp("omp_set_max_active_levels", kPresumed),
    OpenMp("omp_set_nested", kPresumed),
    OpenMp("omp_set_num_threads", kPresumed),
    OpenMp("omp_set_schedule", kPresumed),
    OpenMp("omp_test_lock", kPresumed),
    OpenMp("omp_unset_lock", kPresumed),
});

constexpr auto kRows = Merged(kLibraries, kDxil, kMetal, kOpenCl, kOpenMp);

// A row is hashed by the longer of these two starts that it has. Mangled names share short ones.
constexpr size_t kShortStart = 3;
constexpr size_t kLongStart = 8;
static_assert(std::ranges::all_of(kRows, [](const IntrinsicInfo& row) {
  return StemOf(row).size() >= kShortStart;
}));
constexpr int kHashBits = 12;
template <size_t kLength>
constexpr size_t HashOfStart(std::string_view name) {
  uint64_t word = 0;
#pragma GCC unroll 8
  for (size_t i = 0; i < kLength; ++i) word |= uint64_t{static_cast<uint8_t>(name[i])} << 8 * i;
  return word * 0x9E3779B97F4A7C15 >> (64 - kHashBits);
}
constexpr auto kIsStart = [] {
  std::array<bool, 1 << kHashBits> is_start = {};
  for (const IntrinsicInfo& row : kRows) {
    const std::string_view stem = StemOf(row);
    is_start[stem.size() >= kLongStart ? HashOfStart<kLongStart>(stem)
                                       : HashOfStart<kShortStart>(stem)] = true;
  }
  return is_start;
}();

}  // namespace
}  // namespace intrinsic_rows::runtime

bool intrinsic_rows::MayBeRuntimeCall(std::string_view name) {
  using runtime::HashOfStart, runtime::kIsStart, runtime::kLongStart, runtime::kShortStart;
  return (name.size() >= kShortStart && kIsStart[HashOfStart<kShortStart>(name)]) ||
         (name.size() >= kLongStart && kIsStart[HashOfStart<kLongStart>(name)]);
}

std::span<const IntrinsicInfo> internal::RuntimeCalls() { return intrinsic_rows::runtime::kRows; }

}  // namespace cfgkit
