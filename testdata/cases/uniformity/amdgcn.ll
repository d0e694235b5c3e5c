; The names of uniform values start with "u". The module has no triple: its intrinsics give it away.
; RUN: cfgtool analyze %s --show=uniformity

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workitem.id.y()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.readfirstlane.i32(i32)
declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare i32 @llvm.read_register.i32(metadata)
declare i32 @unknown()
declare i32 @promised(i32) nodivergencesource

define amdgpu_kernel void @kernel(ptr addrspace(1) %u_global, ptr %u_flat) "target-cpu"="gfx90a" !reqd_work_group_size !0 {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %u_y = call i32 @llvm.amdgcn.workitem.id.y()
  %u_group = call i32 @llvm.amdgcn.workgroup.id.x()
  %u_first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  %below = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %u_min = call i32 @llvm.umin.i32(i32 %u_group, i32 1)
  %min = call i32 @llvm.umin.i32(i32 %x, i32 1)
  %u_exec = call i32 @llvm.read_register.i32(metadata !1)
  %u_scalar = call i32 asm "", "=s"()
  %both = call { i32, i32 } asm "", "=s,=v"()
  %u_field = extractvalue { i32, i32 } %both, 0
  %field = extractvalue { i32, i32 } %both, 1
  %u_load = load i32, ptr addrspace(1) %u_global
  %flat_load = load i32, ptr %u_flat
  %u_slot = alloca i32, addrspace(5)
  %u_flat_slot = addrspacecast ptr addrspace(5) %u_slot to ptr
  %own_load = load i32, ptr addrspace(5) %u_slot
  %old = atomicrmw add ptr addrspace(1) %u_global, i32 1 monotonic
  %anything = call i32 @unknown()
  %u_promised = call i32 @promised(i32 1)
  ret void
}

define amdgpu_ps void @shader(i32 inreg %u_scalar, i32 %vector) {
  ret void
}

define amdgpu_kernel void @global_scratch(ptr addrspace(5) %u_slot) "target-cpu"="gfx1250" {
  %flat_slot = addrspacecast ptr addrspace(5) %u_slot to ptr
  ret void
}

!0 = !{i32 64, i32 1, i32 1}
!1 = !{!"exec_lo"}

; OUTPUT:
;> @kernel
;>   uniformity: target amdgcn
;>     branches: none
;>     cycles: none
;>     values
;>       %u_global: uniform
;>       %u_flat: uniform
;>       %x: divergent; it is a source of divergence (call @llvm.amdgcn.workitem.id.x)
;>       %u_y: uniform
;>       %u_group: uniform
;>       %u_first: uniform
;>       %below: divergent; it is a source of divergence (call @llvm.amdgcn.mbcnt.lo)
;>       %u_min: uniform
;>       %min: divergent; it uses %x
;>       %u_exec: uniform
;>       %u_scalar: uniform
;>       %both: divergent; it is a source of divergence (call)
;>       %u_field: uniform
;>       %field: divergent; it uses %both
;>       %u_load: uniform
;>       %flat_load: divergent; it is a source of divergence (load)
;>       %u_slot: uniform
;>       %u_flat_slot: uniform
;>       %own_load: divergent; it is a source of divergence (load)
;>       %old: divergent; it is a source of divergence (atomicrmw)
;>       %anything: divergent; it is a source of divergence (call @unknown)
;>       %u_promised: uniform
;> @shader
;>   uniformity: target amdgcn
;>     branches: none
;>     cycles: none
;>     values
;>       %u_scalar: uniform
;>       %vector: divergent; it is a source of divergence (argument)
;> @global_scratch
;>   uniformity: target amdgcn
;>     branches: none
;>     cycles: none
;>     values
;>       %u_slot: uniform
;>       %flat_slot: divergent; it is a source of divergence (addrspacecast)
