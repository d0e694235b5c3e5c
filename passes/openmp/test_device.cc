// The names and numbers of the runtime's interface are spelt out here, and not taken from the
// library, so that a mistake there shows.

#include "passes/openmp/test_device.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "absl/status/status.h"
#include "cfg/testing/machine.h"
#include "cfg/testing/thread.h"

namespace cfgkit::testing {
namespace {

constexpr uint64_t kMostSteps = 200'000;
constexpr uint64_t kPointerBytes = 8;
constexpr Value kMinusOne = {UINT32_MAX};

using Arguments = std::span<const Value>;

// One mutex guards the machine and the runtime. A thread gives it up between instructions, and
// while it waits at a barrier.
class Team {
 public:
  Team(const Module& module, KernelMode mode, uint32_t workers)
      : module_(module),
        machine_(module),
        is_spmd_(mode == KernelMode::kSpmd),
        workers_(workers),
        threads_(is_spmd_ ? workers : workers + kTestWarpSize),
        live_(static_cast<uint32_t>(threads_.size())) {}

  absl::StatusOr<std::vector<uint32_t>> Launch(GlobalId kernel,
                                               const std::vector<uint64_t>& slots) {
    const TypeId cells = module_.types().Array(kInt32Type, workers_ + 1);
    const Value out = Allocate(cells, machine_.Fill(cells, {0}));
    std::vector<Value> arguments;
    for (uint64_t slot : slots) arguments.push_back({slot});
    arguments.push_back(out);
    const std::span<const TypeId> parameters =
        module_.types()[module_.global(kernel).value_type].members;
    if (parameters.size() > arguments.size()) {
      arguments.insert(is_from_llvm23() ? arguments.end() : arguments.begin(), launch_environment_);
    }
    const auto fills_slot = [&](TypeId type) { return machine_.SizeOf(type) == kPointerBytes; };
    if (parameters.size() != arguments.size() || !std::ranges::all_of(parameters, fills_slot)) {
      return absl::InternalError("the parameters are not one slot each");
    }
    std::vector<std::thread> host_threads;
    for (uint32_t id = 0; id < threads_.size(); ++id) {
      host_threads.emplace_back([&, id] { RunThread(id, kernel, arguments); });
    }
    for (std::thread& thread : host_threads) thread.join();
    if (!error_.empty()) return absl::InternalError(error_);
    const Value contents = *machine_.Load(cells, out);
    std::vector<uint32_t> results;
    for (const Value& cell : contents.members)
      results.push_back(cell.poison ? UINT32_MAX : cell.bits);
    return results;
  }

 private:
  struct ThreadState {
    bool in_user_code = false;
    bool has_work = false;
    uint32_t level = 0;    // How many regions it is in.
    bool is_alone = true;  // Whether the innermost of them has no other thread.
  };

  struct Barrier {
    uint32_t arrived = 0;
    uint64_t generation = 0;
  };

  bool is_from_llvm23() const { return module_.dialect().version >= Llvm(23); }

  void RunThread(uint32_t id, GlobalId kernel, const std::vector<Value>& arguments) {
    const std::lock_guard lock(mutex_);
    Call(id, machine_.AddressOf(kernel), arguments);
    Require(!threads_[id].in_user_code, "a thread ended without the deinit call");
    --live_;
    ReleaseBarriers();
  }

  void Call(uint32_t id, const Value& address, std::vector<Value> arguments) {
    const GlobalId function = machine_.GlobalAt(address);
    Require(function && module_.body(function) != nullptr, "the runtime was given no function");
    if (!error_.empty()) return;
    Thread thread(machine_, function, std::move(arguments),
                  [&](std::string_view callee, Arguments given) -> Reply {
                    return {.value = Serve(id, callee, given)};
                  });
    while (thread.state() == Thread::State::kRunning && error_.empty()) {
      thread.Step();
      Require(++steps_ < kMostSteps, "the kernel does not end");
      mutex_.unlock();
      std::this_thread::yield();
      mutex_.lock();
    }
    Require(thread.state() == Thread::State::kReturned, thread.fault());
  }

  Value Serve(uint32_t id, std::string_view name, Arguments arguments) {
    ThreadState& self = threads_[id];
    if (name == "__kmpc_target_init") return Init(id, arguments);
    if (name == "__kmpc_kernel_parallel") return FetchWork(id, arguments[0]);
    if (name == "__kmpc_get_hardware_num_threads_in_block") return {threads_.size()};
    if (name == "__kmpc_get_hardware_thread_id_in_block") return {id};
    if (name == "__kmpc_get_warp_size") return {kTestWarpSize};
    if (name == "__kmpc_global_thread_num") return {id};
    if (name == "__kmpc_alloc_shared") return machine_.Allocate(arguments[0].bits);
    if (name == "omp_get_thread_num") return {self.is_alone ? 0 : id};

    if (name == "__kmpc_target_deinit") {
      Require(std::exchange(self.in_user_code, false), "a deinit call outside the user code");
      work_ = {};
    } else if (name == "__kmpc_parallel_51" || name == "__kmpc_parallel_60") {
      StartRegion(id, arguments);
    } else if (name == "__kmpc_kernel_end_parallel") {
      EndWork(id);
    } else if (name == "__kmpc_barrier_simple_generic") {
      Require(id < workers_, "a thread of the master's warp waits for work");
      Wait(team_barrier_);
    } else if (name == "__kmpc_barrier_simple_spmd") {
      Wait(team_barrier_);
    } else if (name == "__kmpc_barrier") {
      if (!self.is_alone) Wait(region_barrier_);
    } else if (name == "__kmpc_get_shared_variables") {
      machine_.Store(kInt64Type, arguments[0], shared_variables_);
    } else if (name == "__kmpc_free_shared") {
      machine_.Free(arguments[0]);
    } else {
      Require(false, "the runtime has no " + std::string(name));
    }
    return {};
  }

