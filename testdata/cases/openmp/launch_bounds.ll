; The environment has the least and most threads and teams that the code was compiled for.
; RUN: cfgtool opt %s --passes='openmp-kernel<spmd>' -S | sed -En 's/^@(.*)_kernel_environment.*i8 2, ([^}]*) }.*/\1: \2/p'

target triple = "nvptx64-nvidia-cuda"

define void @unbounded() {
  ret void
}
define void @range() "amdgpu-flat-work-group-size"="64,256" "amdgpu-max-num-workgroups"="7,1,1" {
  ret void
}
define void @product() "nvvm.maxntid"="8,4,2" {
  ret void
}
define void @tightest() "nvvm.maxntid"="512" "omp_target_thread_limit"="96" {
  ret void
}
define void @exact() "nvvm.reqntid"="128,1" {
  ret void
}
define void @opencl() !reqd_work_group_size !0 {
  ret void
}
define void @annotated() {
  ret void
}

!nvvm.annotations = !{!1, !2}
!0 = !{i32 32, i32 1, i32 1}
!1 = !{ptr @annotated, !"maxntidx", i32 16, !"minctasm", i32 2}
!2 = !{ptr @annotated, !"maxntidz", i32 3}

; OUTPUT:
;> unbounded: i32 1, i32 -1, i32 -1, i32 -1, i32 0, i32 0
;> range: i32 64, i32 256, i32 -1, i32 7, i32 0, i32 0
;> product: i32 1, i32 64, i32 -1, i32 -1, i32 0, i32 0
;> tightest: i32 1, i32 96, i32 -1, i32 -1, i32 0, i32 0
;> exact: i32 128, i32 128, i32 -1, i32 -1, i32 0, i32 0
;> opencl: i32 32, i32 32, i32 -1, i32 -1, i32 0, i32 0
;> annotated: i32 1, i32 48, i32 -1, i32 -1, i32 0, i32 0
