; AMDGCN keeps globals in their own address space. The kernel loses the attributes that the calls of
; the runtime make untrue, and unwinding leaves by a deinit call too.
; RUN: cfgtool opt %s --passes='openmp-kernel<spmd>' --function=f -S

target triple = "amdgcn-amd-amdhsa"

declare void @may_throw()
declare i32 @personality(...)

define internal void @f(ptr addrspace(1) noalias %out) nosync memory(argmem: write) "amdgpu-no-workitem-id-x" personality ptr @personality {
entry:
  invoke void @may_throw() to label %done unwind label %pad
done:
  store i32 1, ptr addrspace(1) %out
  ret void
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

; OUTPUT:
;> target triple = "amdgcn-amd-amdhsa"
;>
;> @0 = private addrspace(1) constant [17 x i8] c";unknown;f;0;0;;\00"
;> @1 = private addrspace(1) constant { i32, i32, i32, i32, ptr } { i32 0, i32 2, i32 0, i32 16, ptr addrspacecast (ptr addrspace(1) @0 to ptr) }
;> @f_dynamic_environment = weak_odr protected addrspace(1) global { i16 } { i16 0 }
;> @f_kernel_environment = weak_odr protected addrspace(1) constant { { i8, i8, i8, i32, i32, i32, i32, i32, i32 }, ptr, ptr } { { i8, i8, i8, i32, i32, i32, i32, i32, i32 } { i8 0, i8 1, i8 2, i32 1, i32 -1, i32 -1, i32 -1, i32 0, i32 0 }, ptr addrspacecast (ptr addrspace(1) @1 to ptr), ptr addrspacecast (ptr addrspace(1) @f_dynamic_environment to ptr) }
;>
;> declare void @may_throw()
;>
;> declare i32 @personality(...)
;>
;> ; Function Attrs: convergent
;> define protected amdgpu_kernel void @f(ptr %dyn_ptr, ptr addrspace(1) noalias %out) #0 personality ptr @personality {
;> entry:
;>   %thread = call i32 @__kmpc_target_init(ptr addrspacecast (ptr addrspace(1) @f_kernel_environment to ptr), ptr %dyn_ptr)
;>   %exec_user_code = icmp eq i32 %thread, -1
;>   br i1 %exec_user_code, label %user_code.entry, label %kernel.exit
;>
;> user_code.entry:                                  ; preds = %entry
;>   invoke void @may_throw()
;>           to label %done unwind label %pad
;>
;> done:                                             ; preds = %user_code.entry
;>   store i32 1, ptr addrspace(1) %out
;>   br label %kernel.footer
;>
;> pad:                                              ; preds = %user_code.entry
;>   %exception = landingpad { ptr, i32 }
;>           cleanup
;>   call void @__kmpc_target_deinit()
;>   resume { ptr, i32 } %exception
;>
;> kernel.footer:                                    ; preds = %done
;>   call void @__kmpc_target_deinit()
;>   br label %kernel.exit
;>
;> kernel.exit:                                      ; preds = %kernel.footer, %entry
;>   ret void
;> }
;>
;> declare i32 @__kmpc_target_init(ptr, ptr)
;>
;> declare void @__kmpc_target_deinit()
;>
;> attributes #0 = { convergent "kernel" }
