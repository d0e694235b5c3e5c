// Runs kernels on host threads: those that `openmp-kernel` makes, and clang's, with and without a
// worker loop of their own.

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/assembly/printer.h"
#include "bitcode/load/load.h"
#include "cfg/analysis/calls.h"
#include "cfg/analysis/kernels.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "passes/openmp/kernel.h"
#include "passes/openmp/test_device.h"
#include "passes/pipeline.h"

namespace cfgkit::testing {
namespace {

using absl::StrCat;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr uint32_t kWorkerCounts[] = {1, 2, 33};

// Returns whether they changed the module.
bool Transform(Module& module, const std::string& passes) {
  const absl::StatusOr<std::vector<PassResult>> results =
      Pipeline::Parse(passes).value().Run(module, {.verify_each = true});
  EXPECT_EQ(results.status(), absl::OkStatus());
  return results.ok() && results->back().changed;
}

// `first`, then `rest` for each worker.
std::vector<uint32_t> Cells(uint32_t first, uint32_t rest, uint32_t workers) {
  std::vector<uint32_t> cells(workers + 1, rest);
  cells[0] = first;
  return cells;
}

std::vector<uint32_t> Launch(const Module& module, GlobalId kernel, KernelMode mode,
                             uint32_t workers) {
  const absl::StatusOr<std::vector<uint32_t>> cells = LaunchKernel(module, kernel, mode, workers);
  EXPECT_EQ(cells.status(), absl::OkStatus()) << workers << " workers";
  return cells.value_or(std::vector<uint32_t>());
}

// A region's body, and `@start_NAME(out, number of threads)`, which runs it.
std::string Region(const std::string& name, const std::string& code) {
  return absl::StrReplaceAll(R"(
    define internal void @NAME(ptr %tid, ptr %bound, ptr %out) {
      %id = call i32 @omp_get_thread_num()
      %base = getelementptr i32, ptr %out, i32 1
      %mine = getelementptr i32, ptr %base, i32 %id
      CODE
      ret void
    }
    define internal void @NAME_wrapper(i16 %level, i32 %id) {
      call void @__kmpc_get_shared_variables(ptr @variables)
      %variables = load ptr, ptr @variables
      %out = load ptr, ptr %variables
      call void @NAME(ptr null, ptr null, ptr %out)
      ret void
    }
    define internal void @start_NAME(ptr %out, i32 %threads) {
      %variables = call ptr @__kmpc_alloc_shared(i64 8)
      store ptr %out, ptr %variables
      call void @__kmpc_parallel_60(ptr null, i32 0, i32 1, i32 %threads, i32 -1, ptr @NAME,
                                    ptr @NAME_wrapper, ptr %variables, i64 1, i32 0)
      ret void
    })",
                             {{"NAME", name}, {"CODE", code}});
}

// A module whose only candidate for a kernel is `@f(ptr %out)`.
Module PlainFunction(const std::string& triple, const std::string& code) {
  return ParseAssembly(StrCat("target triple = \"", triple, R"("
    @variables = internal global ptr null
    @pointer = internal global ptr @start_add_ten
    declare i32 @omp_get_thread_num()
    declare i32 @__kmpc_get_hardware_thread_id_in_block()
    declare ptr @__kmpc_alloc_shared(i64)
    declare void @__kmpc_barrier(ptr, i32)
    declare void @__kmpc_get_shared_variables(ptr)
    declare void @__kmpc_parallel_60(ptr, i32, i32, i32, i32, ptr, ptr, ptr, i64, i32)
    define void @f(ptr %out) {)",
                              code, "}",
                              Region("add_ten", "atomicrmw add ptr %mine, i32 10 monotonic"),
                              Region("nest", "call void @start_add_ten(ptr %out, i32 -1)"),
                              // Needs a real barrier: each thread adds how many have been counted.
                              Region("count", R"(atomicrmw add ptr %out, i32 1 monotonic
                         call void @__kmpc_barrier(ptr null, i32 0)
                         %count = load i32, ptr %out
                         atomicrmw add ptr %mine, i32 %count monotonic)")))
      .value();
}

// Three rounds of a region, left by an early return; then one for all, and one for a single worker.
constexpr char kRounds[] = R"(
  entry:
    br label %loop
  loop:
    %round = phi i32 [ 1, %entry ], [ %next, %again ]
    call void @start_add_ten(ptr %out, i32 -1)
    %next = add i32 %round, 1
    switch i32 %round, label %again [ i32 3, label %finish  i32 4, label %never ]
  again:
    br label %loop
  never:
    ret void
  finish:
    call void @start_count(ptr %out, i32 -1)
    call void @start_add_ten(ptr %out, i32 1)
    ret void)";

std::vector<uint32_t> CellsAfterRounds(uint32_t workers) {
  std::vector<uint32_t> cells = Cells(workers, 30 + workers, workers);
  cells[1] += 10;
  return cells;
}

class ScaffoldingTest : public ::testing::TestWithParam<const char*> {
 protected:
  // Checks `expected(workers)` with the runtime's worker loop, and then with the kernel's own.
  template <typename Expected>
  Module CheckGeneric(const std::string& code, Expected expected) {
    Module module = PlainFunction(GetParam(), code);
    for (const char* pass : {"openmp-kernel<generic>", "openmp-state-machine"}) {
      EXPECT_TRUE(Transform(module, pass));
      EXPECT_FALSE(Transform(module, pass));
      EXPECT_THAT(FindKernels(module).value().at(0).problems, IsEmpty());
      for (uint32_t workers : kWorkerCounts) {
        EXPECT_EQ(Launch(module, module.FindGlobal("f"), KernelMode::kGeneric, workers),
                  expected(workers))
            << pass;
      }
    }
    return module;
  }

  static bool CallsIndirectly(const Module& module) {
    return CallGraph::Build(module).value().calls_indirectly(module.FindGlobal("f"));
  }
};

INSTANTIATE_TEST_SUITE_P(Gpus, ScaffoldingTest,
                         ::testing::Values("nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa"));

TEST_P(ScaffoldingTest, OnlyTheMasterRunsAGenericBody) {
  CheckGeneric("atomicrmw add ptr %out, i32 1 monotonic  ret void",
               [](uint32_t workers) { return Cells(1, 0, workers); });
}

TEST_P(ScaffoldingTest, WorkersRunEachKnownRegionWithoutAnIndirectCall) {
  const Module module = CheckGeneric(kRounds, CellsAfterRounds);
  EXPECT_FALSE(CallsIndirectly(module));
  EXPECT_THAT(FindKernels(module).value().at(0).exits, SizeIs(1));
}

TEST_P(ScaffoldingTest, ANestedRegionIsRunByItsOwnThread) {
  CheckGeneric("call void @start_nest(ptr %out, i32 -1)  ret void", [](uint32_t workers) {
    std::vector<uint32_t> cells = Cells(0, 0, workers);
    cells[1] = 10 * workers;
    return cells;
  });
}

TEST_P(ScaffoldingTest, AnUnknownRegionIsCalledThroughItsPointer) {
  const Module module =
      CheckGeneric(R"(
      %start = load ptr, ptr @pointer
      call void %start(ptr %out, i32 -1)
      call void @start_count(ptr %out, i32 -1)
      ret void)",
                   [](uint32_t workers) { return Cells(workers, 10 + workers, workers); });
  EXPECT_TRUE(CallsIndirectly(module));
}

TEST_P(ScaffoldingTest, EveryThreadRunsAnSpmdBodyAndLeavesByTheFooter) {
  Module module = PlainFunction(GetParam(), R"(
      call void @start_add_ten(ptr %out, i32 -1)
      %id = call i32 @__kmpc_get_hardware_thread_id_in_block()
      %odd = trunc i32 %id to i1
      br i1 %odd, label %early, label %late
    early:
      ret void
    late:
      atomicrmw add ptr %out, i32 1 monotonic
      ret void)");
  const GlobalId kernel = module.FindGlobal("f");
  ASSERT_EQ(MakeOpenMpKernel(module, kernel, KernelMode::kSpmd), absl::OkStatus());
  EXPECT_FALSE(Transform(module, "openmp-state-machine"));
  for (uint32_t workers : kWorkerCounts) {
    EXPECT_EQ(Launch(module, kernel, KernelMode::kSpmd, workers),
              Cells((workers + 1) / 2, 10, workers));
  }
}

TEST_P(ScaffoldingTest, NarrowArgumentsComeFromTheLowBytesOfTheirSlots) {
  Module module = ParseAssembly(StrCat("target triple = \"", GetParam(), R"("
    define void @f(i1 zeroext %flag, i8 signext %byte, float %real, { i8, i16 } %pair, ptr %out) {
      %signed = sext i8 %byte to i32
      %bits = bitcast float %real to i32
      %second = extractvalue { i8, i16 } %pair, 1
      %wide = zext i16 %second to i32
      %sum = add i32 %signed, %wide
      %chosen = select i1 %flag, i32 0, i32 %sum
      store i32 %chosen, ptr %out
      %next = getelementptr i32, ptr %out, i32 1
      store i32 %bits, ptr %next
      ret void
    })"))
                      .value();
  ASSERT_TRUE(Transform(module, "openmp-kernel"));
  const auto cells = LaunchKernel(module, module.FindGlobal("f"), KernelMode::kGeneric, 1,
                                  {0xAA00, 0x77FF, 0x55555555'3F800000, 0x66666666'0064'0001});
  ASSERT_EQ(cells.status(), absl::OkStatus());
  EXPECT_THAT(*cells, ElementsAre(99, 0x3F800000));
}

TEST(MakeOpenMpKernelTest, Llvm23HasTheLaunchEnvironmentLast) {
  Module module = ParseAssembly(R"(
    target triple = "amdgpu9.0a-amd-amdhsa"
    define void @f(i32 %n, ptr %out) {
      store i32 %n, ptr %out
      ret void
    })",
                                {.dialect = Llvm(23)})
                      .value();
  ASSERT_TRUE(Transform(module, "openmp-kernel,openmp-state-machine"));
  const std::string text = PrintModule(module).value();
  EXPECT_THAT(text, HasSubstr("amdgpu_kernel void @f(i64 %n.slot, ptr %out, ptr %dyn_ptr)"));
  EXPECT_THAT(text, HasSubstr("{ { i8, i8, i8, i32, i32, i32, i32, i32 }, ptr, ptr }"));
  const auto cells = LaunchKernel(module, module.FindGlobal("f"), KernelMode::kGeneric, 1, {9});
  ASSERT_EQ(cells.status(), absl::OkStatus());
  EXPECT_THAT(*cells, ElementsAre(9, 0));
}

TEST(MakeOpenMpKernelTest, ARefusalChangesNothing) {
  Module module = PlainFunction("nvptx64", kRounds);
  const std::string before = PrintModule(module).value();
  for (const char* name : {"start_count", "omp_get_thread_num", "pointer"}) {
    EXPECT_TRUE(absl::IsFailedPrecondition(
        MakeOpenMpKernel(module, module.FindGlobal(name), KernelMode::kGeneric)));
  }
  EXPECT_EQ(PrintModule(module).value(), before);
}

TEST(MakeOpenMpKernelTest, AMalformedDataLayoutIsAnObstacleLikeTheOthers) {
  Module module = PlainFunction("nvptx64", "ret void");
  module.header().data_layout = "e-i64:x";
  const absl::Status status =
      MakeOpenMpKernel(module, module.FindGlobal("f"), KernelMode::kGeneric);
  EXPECT_EQ(status.code(), absl::StatusCode::kFailedPrecondition);
  EXPECT_THAT(std::string(status.message()),
              AllOf(HasSubstr("@f cannot become a kernel"), HasSubstr("layout")));
}

// The device must notice what the passes could get wrong.
TEST(TestDeviceTest, NoticesABrokenKernel) {
  Module module = PlainFunction("nvptx64", kRounds);
  Transform(module, "openmp-kernel,openmp-state-machine");
  const std::string text = PrintModule(module).value();
  const auto error_after = [&](const char* from, const char* to) {
    const Module broken = ParseAssembly(absl::StrReplaceAll(text, {{from, to}})).value();
    return LaunchKernel(broken, broken.FindGlobal("f"), KernelMode::kGeneric, 2)
        .status()
        .ToString();
  };
  EXPECT_THAT(error_after("call void @__kmpc_target_deinit()", ""),
              HasSubstr("without the deinit"));
  EXPECT_THAT(error_after("call void @__kmpc_kernel_end_parallel()", ""),
              HasSubstr("did not all run"));
  EXPECT_THAT(error_after("br i1 %worker.is_worker", "br i1 true"), HasSubstr("master's warp"));
  // Only the first worker comes to the region's barrier.
  EXPECT_THAT(error_after("call void @__kmpc_barrier(ptr null, i32 0)", R"(
      %odd = trunc i32 %id to i1
      br i1 %odd, label %leave, label %wait
    leave:
      ret void
    wait:
      call void @__kmpc_barrier(ptr null, i32 0))"),
              HasSubstr("deadlock"));
}

// Each file has a generic kernel with two regions, and an SPMD one: see kernels.c.
class ClangKernelTest : public ::testing::TestWithParam<std::string> {};

std::vector<std::string> ClangFiles() {
  std::vector<std::string> names = {"debug_22"};
  for (int version = 13; version <= 23; ++version) {
    for (const char* gpu : {"nvptx", "amdgcn"}) names.push_back(StrCat(gpu, "_", version));
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Versions, ClangKernelTest, ::testing::ValuesIn(ClangFiles()),
                         [](const auto& each) { return each.param; });

TEST_P(ClangKernelTest, IsRecognisedAndRunsWithItsOwnWorkerLoop) {
  Module module = LoadModuleFile("testdata/openmp/" + GetParam() + ".bc").value();
  const std::vector<Kernel> kernels = FindKernels(module).value();
  ASSERT_THAT(kernels, SizeIs(2));
  for (const Kernel& kernel : kernels) {
    const bool is_generic = &kernel == &kernels.front();
    EXPECT_EQ(kernel.mode, is_generic ? KernelMode::kGeneric : KernelMode::kSpmd);
    EXPECT_EQ(kernel.worker_loop, is_generic ? WorkerLoop::kInRuntime : WorkerLoop::kNone);
    EXPECT_THAT(kernel.regions, SizeIs(is_generic ? 2 : 1));
    EXPECT_FALSE(kernel.has_unknown_regions);
    EXPECT_EQ(kernel.header, kEntryBlock);
    EXPECT_THAT(kernel.footers, ElementsAre(kernel.user_code));
    EXPECT_THAT(kernel.problems, IsEmpty());
  }

  ASSERT_TRUE(Transform(module, "openmp-state-machine"));
  EXPECT_EQ(FindKernels(module).value().at(0).worker_loop, WorkerLoop::kInKernel);
  for (uint32_t workers : kWorkerCounts) {
    EXPECT_EQ(Launch(module, kernels[0].function, KernelMode::kGeneric, workers),
              Cells(5, 15, workers));
    EXPECT_EQ(Launch(module, kernels[1].function, KernelMode::kSpmd, workers),
              Cells(0, 7, workers));
  }
}

TEST(OptimisedKernelTest, KeepsWhatLlvmMadeOfIt) {
  for (const auto& [name, mode] :
       {std::pair("optimised_22", KernelMode::kSpmd), {"own_loop_14", KernelMode::kGeneric}}) {
    Module module = LoadModuleFile(StrCat("testdata/openmp/", name, ".bc")).value();
    const Kernel kernel = FindKernels(module).value().at(0);
    EXPECT_EQ(kernel.mode, mode) << name;
    EXPECT_THAT(kernel.regions, SizeIs(2)) << name;
    EXPECT_THAT(kernel.problems, IsEmpty()) << name;
    EXPECT_FALSE(Transform(module, "openmp-state-machine")) << name;
    EXPECT_EQ(Launch(module, kernel.function, mode, 33), Cells(5, 15, 33)) << name;
  }
}

}  // namespace
}  // namespace cfgkit::testing
