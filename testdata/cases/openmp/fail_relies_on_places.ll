; Each function says by other means where a parameter is, or cannot take the runtime's calls.
; RUN: cfgtool opt %s --passes=openmp-kernel --function=annotated -o /dev/null
; RUN: cfgtool opt %s --passes=openmp-kernel --function=reads_segment -o /dev/null
; RUN: cfgtool opt %s --passes=openmp-kernel --function=sized -o /dev/null
; RUN: cfgtool opt %s --passes=openmp-kernel --function=bare -o /dev/null
; RUN: cfgtool opt %s --passes=openmp-kernel --function=on_stack -o /dev/null
; RUN: cfgtool opt %s --passes=openmp-kernel --function=tokens -o /dev/null
target datalayout = "e-p5:32:32-A5-G1"
target triple = "amdgcn-amd-amdhsa"
declare i32 @__kmpc_target_init(ptr, ptr) convergent

define void @annotated(i64 %a) {
  ret void
}

define amdgpu_kernel void @reads_segment(i64 %a) {
  %segment = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
  ret void
}

define void @sized(i64 %a) allocsize(0) {
  ret void
}

define void @bare() naked {
  unreachable
}

define void @on_stack(ptr addrspace(5) byref(i32) %a) {
  ret void
}

define void @tokens() convergent {
  %whole = call token @llvm.experimental.convergence.entry()
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr @annotated, !"grid_constant", !{i32 1}}

; OUTPUT:
;> cfgtool: error: fail_relies_on_places.ll: openmp-kernel: @annotated cannot become a kernel: it relies on where its parameters are
;> exit status 1
;> cfgtool: error: fail_relies_on_places.ll: openmp-kernel: @reads_segment cannot become a kernel: it relies on where its parameters are
;> exit status 1
;> cfgtool: error: fail_relies_on_places.ll: openmp-kernel: @sized cannot become a kernel: it relies on where its parameters are
;> exit status 1
;> cfgtool: error: fail_relies_on_places.ll: openmp-kernel: @bare cannot become a kernel: it relies on where its parameters are
;> exit status 1
;> cfgtool: error: fail_relies_on_places.ll: openmp-kernel: @on_stack cannot become a kernel: parameter 1 is byref in memory that cannot hold a kernel's arguments
;> exit status 1
;> cfgtool: error: fail_relies_on_places.ll: openmp-kernel: @tokens cannot become a kernel: it has convergence tokens, and the runtime is declared convergent
;> exit status 1
