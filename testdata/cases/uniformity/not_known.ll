; What only looks uniform.
; RUN: cfgtool analyze %s --show=uniformity

target triple = "amdgpu9.0a-amd-amdhsa"

@own = thread_local addrspace(1) global i32 0

define amdgpu_kernel void @no_processor(ptr addrspace(5) %private) {
entry:
  %flat = addrspacecast ptr addrspace(5) %private to ptr
  ret void
}

define amdgpu_kernel void @old_processor(ptr addrspace(5) %private) "target-cpu"="gfx1100" {
entry:
  %flat = addrspacecast ptr addrspace(5) %private to ptr
  ret void
}

define amdgpu_kernel void @hidden(i64 %n) {
entry:
  %sum = add i64 %n, sub (i64 8, i64 ptrtoint (ptr addrspace(1) @own to i64))
  %mask = call i1 asm "", "=s"()
  ret void
}

define amdgpu_kernel void @frozen(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %set, label %join
set:
  br label %join
join:
  %partly = phi i32 [ %n, %set ], [ poison, %entry ]
  %next = add i32 %partly, 1
  %chosen = freeze i32 %next
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

; OUTPUT:
;> @no_processor
;>   uniformity: target amdgcn
;>     branches: none
;>     cycles: none
;>     values
;>       %private: uniform
;>       %flat: divergent; it is a source of divergence (addrspacecast)
;> @old_processor
;>   uniformity: target amdgcn
;>     branches: none
;>     cycles: none
;>     values
;>       %private: uniform
;>       %flat: uniform
;> @hidden
;>   uniformity: target amdgcn
;>     branches: none
;>     cycles: none
;>     values
;>       %n: uniform
;>       %sum: divergent; it is a source of divergence (add)
;>       %mask: divergent; it is a source of divergence (call)
;> @frozen
;>   uniformity: target amdgcn
;>     branches
;>       %entry: divergent; %first depends on %lane, which is a source of divergence (call @llvm.amdgcn.workitem.id.x)
;>     cycles: none
;>     values
;>       %n: uniform
;>       %lane: divergent; it is a source of divergence (call @llvm.amdgcn.workitem.id.x)
;>       %first: divergent; it uses %lane
;>       %partly: uniform
;>       %next: uniform
;>       %chosen: divergent; it joins the paths from the divergent branch in %entry
