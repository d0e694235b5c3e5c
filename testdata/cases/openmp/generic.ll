; A plain function becomes a generic kernel, and then gets a worker loop that knows both its regions.
; RUN: cfgtool opt %s --passes=openmp-kernel,openmp-state-machine --remarks -o /dev/null
; RUN: cfgtool opt %s --passes=openmp-kernel,openmp-state-machine -S

target triple = "nvptx64-nvidia-cuda"

declare void @__kmpc_parallel_60(ptr, i32, i32, i32, i32, ptr, ptr, ptr, i64, i32)
declare void @body(ptr, ptr)
declare void @first(i16, i32)
declare void @second(i16, i32)

define void @f(i1 zeroext %once) {
entry:
  call void @__kmpc_parallel_60(ptr null, i32 0, i32 1, i32 -1, i32 -1, ptr @body, ptr @first, ptr null, i64 0, i32 0)
  %variables = alloca ptr
  br i1 %once, label %early, label %late
early:
  ret void
late:
  call void @__kmpc_parallel_60(ptr null, i32 0, i32 1, i32 -1, i32 -1, ptr @body, ptr @second, ptr %variables, i64 0, i32 0)
  ret void
}

; OUTPUT:
;> remark: openmp-kernel: @f: applied: made a kernel in generic mode
;> remark: openmp-state-machine: @f: applied: added a worker loop that calls every region directly
;> target triple = "nvptx64-nvidia-cuda"
;>
;> @0 = private constant [17 x i8] c";unknown;f;0;0;;\00"
;> @1 = private constant { i32, i32, i32, i32, ptr } { i32 0, i32 2, i32 0, i32 16, ptr @0 }
;> @f_dynamic_environment = weak_odr protected global { i16 } { i16 0 }
;> @f_kernel_environment = weak_odr protected constant { { i8, i8, i8, i32, i32, i32, i32, i32, i32 }, ptr, ptr } { { i8, i8, i8, i32, i32, i32, i32, i32, i32 } { i8 0, i8 1, i8 1, i32 1, i32 -1, i32 -1, i32 -1, i32 0, i32 0 }, ptr @1, ptr @f_dynamic_environment }
;>
;> declare void @__kmpc_parallel_60(ptr, i32, i32, i32, i32, ptr, ptr, ptr, i64, i32)
;>
;> declare void @body(ptr, ptr)
;>
;> declare void @first(i16, i32)
;>
;> declare void @second(i16, i32)
;>
;> ; Function Attrs: convergent
;> define protected ptx_kernel void @f(ptr %dyn_ptr, i64 %once.slot) #0 {
;> entry:
;>   %worker.work.addr = alloca ptr, align 8
;>   %variables = alloca ptr
;>   %thread = call i32 @__kmpc_target_init(ptr @f_kernel_environment, ptr %dyn_ptr)
;>   %exec_user_code = icmp eq i32 %thread, -1
;>   br i1 %exec_user_code, label %user_code.entry, label %worker.entry
;>
;> worker.entry:                                     ; preds = %entry
;>   %0 = call i32 @__kmpc_get_hardware_num_threads_in_block()
;>   %1 = call i32 @__kmpc_get_warp_size()
;>   %2 = sub i32 %0, %1
;>   %worker.is_worker = icmp slt i32 %thread, %2
;>   br i1 %worker.is_worker, label %worker.wait, label %worker.finished
;>
;> worker.wait:                                      ; preds = %worker.done, %worker.entry
;>   call void @__kmpc_barrier_simple_generic(ptr @1, i32 %thread)
;>   %worker.is_active = call i1 @__kmpc_kernel_parallel(ptr %worker.work.addr)
;>   %worker.work = load ptr, ptr %worker.work.addr, align 8
;>   %3 = icmp ne ptr %worker.work, null
;>   br i1 %3, label %worker.has_work, label %worker.finished
;>
;> worker.finished:                                  ; preds = %worker.wait, %worker.entry
;>   br label %kernel.exit
;>
;> worker.has_work:                                  ; preds = %worker.wait
;>   br i1 %worker.is_active, label %worker.dispatch, label %worker.done
;>
;> worker.dispatch:                                  ; preds = %worker.has_work
;>   %4 = icmp eq ptr %worker.work, @first
;>   br i1 %4, label %worker.region, label %worker.dispatch.1
;>
;> worker.region:                                    ; preds = %worker.dispatch
;>   call void @first(i16 0, i32 %thread)
;>   br label %worker.end_region
;>
;> worker.dispatch.1:                                ; preds = %worker.dispatch
;>   call void @second(i16 0, i32 %thread)
;>   br label %worker.end_region
;>
;> worker.end_region:                                ; preds = %worker.dispatch.1, %worker.region
;>   call void @__kmpc_kernel_end_parallel()
;>   br label %worker.done
;>
;> worker.done:                                      ; preds = %worker.end_region, %worker.has_work
;>   call void @__kmpc_barrier_simple_generic(ptr @1, i32 %thread)
;>   br label %worker.wait
;>
;> user_code.entry:                                  ; preds = %entry
;>   %once = trunc i64 %once.slot to i1
;>   call void @__kmpc_parallel_60(ptr null, i32 0, i32 1, i32 -1, i32 -1, ptr @body, ptr @first, ptr null, i64 0, i32 0)
;>   br i1 %once, label %early, label %late
;>
;> early:                                            ; preds = %user_code.entry
;>   br label %kernel.footer
;>
;> late:                                             ; preds = %user_code.entry
;>   call void @__kmpc_parallel_60(ptr null, i32 0, i32 1, i32 -1, i32 -1, ptr @body, ptr @second, ptr %variables, i64 0, i32 0)
;>   br label %kernel.footer
;>
;> kernel.footer:                                    ; preds = %late, %early
;>   call void @__kmpc_target_deinit()
;>   br label %kernel.exit
;>
;> kernel.exit:                                      ; preds = %kernel.footer, %worker.finished
;>   ret void
;> }
;>
;> declare i32 @__kmpc_target_init(ptr, ptr)
;>
;> declare void @__kmpc_target_deinit()
;>
;> ; Function Attrs: convergent
;> declare void @__kmpc_barrier_simple_generic(ptr, i32) #1
;>
;> declare i1 @__kmpc_kernel_parallel(ptr)
;>
;> declare void @__kmpc_kernel_end_parallel()
;>
;> declare i32 @__kmpc_get_hardware_num_threads_in_block()
;>
;> declare i32 @__kmpc_get_warp_size()
;>
;> attributes #0 = { convergent "kernel" }
;> attributes #1 = { convergent }
