; The entry token stays in the entry block. A barrier without a token cannot be added.
; RUN: cfgtool opt %s --passes=openmp-kernel,openmp-state-machine -o /dev/null
; RUN: cfgtool opt %s --passes=openmp-kernel -S | sed -n '/^define/,/^}/p'

target triple = "nvptx64-nvidia-cuda"

declare token @llvm.experimental.convergence.entry()
declare void @barrier() convergent

define void @f() convergent {
entry:
  %token = call token @llvm.experimental.convergence.entry()
  call void @barrier() [ "convergencectrl"(token %token) ]
  ret void
}

; OUTPUT:
;> cfgtool: warning: openmp-state-machine: @f: no worker loop added: it uses convergence tokens
;> define protected ptx_kernel void @f(ptr %dyn_ptr) #1 {
;> entry:
;>   %token = call token @llvm.experimental.convergence.entry()
;>   %thread = call i32 @__kmpc_target_init(ptr @f_kernel_environment, ptr %dyn_ptr)
;>   %exec_user_code = icmp eq i32 %thread, -1
;>   br i1 %exec_user_code, label %user_code.entry, label %kernel.exit
;>
;> user_code.entry:                                  ; preds = %entry
;>   call void @barrier() [ "convergencectrl"(token %token) ]
;>   br label %kernel.footer
;>
;> kernel.footer:                                    ; preds = %user_code.entry
;>   call void @__kmpc_target_deinit()
;>   br label %kernel.exit
;>
;> kernel.exit:                                      ; preds = %kernel.footer, %entry
;>   ret void
;> }
