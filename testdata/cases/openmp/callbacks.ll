; A function that the runtime is given may start regions, so one that is not a constant hides them.
; RUN: for f in constant chosen unlisted; do sed "s/call void @constant/call void @$f/" %s | cfgtool analyze - --show=kernels; done
; A function of the user's is not the runtime's, however it is named.
; RUN: sed -e "s/call void @constant/call void @unlisted/" -e s/__kmpc_newer_than_us/omp_get_mine/ %s | cfgtool analyze - --show=kernels | grep kernel:

declare i32 @__kmpc_target_init(ptr, i8, i1)
declare void @__kmpc_target_deinit(ptr, i8)
declare void @__kmpc_parallel_51(ptr, i32, i32, i32, i32, ptr, ptr, ptr, i64)
declare ptr @__kmpc_omp_task_alloc(ptr, i32, i32, i64, i64, ptr)
declare i32 @__kmpc_omp_task(ptr, i32, ptr)
declare void @__kmpc_newer_than_us(ptr)
declare void @body(ptr, ptr)
declare void @wrapper(i16, i32)

@entry = global ptr @task

define void @task() {
  call void @__kmpc_parallel_51(ptr null, i32 0, i32 1, i32 -1, i32 -1, ptr @body, ptr @wrapper, ptr null, i64 0)
  ret void
}

define void @constant() {
  %task = call ptr @__kmpc_omp_task_alloc(ptr null, i32 0, i32 1, i64 40, i64 0, ptr @task)
  call i32 @__kmpc_omp_task(ptr null, i32 0, ptr %task)
  ret void
}

define void @chosen() {
  %entry = load ptr, ptr @entry
  call ptr @__kmpc_omp_task_alloc(ptr null, i32 0, i32 1, i64 40, i64 0, ptr %entry)
  ret void
}

define void @unlisted() {
  %entry = load ptr, ptr @entry
  call void @__kmpc_newer_than_us(ptr %entry)
  ret void
}

define void @kernel() {
header:
  %thread = call i32 @__kmpc_target_init(ptr null, i8 1, i1 true)
  %is_master = icmp eq i32 %thread, -1
  br i1 %is_master, label %user, label %exit
user:
  call void @constant()
  call void @__kmpc_target_deinit(ptr null, i8 1)
  br label %exit
exit:
  ret void
}

; OUTPUT:
;> @kernel
;>   kernel: mode generic; worker loop runtime
;>     blocks: header %header; user code %user; footers %user; exits %exit
;>     regions
;>       @body: wrapper @wrapper
;>     problems: none
;> @kernel
;>   kernel: mode generic; worker loop runtime; has unknown regions
;>     blocks: header %header; user code %user; footers %user; exits %exit
;>     regions: none
;>     problems: none
;> @kernel
;>   kernel: mode generic; worker loop runtime; has unknown regions
;>     blocks: header %header; user code %user; footers %user; exits %exit
;>     regions: none
;>     problems: none
;>   kernel: mode generic; worker loop runtime; has unknown regions
