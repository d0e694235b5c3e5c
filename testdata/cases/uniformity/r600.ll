; The names of uniform values start with "u".
; RUN: cfgtool analyze %s --show=uniformity

target triple = "r600--"

declare i32 @llvm.r600.read.tidig.x()
declare i32 @llvm.r600.read.tgid.x()

define amdgpu_kernel void @kernel(ptr addrspace(1) %u_global) {
  %thread = call i32 @llvm.r600.read.tidig.x()
  %u_group = call i32 @llvm.r600.read.tgid.x()
  %u_load = load i32, ptr addrspace(1) %u_global
  ret void
}

; OUTPUT:
;> @kernel
;>   uniformity: target r600
;>     branches: none
;>     cycles: none
;>     values
;>       %u_global: uniform
;>       %thread: divergent; it is a source of divergence (call @llvm.r600.read.tidig.x)
;>       %u_group: uniform
;>       %u_load: uniform
