; Divergence that comes from branches. The names of uniform values start with "u".
; RUN: cfgtool analyze %s --show=uniformity

target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.workitem.id.x()

define amdgpu_kernel void @join(i32 %u) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %sum = add i32 %lane, %u
  %low = icmp ult i32 %sum, 8
  br i1 %low, label %side, label %join
side:
  br label %join
join:
  %which = phi i32 [ 0, %entry ], [ 1, %side ]
  %u_same = phi i32 [ %u, %entry ], [ %u, %side ]
  %u_defined_once = phi i32 [ poison, %entry ], [ %u, %side ]
  switch i32 %which, label %exit [ i32 0, label %exit ]
exit:
  ret void
}

; Lanes that have left by %latch wait at %exit for those that will leave by %header.
define amdgpu_kernel void @two_exits(i32 %u_limit) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  br label %header
header:
  %u_count = phi i32 [ 0, %entry ], [ %u_next, %latch ]
  %u_done = icmp eq i32 %u_count, %u_limit
  br i1 %u_done, label %exit, label %latch
latch:
  %u_next = add i32 %u_count, 1
  %found = icmp eq i32 %u_count, %lane
  br i1 %found, label %exit, label %header
exit:
  %how = phi i32 [ 0, %header ], [ 1, %latch ]
  %last = add i32 %u_count, 0
  ret void
}

define amdgpu_kernel void @irreducible(i1 %u) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %lane to i1
  br i1 %u, label %a, label %b
a:
  %u_first = phi i1 [ true, %entry ], [ false, %b ]
  br label %b
b:
  br i1 %u, label %a, label %fork
fork:
  br i1 %odd, label %c, label %d
c:
  %constant = add i32 1, 2
  br label %d
d:
  br i1 %u, label %c, label %exit
exit:
  ret void
}

; OUTPUT:
;> @join
;>   uniformity: target amdgcn
;>     branches
;>       %entry: divergent; %low depends on %lane, which is a source of divergence (call @llvm.amdgcn.workitem.id.x)
;>       %join: divergent; %which joins the paths from the divergent branch in %entry
;>     cycles: none
;>     values
;>       %u: uniform
;>       %lane: divergent; it is a source of divergence (call @llvm.amdgcn.workitem.id.x)
;>       %sum: divergent; it uses %lane
;>       %low: divergent; it uses %sum
;>       %which: divergent; it joins the paths from the divergent branch in %entry
;>       %u_same: uniform
;>       %u_defined_once: uniform
;> @two_exits
;>   uniformity: target amdgcn
;>     branches
;>       %header: uniform
;>       %latch: divergent; %found depends on %lane, which is a source of divergence (call @llvm.amdgcn.workitem.id.x)
;>     cycles
;>       %header: divergent exit
;>     values
;>       %u_limit: uniform
;>       %lane: divergent; it is a source of divergence (call @llvm.amdgcn.workitem.id.x)
;>       %u_count: uniform
;>       %u_done: uniform
;>       %u_next: uniform
;>       %found: divergent; it uses %lane
;>       %how: divergent; it joins the paths from the divergent branch in %latch
;>       %last: divergent; it takes %u_count out of a cycle that lanes leave apart after the divergent branch in %latch
;> @irreducible
;>   uniformity: target amdgcn
;>     branches
;>       %entry: uniform
;>       %b: uniform
;>       %fork: divergent; %odd depends on %lane, which is a source of divergence (call @llvm.amdgcn.workitem.id.x)
;>       %d: uniform
;>     cycles
;>       %a: uniform exit
;>       %c: divergent exit; divergent entry
;>     values
;>       %u: uniform
;>       %lane: divergent; it is a source of divergence (call @llvm.amdgcn.workitem.id.x)
;>       %odd: divergent; it uses %lane
;>       %u_first: uniform
;>       %constant: divergent; it is in a cycle that lanes enter at different blocks after the divergent branch in %fork
