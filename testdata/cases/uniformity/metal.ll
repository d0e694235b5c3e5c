; The names of uniform values start with "u". Metadata says what each argument is.
; RUN: cfgtool analyze %s --show=uniformity

target triple = "air64-apple-macosx13.0.0"

declare i32 @air.simd_sum.u.i32(i32)
declare i32 @air.simd_prefix_exclusive_sum.u.i32(i32)

define void @kernel(i32 addrspace(1)* %u_buffer, i32 %thread, i32 %u_group) {
  %u_load = load i32, i32 addrspace(1)* %u_buffer
  %u_sum = call i32 @air.simd_sum.u.i32(i32 %thread)
  %prefix = call i32 @air.simd_prefix_exclusive_sum.u.i32(i32 1)
  ret void
}

!air.kernel = !{!0}
!0 = !{void (i32 addrspace(1)*, i32, i32)* @kernel, !{}, !1}
!1 = !{!2, !3, !4}
!2 = !{i32 0, !"air.buffer"}
!3 = !{i32 1, !"air.thread_position_in_grid"}
!4 = !{i32 2, !"air.threadgroup_position_in_grid"}

; OUTPUT:
;> @kernel
;>   uniformity: target metal
;>     branches: none
;>     cycles: none
;>     values
;>       %u_buffer: uniform
;>       %thread: divergent; it is a source of divergence (argument)
;>       %u_group: uniform
;>       %u_load: uniform
;>       %u_sum: uniform
;>       %prefix: divergent; it is a source of divergence (call @air.simd_prefix_exclusive_sum.u.i32)
