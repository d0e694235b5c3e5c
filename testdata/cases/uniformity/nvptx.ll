; The names of uniform values start with "u". --gpu overrides the triple.
; RUN: cfgtool analyze %s --show=uniformity
; RUN: cfgtool analyze %s --show=uniformity --gpu=amdgcn --function=kernel | grep -e target -e u_block

target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.laneid()

define void @kernel(ptr addrspace(3) %u_shared, ptr %u_generic) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %u_block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %u_load = load i32, ptr addrspace(3) %u_shared
  %atomic_load = load atomic i32, ptr addrspace(3) %u_shared monotonic, align 4
  %generic_load = load i32, ptr %u_generic
  ret void
}

define void @device_function(i32 %argument) {
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr @kernel, !"kernel", i32 1}

; OUTPUT:
;> @kernel
;>   uniformity: target nvptx
;>     branches: none
;>     cycles: none
;>     values
;>       %u_shared: uniform
;>       %u_generic: uniform
;>       %thread: divergent; it is a source of divergence (call @llvm.nvvm.read.ptx.sreg.tid.x)
;>       %u_block: uniform
;>       %lane: divergent; it is a source of divergence (call @llvm.nvvm.read.ptx.sreg.laneid)
;>       %u_load: uniform
;>       %atomic_load: divergent; it is a source of divergence (load)
;>       %generic_load: divergent; it is a source of divergence (load)
;> @device_function
;>   uniformity: target nvptx
;>     branches: none
;>     cycles: none
;>     values
;>       %argument: divergent; it is a source of divergence (argument)
;>   uniformity: target amdgcn
;>       %u_block: divergent; it is a source of divergence (call @llvm.nvvm.read.ptx.sreg.ctaid.x)
