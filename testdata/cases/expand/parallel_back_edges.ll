; The block that joins the two back edges becomes the latch, and gets the hint.
; RUN: cfgtool opt %s --passes=expand-constant-expressions -S | grep 'llvm.loop !'
@g = global i32 0
define void @f(i32 %n) {
entry:
  br label %h
h:
  %p = phi i64 [ 0, %entry ], [ ptrtoint (ptr @g to i64), %h ], [ ptrtoint (ptr @g to i64), %h ]
  store volatile i64 %p, ptr @g
  %v = load volatile i32, ptr @g
  switch i32 %v, label %x [ i32 1, label %h
    i32 2, label %h ], !llvm.loop !0
x:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}

; OUTPUT:
;>   br label %h, !llvm.loop !0
