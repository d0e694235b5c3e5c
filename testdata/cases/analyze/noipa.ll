; The body of a `noipa` function does not show that it starts no parallel region.
; RUN: cfgtool analyze %s --show=kernels | grep 'kernel:'
; RUN: sed 's/) noipa/)/' %s | cfgtool analyze - --show=kernels | grep 'kernel:'
declare i32 @__kmpc_target_init(ptr, i8, i1)
declare void @__kmpc_target_deinit(ptr, i8)

define void @helper() noipa {
  ret void
}

define void @kernel() {
header:
  %thread = call i32 @__kmpc_target_init(ptr null, i8 1, i1 true)
  %is_worker = icmp ne i32 %thread, -1
  br i1 %is_worker, label %exit, label %user
user:
  call void @helper()
  call void @__kmpc_target_deinit(ptr null, i8 1)
  br label %exit
exit:
  ret void
}

; OUTPUT:
;>   kernel: mode generic; worker loop runtime; has unknown regions
;>   kernel: mode generic; worker loop runtime
