; A kernel gets the annotations, data layout and intrinsics of an older release.
; RUN: cfgtool opt %s --dialect=7 -S
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @kernel(ptr %sum, i1 %vote) "nvvm.maxntid"="128,2" {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %any = call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1 %vote)
  %power = call float @llvm.nvvm.ex2.approx.f32(float 1.0)
  %old = atomicrmw fadd ptr %sum, float %power monotonic
  %seen = load atomic float, ptr %sum acquire, align 4
  %size = call float @llvm.fabs.f32(float %seen)
  fence syncscope("block") release
  ret void
}

; OUTPUT:
;> target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
;> target triple = "nvptx64-nvidia-cuda"
;>
;> define ptx_kernel void @kernel(float* %sum, i1 %vote) #0 {
;>   %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
;>   call void @llvm.nvvm.barrier0()
;>   %1 = zext i1 %vote to i32
;>   %2 = call i32 @llvm.nvvm.barrier0.or(i32 %1)
;>   %any = icmp ne i32 %2, 0
;>   %power = call float @llvm.nvvm.ex2.approx.f(float 1.000000e+00)
;>   %old = call float @llvm.nvvm.atomic.load.add.f32.p0f32(float* %sum, float %power)
;>   %seen = load volatile float, float* %sum, align 4
;>   call void @llvm.nvvm.membar.sys()
;>   %3 = bitcast float %seen to i32
;>   %4 = and i32 %3, 2147483647
;>   %size = bitcast i32 %4 to float
;>   call void @llvm.nvvm.membar.cta()
;>   ret void
;> }
;>
;> declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
;>
;> declare float @llvm.nvvm.atomic.load.add.f32.p0f32(float*, float)
;>
;> declare void @llvm.nvvm.membar.sys()
;>
;> declare void @llvm.nvvm.membar.cta()
;>
;> declare void @llvm.nvvm.barrier0()
;>
;> declare i32 @llvm.nvvm.barrier0.or(i32)
;>
;> declare float @llvm.nvvm.ex2.approx.f(float)
;>
;> attributes #0 = { "nvvm.maxntid"="128,2" }
;>
;> !nvvm.annotations = !{!0, !1, !2}
;> !nvvmir.version = !{!3}
;>
;> !0 = !{void (float*, i1)* @kernel, !"kernel", i32 1}
;> !1 = !{void (float*, i1)* @kernel, !"maxntidx", i32 128}
;> !2 = !{void (float*, i1)* @kernel, !"maxntidy", i32 2}
;> !3 = !{i32 2, i32 0, i32 3, i32 1}
