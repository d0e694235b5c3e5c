#include "cfg/analysis/convergence.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "bitcode/assembly/parser.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

constexpr char kDeclarations[] = R"(
  declare void @plain()
  declare void @marked() convergent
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
    {"nvptx64", R"(call i32 asm "mov.u32 $0, 0;", "=r"())", false},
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
    const Module module = ParseAssembly(text).value();
    const IrView ir(module, *module.body(module.FindGlobal("f")));
    EXPECT_EQ(HasConvergentCall(ir, kEntryBlock), each.convergent)
        << each.triple << " " << each.inst;
    EXPECT_EQ(MayClone(ir, kEntryBlock), each.may_clone) << each.triple << " " << each.inst;
  }
}

}  // namespace
}  // namespace cfgkit
