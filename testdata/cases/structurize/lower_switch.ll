; Neighbouring cases become ranges, cases that go where the default does vanish, and weights add up.
; RUN: cfgtool opt %s --passes=lower-switch -S
define i32 @ranges(i8 %x) {
entry:
  switch i8 %x, label %done [ i8 0, label %a  i8 1, label %a  i8 2, label %b  i8 7, label %done
                              i8 -2, label %a  i8 -1, label %a ], !prof !0
a:
  br label %done
b:
  br label %done
done:
  %r = phi i32 [ 0, %entry ], [ 0, %entry ], [ 1, %a ], [ 2, %b ]
  ret i32 %r
}

define void @wide(i128 %x) {
entry:
  switch i128 %x, label %b [ i128 18446744073709551617, label %a  i128 2, label %a ]
a:
  switch i128 %x, label %b []
b:
  ret void
}

!0 = !{!"branch_weights", i32 20, i32 1, i32 2, i32 3, i32 10, i32 4, i32 5}

; OUTPUT:
;> define i32 @ranges(i8 %x) {
;> entry:
;>   %0 = icmp ult i8 %x, 2
;>   br i1 %0, label %a, label %case.test, !prof !0
;>
;> case.test:                                        ; preds = %entry
;>   %1 = icmp ult i8 %x, -2
;>   br i1 %1, label %case.test.1, label %case.test.2, !prof !1
;>
;> case.test.1:                                      ; preds = %case.test
;>   %2 = icmp eq i8 %x, 2
;>   br i1 %2, label %b, label %done, !prof !2
;>
;> case.test.2:                                      ; preds = %case.test
;>   %3 = icmp ule i8 %x, -1
;>   br i1 %3, label %a, label %done, !prof !3
;>
;> a:                                                ; preds = %case.test.2, %entry
;>   br label %done
;>
;> b:                                                ; preds = %case.test.1
;>   br label %done
;>
;> done:                                             ; preds = %b, %a, %case.test.2, %case.test.1
;>   %r = phi i32 [ 1, %a ], [ 2, %b ], [ 0, %case.test.2 ], [ 0, %case.test.1 ]
;>   ret i32 %r
;> }
;>
;> define void @wide(i128 %x) {
;> entry:
;>   %0 = icmp ult i128 %x, 18446744073709551617
;>   br i1 %0, label %case.test, label %case.test.1
;>
;> case.test:                                        ; preds = %entry
;>   %1 = icmp eq i128 %x, 2
;>   br i1 %1, label %a, label %b
;>
;> case.test.1:                                      ; preds = %entry
;>   %2 = icmp eq i128 %x, 18446744073709551617
;>   br i1 %2, label %a, label %b
;>
;> a:                                                ; preds = %case.test.1, %case.test
;>   br label %b
;>
;> b:                                                ; preds = %a, %case.test.1, %case.test
;>   ret void
;> }
;>
;> !0 = !{!"branch_weights", i32 13, i32 32}
;> !1 = !{!"branch_weights", i32 13, i32 19}
;> !2 = !{!"branch_weights", i32 3, i32 10}
;> !3 = !{!"branch_weights", i32 9, i32 10}
