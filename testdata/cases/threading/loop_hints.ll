; Threading unrolls the inner loop of @nested, whose latch then closes the outer one. Its hint would
; let LLVM vectorise that, and goes. The loop of @alone keeps its own.
; RUN: cfgtool opt %s --passes=dfa-jump-threading -S | grep -E '^define|llvm.loop'
declare i1 @more()
declare void @work()

define void @nested() {
entry:
  br label %outer
outer:
  %start = phi i32 [ 1, %entry ], [ 0, %done ]
  br label %inner
inner:
  %state = phi i32 [ %start, %outer ], [ %next, %latch ]
  switch i32 %state, label %done [ i32 0, label %latch  i32 1, label %busy ]
busy:
  call void @work()
  br label %latch
latch:
  %next = phi i32 [ 1, %inner ], [ 2, %busy ]
  br label %inner, !llvm.loop !0
done:
  %again = call i1 @more()
  br i1 %again, label %outer, label %exit
exit:
  ret void
}

define void @alone() {
entry:
  br label %loop
loop:
  %state = phi i32 [ 0, %entry ], [ %next, %latch ]
  switch i32 %state, label %exit [ i32 0, label %latch  i32 1, label %busy ]
busy:
  %again = call i1 @more()
  br i1 %again, label %latch, label %exit
latch:
  %next = phi i32 [ 1, %loop ], [ 0, %busy ]
  br label %loop, !llvm.loop !3
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.parallel_accesses", !2}
!2 = distinct !{}
!3 = distinct !{!3}

; OUTPUT:
;> define void @nested() {
;> define void @alone() {
;>   br label %loop, !llvm.loop !0
