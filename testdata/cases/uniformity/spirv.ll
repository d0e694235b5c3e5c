; The names of uniform values start with "u". Each invocation has its own built-in variables.
; RUN: cfgtool analyze %s --show=uniformity

target triple = "spirv64-unknown-unknown"

@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z12get_group_idj(i32)
declare i1 @llvm.spv.wave.any(i1)
declare token @llvm.experimental.convergence.entry()

define spir_kernel void @kernel(ptr addrspace(1) %u_buffer) convergent {
  %u_token = call token @llvm.experimental.convergence.entry()
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %u_group = call spir_func i64 @_Z12get_group_idj(i32 0)
  %odd = trunc i64 %id to i1
  %u_any = call i1 @llvm.spv.wave.any(i1 %odd) [ "convergencectrl"(token %u_token) ]
  %u_load = load i64, ptr addrspace(1) %u_buffer
  %built_in = load i64, ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId, i32 1)
  ret void
}

; OUTPUT:
;> @kernel
;>   uniformity: target spirv
;>     branches: none
;>     cycles: none
;>     values
;>       %u_buffer: uniform
;>       %u_token: uniform
;>       %id: divergent; it is a source of divergence (call @_Z13get_global_idj)
;>       %u_group: uniform
;>       %odd: divergent; it uses %id
;>       %u_any: uniform
;>       %u_load: uniform
;>       %built_in: divergent; it is a source of divergence (load)
