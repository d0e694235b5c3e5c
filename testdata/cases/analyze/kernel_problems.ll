; Each thing that can be wrong with an OpenMP kernel.
; RUN: cfgtool analyze %s --show=kernels
; RUN: cfgtool analyze %s --show=kernels --json --function=misses_deinit
; RUN: cfgtool analyze %s --show=kernels --function=body

@two_modes_exec_mode = weak constant i8 2

declare i32 @__kmpc_target_init(ptr, i8, i1)
declare void @__kmpc_target_deinit(ptr, i8)
declare void @__kmpc_parallel_51(ptr, i32, i32, i32, i32, ptr, ptr, ptr, i64)
declare void @elsewhere()

define void @body(ptr %thread, ptr %bound) {
  ret void
}

define void @wrapper(i16 %level, i32 %thread) {
  ret void
}

define void @misses_deinit(i1 %hurry) {
header:
  %thread = call i32 @__kmpc_target_init(ptr null, i8 1, i1 true)
  %is_worker = icmp ne i32 %thread, -1
  br i1 %is_worker, label %exit, label %user
user:
  call void @elsewhere()
  br i1 %hurry, label %exit, label %footer
footer:
  call void @__kmpc_target_deinit(ptr null, i8 1)
  br label %exit
exit:
  ret void
}

define void @two_modes() {
header:
  %thread = call i32 @__kmpc_target_init(ptr null, i8 1, i1 false)
  %is_master = icmp eq i32 %thread, -1
  br i1 %is_master, label %user, label %exit
user:
  call void @__kmpc_parallel_51(ptr null, i32 0, i32 1, i32 -1, i32 -1, ptr @body, ptr @wrapper, ptr null, i64 0)
  call void @__kmpc_target_deinit(ptr null, i8 1)
  br label %exit
exit:
  ret void
}

define void @untested(i8 %mode) {
header:
  %thread = call i32 @__kmpc_target_init(ptr null, i8 %mode, i1 true)
  call void @__kmpc_target_deinit(ptr null, i8 %mode)
  ret void
}

; OUTPUT:
;> @misses_deinit
;>   kernel: mode generic; worker loop runtime; has unknown regions
;>     blocks: header %header; user code %user; footers %footer; exits %exit
;>     regions: none
;>     problems
;>       a path leaves the user code without the deinit call: block %exit
;> @two_modes
;>   kernel: mode generic; worker loop none
;>     blocks: header %header; user code %user; footers %user; exits %exit
;>     regions
;>       @body: wrapper @wrapper
;>     problems
;>       the runtime calls and the globals disagree about the mode
;>       it starts parallel regions, but its workers wait in no loop
;> @untested
;>   kernel: mode unknown; worker loop runtime
;>     blocks: header %header; footers %header; exits %header
;>     regions: none
;>     problems
;>       nothing states the mode
;>       no branch tests the result of the init call: block %header
;> {"functions":[{"name":"misses_deinit","module":"kernel_problems.ll","linkage":"external","file":null,"line":null,"kernel":{"mode":"generic","worker_loop":"runtime","environment":null,"has_unknown_regions":true,"blocks":{"header":"header","user_code":"user","footers":["footer"],"exits":["exit"]},"regions":[],"problems":[{"problem":"a path leaves the user code without the deinit call","block":"exit"}]}}]}
;> cfgtool: warning: no OpenMP kernel was found
