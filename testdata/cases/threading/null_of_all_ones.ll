; Where the data layout says that null is all ones, it is not address 0.
; RUN: cfgtool opt %s --passes=jump-threading -S | grep -c icmp
; RUN: sed 's/e-po1/e-pz1/' %s | cfgtool opt - --passes=jump-threading -S | grep 'br '
target datalayout = "e-po1:32:32"

define i32 @f(i1 %c) {
entry:
  br i1 %c, label %join, label %other
other:
  br label %join
join:
  %p = phi ptr addrspace(1) [ inttoptr (i32 0 to ptr addrspace(1)), %entry ], [ inttoptr (i32 8 to ptr addrspace(1)), %other ]
  %is_null = icmp eq ptr addrspace(1) %p, null
  br i1 %is_null, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 0
}

; OUTPUT:
;> 1
;>   br i1 %c, label %yes, label %no
