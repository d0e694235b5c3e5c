; Once the runtime is linked in, the start of a region may be inlined, and so may the init call.
; RUN: cfgtool analyze %s --show=kernels
; RUN: cfgtool opt %s --passes=openmp-state-machine --remarks -o /dev/null
; RUN: cfgtool opt %s --passes=openmp-kernel --remarks -o /dev/null

target triple = "nvptx64-nvidia-cuda"

%Environment = type { { i8, i8, i8 }, ptr, ptr }

@_ZN4ompx5state9TeamStateE = addrspace(3) global ptr undef
@called_kernel_environment = weak_odr constant %Environment { { i8, i8, i8 } { i8 1, i8 0, i8 1 }, ptr null, ptr null }
@generic_kernel_environment = weak_odr constant %Environment { { i8, i8, i8 } { i8 1, i8 0, i8 1 }, ptr null, ptr null }
@spmd_exec_mode = weak constant i8 2

declare i32 @__kmpc_target_init(ptr, ptr)
declare void @__kmpc_target_deinit()
declare void @wrapper(i16, i32)

define ptx_kernel void @called(ptr %launch) {
header:
  %thread = call i32 @__kmpc_target_init(ptr @called_kernel_environment, ptr %launch)
  %is_master = icmp eq i32 %thread, -1
  br i1 %is_master, label %user, label %exit
user:
  store ptr @wrapper, ptr addrspace(3) @_ZN4ompx5state9TeamStateE
  call void @__kmpc_target_deinit()
  br label %exit
exit:
  ret void
}

define ptx_kernel void @generic(ptr %launch) {
entry:
  ret void
}

define ptx_kernel void @spmd() {
entry:
  ret void
}

; OUTPUT:
;> @called
;>   kernel: mode generic; worker loop runtime; environment @called_kernel_environment; has unknown regions
;>     blocks: header %header; user code %user; footers %user; exits %exit
;>     regions: none
;>     problems: none
;> @generic
;>   kernel: mode generic; worker loop runtime; environment @generic_kernel_environment; has unknown regions
;>     blocks: header %entry; exits %entry
;>     regions: none
;>     problems
;>       it has no init call, as when the runtime has been linked in and inlined
;> @spmd
;>   kernel: mode spmd; worker loop none; has unknown regions
;>     blocks: header %entry; exits %entry
;>     regions: none
;>     problems
;>       it has no init call, as when the runtime has been linked in and inlined
;> remark: openmp-state-machine: @called: applied: added a worker loop, with an indirect call since some regions are unknown
;> cfgtool: warning: openmp-state-machine: @generic: no worker loop added: it has no init call, as when the runtime has been linked in and inlined
;> remark: openmp-state-machine: @spmd: missed: no worker loop added: an SPMD kernel has no workers
;> remark: openmp-kernel: @called: missed: not made a kernel: it is one already
;> remark: openmp-kernel: @generic: missed: not made a kernel: it is one already
;> remark: openmp-kernel: @spmd: missed: not made a kernel: it is one already
