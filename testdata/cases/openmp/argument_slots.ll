; Each parameter gets one slot of 8 bytes, and keeps no promise that only its low bytes make.
; RUN: cfgtool opt %s --passes='openmp-kernel<spmd>' -S | sed -n '/^define/,/^}/p'

target triple = "nvptx64-nvidia-cuda"

declare void @use(...)

define void @numbers(i16 noundef signext %short, half %half, <2 x float> %pair, <3 x i8> %bytes, double noundef %whole) {
entry:
  call void (...) @use(i16 %short, half %half, <2 x float> %pair, <3 x i8> %bytes, double %whole)
  ret void
}

define void @in_memory([2 x i16] %array, ptr byval({ i16, i16 }) align 2 %copy, ptr addrspace(1) align 16 %global) {
entry:
  call void (...) @use([2 x i16] %array, ptr %copy, ptr addrspace(1) %global)
  ret void
}

; OUTPUT:
;> define protected ptx_kernel void @numbers(ptr %dyn_ptr, i64 %short.slot, i64 %half.slot, i64 %pair.slot, i64 %bytes.slot, double noundef %whole) #0 {
;> entry:
;>   %thread = call i32 @__kmpc_target_init(ptr @numbers_kernel_environment, ptr %dyn_ptr)
;>   %exec_user_code = icmp eq i32 %thread, -1
;>   br i1 %exec_user_code, label %user_code.entry, label %kernel.exit
;>
;> user_code.entry:                                  ; preds = %entry
;>   %short = trunc i64 %short.slot to i16
;>   %0 = trunc i64 %half.slot to i16
;>   %half = bitcast i16 %0 to half
;>   %pair = bitcast i64 %pair.slot to <2 x float>
;>   %1 = trunc i64 %bytes.slot to i24
;>   %bytes = bitcast i24 %1 to <3 x i8>
;>   call void (...) @use(i16 %short, half %half, <2 x float> %pair, <3 x i8> %bytes, double %whole)
;>   br label %kernel.footer
;>
;> kernel.footer:                                    ; preds = %user_code.entry
;>   call void @__kmpc_target_deinit()
;>   br label %kernel.exit
;>
;> kernel.exit:                                      ; preds = %kernel.footer, %entry
;>   ret void
;> }
;> define protected ptx_kernel void @in_memory(ptr %dyn_ptr, i64 %array.slot, ptr byval(i64) align 8 %copy, ptr addrspace(1) align 16 %global) #0 {
;> entry:
;>   %0 = alloca i64, align 8
;>   %thread = call i32 @__kmpc_target_init(ptr @in_memory_kernel_environment, ptr %dyn_ptr)
;>   %exec_user_code = icmp eq i32 %thread, -1
;>   br i1 %exec_user_code, label %user_code.entry, label %kernel.exit
;>
;> user_code.entry:                                  ; preds = %entry
;>   store i64 %array.slot, ptr %0, align 8
;>   %array = load [2 x i16], ptr %0, align 8
;>   call void (...) @use([2 x i16] %array, ptr %copy, ptr addrspace(1) %global)
;>   br label %kernel.footer
;>
;> kernel.footer:                                    ; preds = %user_code.entry
;>   call void @__kmpc_target_deinit()
;>   br label %kernel.exit
;>
;> kernel.exit:                                      ; preds = %kernel.footer, %entry
;>   ret void
;> }
