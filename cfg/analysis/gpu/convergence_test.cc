#include "cfg/analysis/convergence.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "bitcode/assembly/parser.h"
#include "cfg/analysis/gpu/call_survey.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

constexpr char kDeclarations[] = R"(
  declare void @plain()
  declare void @marked() convergent
  declare void @quiet() nosync
  declare void @_Z7barrierj(i32)
  declare float @__nv_sinf(float) speculatable
  declare i32 @__kmpc_shuffle_int32(i32, i16, i16) nosync
  declare void @__kmpc_newer_than_us()
  declare i32 @__kmpc_global_thread_num(ptr)
  declare void @llvm.amdgcn.newer.than.us()
  declare void @llvm.amdgcn.s.nop(i16) nosync
  declare void @llvm.newer.than.us()
  declare void @llvm.trap()
  define void @inner() { call void @_Z7barrierj(i32 1) ret void }
  define void @outer() nosync { call void @inner() ret void }
  define void @harmless() { call void @harmless() call void @quiet() ret void }
  declare void @unique() noduplicate
  declare void @llvm.amdgcn.s.barrier()
  declare i32 @llvm.amdgcn.workitem.id.x()
  declare i32 @llvm.nvvm.shfl.sync.idx.i32(i32, i32, i32, i32)
  declare float @air.simd_sum.f32(float)
  declare void @__kmpc_barrier(ptr, i32)
  declare float @dx.op.unary.f32(i32, float)
  declare token @llvm.experimental.convergence.anchor()
  declare token @llvm.call.preallocated.setup(i32)
)";

struct Case {
  const char* triple;
  const char* inst;
  bool convergent;
  bool may_clone = !convergent;
};

constexpr Case kCases[] = {
    {"amdgcn", "add i32 1, 2", false},
    {"amdgcn", "call void @plain()", false},
    {"amdgcn", "call void @plain() convergent", true},
    {"x86_64", "call void @marked()", true},
    {"amdgcn", "call void @llvm.amdgcn.s.barrier()", true},
    {"amdgcn", "call i32 @llvm.amdgcn.workitem.id.x()", false},
    {"nvptx64", "call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 0, i32 0, i32 31)", true},
    {"nvptx64", "call void @__kmpc_barrier(ptr null, i32 0)", true},
    {"air64", "call float @air.simd_sum.f32(float 0.0)", true},
    {"nvptx64", R"(call void asm sideeffect "bar.sync 0;", ""())", true},
    {"nvptx64", R"(call i32 asm "mov.u32 $0, 0;", "=r"())", true},
    {"nvptx64", R"(call i32 asm "mov.u32 $0, 0;", "=r"() nosync)", false},
    {"amdgpu9.0a-amd-amdhsa", "call void @_Z7barrierj(i32 1)", true},
    {"x86_64", "call void @_Z7barrierj(i32 1)", false},
    {"spir64", "call void @plain()", true},
    {"spir64", "call void @quiet()", false},
    {"nvptx64", "call float @__nv_sinf(float 0.0)", false},
    {"nvptx64", "call i32 @__kmpc_shuffle_int32(i32 0, i16 0, i16 0)", true},
    {"nvptx64", "call void @__kmpc_newer_than_us()", true},
    {"x86_64", "call void @__kmpc_newer_than_us()", false},
    {"nvptx64", "call i32 @__kmpc_global_thread_num(ptr null)", false},
    {"", "call void @llvm.amdgcn.newer.than.us()", true},
    {"amdgcn", "call void @llvm.amdgcn.s.nop(i16 0)", false},
    {"amdgcn", "call void @llvm.newer.than.us()", true},
    {"amdgcn", "call void @llvm.trap()", false},
    {"amdgcn", "call void null()", true},
    {"amdgcn", "call void @outer()", true},
    {"amdgcn", "call void @harmless()", false},
    {"dxil-ms-dx", "call float @dx.op.unary.f32(i32 240, float 0.0)", true},  // No row
    {"dxil-ms-dx", "call float @dx.op.unary.f32(i32 93, float 0.0)", false},  // ThreadId
    {"x86_64", R"(call void asm sideeffect "nop", ""())", false},
    {"dxil-ms-dx", "call float @dx.op.unary.f32(i32 13, float 0.0)", false},   // Sin
    {"dxil-ms-dx", "call float @dx.op.unary.f32(i32 83, float 0.0)", true},    // DerivCoarseX
    {"dxil-ms-dx", "call float @dx.op.unary.f32(i32 9999, float 0.0)", true},  // Unknown
    {"dxil-ms-dx", "call void @plain()", true},
    {"spirv", "call token @llvm.experimental.convergence.anchor()", true},
    {"x86_64", "call void @unique()", false, false},
    {"x86_64", "call token @llvm.call.preallocated.setup(i32 0)", false, false},
    {"x86_64", "alloca i32", false, false},
};

TEST(ConvergenceTest, KnowsWhatMustNotBeClonedOrMoved) {
  for (const Case& each : kCases) {
    const std::string text = absl::StrCat("target triple = \"", each.triple, "\"", kDeclarations,
                                          "define void @f() {\n", each.inst, "\nret void }");
    Module module = ParseAssembly(text).value();
    ASSERT_EQ(SurveyGpuCalls(module), absl::OkStatus());
    const IrView ir(module, *module.body(module.FindGlobal("f")));
    EXPECT_EQ(HasConvergentCall(ir, kEntryBlock), each.convergent)
        << each.triple << " " << each.inst;
    EXPECT_EQ(MayClone(ir, kEntryBlock), each.may_clone) << each.triple << " " << each.inst;
  }
}

TEST(ConvergenceTest, TrustsNeitherAnOldDeclarationNorABodyThatItHasNotSeen) {
  const auto is_convergent = [](const char* callee, LlvmVersion version) {
    const std::string text = absl::StrCat(
        "target triple = \"nvptx64\" declare void @plain() define void @empty() { ret void }",
        "define void @f() { call void ", callee, "() ret void }");
    const Module module = ParseAssembly(text, {.dialect = version}).value();
    return HasConvergentCall(IrView(module, *module.body(module.FindGlobal("f"))), kEntryBlock);
  };
  EXPECT_TRUE(is_convergent("@plain", Llvm(3, 6)));
  EXPECT_FALSE(is_convergent("@plain", Llvm(14)));
  EXPECT_TRUE(is_convergent("@empty", Llvm(14)));
}

}  // namespace
}  // namespace cfgkit