  Value Init(uint32_t id, Arguments arguments) {
    bool says_spmd = false;
    bool uses_runtime_loop = false;
    if (arguments.size() == 2) {
      const auto byte = [&](uint64_t offset) {
        return machine_.Load(kInt8Type, {arguments[0].bits + offset}).value().bits;
      };
      Require(arguments[1] == launch_environment_, "the init call lacks the launch environment");
      uses_runtime_loop = byte(0) != 0;
      says_spmd = (byte(2) & 2) != 0;
    } else {
      const TypeId init_type = module_.global(module_.FindGlobal("__kmpc_target_init")).value_type;
      const bool mode_is_flag = module_.types()[init_type].members[1] == kInt1Type;
      says_spmd = (arguments[1].bits & (mode_is_flag ? 1 : 2)) != 0;
      uses_runtime_loop = arguments[2].bits != 0;
    }
    Require(says_spmd == is_spmd_, "the kernel has another mode");
    threads_[id].in_user_code = is_spmd_ || id == workers_;
    if (threads_[id].in_user_code) return kMinusOne;
    if (uses_runtime_loop && id < workers_) RunWorkerLoop(id);
    return {id};
  }

  void RunWorkerLoop(uint32_t id) {
    const Value slot = machine_.Allocate(kPointerBytes);
    for (Wait(team_barrier_); work_.bits != 0 && error_.empty(); Wait(team_barrier_)) {
      if (FetchWork(id, slot).bits != 0) {
        Call(id, work_, {{0}, {id}});
        EndWork(id);
      }
      Wait(team_barrier_);
    }
  }

  Value FetchWork(uint32_t id, const Value& slot) {
    Require(machine_.Store(kInt64Type, slot, work_), "there is no place for the work");
    if (work_.bits == 0 || id >= region_size_) return {0};
    threads_[id] = {.has_work = true, .level = 1, .is_alone = false};
    return {1};
  }

  void EndWork(uint32_t id) {
    Require(threads_[id].has_work, "a worker ended a region that it was not in");
    threads_[id] = {};
    --unfinished_workers_;
  }

  // (ident, thread, if, number of threads, binding, body, wrapper, variables, their number)
  void StartRegion(uint32_t id, Arguments arguments) {
    const bool is_serial = threads_[id].level > 0 || arguments[2].bits == 0;
    if (is_serial) return RunBody(id, arguments, /*is_alone=*/true);
    region_size_ = std::min<uint64_t>(workers_, arguments[3].bits);
    if (is_spmd_) {
      Wait(team_barrier_);
      if (id < region_size_) RunBody(id, arguments, /*is_alone=*/false);
      return Wait(team_barrier_);
    }
    work_ = arguments[6];
    shared_variables_ = arguments[7];
    unfinished_workers_ = region_size_;
    Wait(team_barrier_);
    Wait(team_barrier_);
    Require(unfinished_workers_ == 0, "the workers did not all run a region");
  }

  void RunBody(uint32_t id, Arguments arguments, bool is_alone) {
    std::vector<Value> parameters = {Allocate(kInt32Type, {id}), Allocate(kInt32Type, {0})};
    for (uint64_t index = 0; index < arguments[8].bits; ++index) {
      parameters.push_back(
          machine_.Load(kInt64Type, {arguments[7].bits + index * kPointerBytes}).value());
    }
    const ThreadState outside = threads_[id];
    ++threads_[id].level;
    threads_[id].is_alone = is_alone;
    Call(id, arguments[5], std::move(parameters));
    threads_[id] = outside;
  }

  Value Allocate(TypeId type, const Value& contents) {
    Value address = machine_.Allocate(machine_.SizeOf(type));
    machine_.Store(type, address, contents);
    return address;
  }

  void Wait(Barrier& barrier) {
    const uint64_t generation = barrier.generation;
    ++barrier.arrived;
    ReleaseBarriers();
    changed_.wait(mutex_, [&] { return barrier.generation != generation || !error_.empty(); });
  }

  void ReleaseBarriers() {
    const auto release_at = [&](Barrier& barrier, uint32_t count) {
      if (barrier.arrived == 0 || barrier.arrived < count) return;
      barrier = {.generation = barrier.generation + 1};
      changed_.notify_all();
    };
    release_at(team_barrier_, live_);
    release_at(region_barrier_, region_size_);
    Require(live_ == 0 || team_barrier_.arrived + region_barrier_.arrived < live_, "deadlock");
  }

  // The first error ends every thread.
  void Require(bool condition, std::string_view error) {
    if (condition || !error_.empty()) return;
    error_ = error.empty() ? "a thread did not return" : error;
    changed_.notify_all();
  }

  const Module& module_;
  Machine machine_;
  const Value launch_environment_ = machine_.Allocate(1);
  const bool is_spmd_;
  const uint32_t workers_;
  std::vector<ThreadState> threads_;
  uint32_t live_;
  uint64_t steps_ = 0;
  std::string error_;

  // The latest region, which the deinit call replaces by null.
  Value work_;
  Value shared_variables_;
  uint32_t region_size_ = 0;
  uint32_t unfinished_workers_ = 0;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  Barrier team_barrier_;
  Barrier region_barrier_;
};

}  // namespace

absl::StatusOr<std::vector<uint32_t>> LaunchKernel(const Module& module, GlobalId kernel,
                                                   KernelMode mode, uint32_t workers,
                                                   const std::vector<uint64_t>& slots) {
  return Team(module, mode, workers).Launch(kernel, slots);
}

}  // namespace cfgkit::testing
