; A worker loop is not added where it could not work, and a warning says why.
; RUN: cfgtool opt %s --passes=openmp-state-machine -o /dev/null

@two_modes_exec_mode = weak constant i8 2

define internal i32 @__kmpc_target_init(ptr %ident, i8 %mode, i1 %runtime_loop) {
  ret i32 -1
}
declare void @__kmpc_target_deinit(ptr, i8)

define void @pruned_runtime() {
  %thread = call i32 @__kmpc_target_init(ptr null, i8 1, i1 true)
  %is_master = icmp eq i32 %thread, -1
  br i1 %is_master, label %user, label %exit
user:
  call void @__kmpc_target_deinit(ptr null, i8 1)
  br label %exit
exit:
  ret void
}

define void @two_modes() {
  %thread = call i32 @__kmpc_target_init(ptr null, i8 1, i1 true)
  %is_master = icmp eq i32 %thread, -1
  br i1 %is_master, label %user, label %exit
user:
  call void @__kmpc_target_deinit(ptr null, i8 1)
  br label %exit
exit:
  ret void
}

; OUTPUT:
;> cfgtool: warning: openmp-state-machine: @pruned_runtime: no worker loop added: the runtime is linked in, without the functions that a worker loop calls
;> cfgtool: warning: openmp-state-machine: @two_modes: no worker loop added: the runtime calls and the globals disagree about the mode
