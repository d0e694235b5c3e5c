; A cast instruction does not hide that the callee may not be copied.
; RUN: cfgtool opt %s --passes=expand-constant-expressions,jump-threading -S | grep -c 'call void'
declare void @once(i32) noduplicate

define i32 @f(i1 %c, i1 %unknown) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %known = phi i1 [ true, %side ], [ %unknown, %entry ]
  call void bitcast (void (i32)* @once to void ()*)()
  br i1 %known, label %one, label %other
one:
  ret i32 1
other:
  ret i32 0
}

; OUTPUT:
;> 1
