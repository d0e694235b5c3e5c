; True extends to -1 in all 128 bits, so the way to %neg stays.
; RUN: cfgtool opt %s --passes=jump-threading -S | grep -E 'sext|ret'
declare void @g(i32)
define i32 @f(i1 %c, i1 %d) {
entry:
  br i1 %d, label %a, label %b
a:
  call void @g(i32 1)
  %s = sext i1 %c to i128
  br label %j
b:
  call void @g(i32 2)
  br label %j
j:
  %p = phi i128 [ %s, %a ], [ 7, %b ]
  switch i128 %p, label %other [ i128 -1, label %neg
     i128 0, label %zero ]
neg:
  ret i32 111
zero:
  ret i32 222
other:
  ret i32 333
}

; OUTPUT:
;>   %s = sext i1 %c to i128
;>   ret i32 111
;>   ret i32 222
;>   ret i32 333
