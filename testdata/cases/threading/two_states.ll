; Each state gets its own latch and header. The select becomes a branch on a frozen condition and
; keeps its weights; the loop's metadata goes with each latch.
; RUN: cfgtool opt %s --passes=dfa-jump-threading --remarks -S
declare i1 @more()
declare i1 @work(i32)

define void @f() {
entry:
  br label %head
head:
  %state = phi i32 [ 0, %entry ], [ %next, %latch ]
  switch i32 %state, label %exit [
    i32 0, label %idle
    i32 1, label %busy
  ]
idle:
  %a = call i1 @work(i32 %state)
  br label %latch
busy:
  %done = call i1 @work(i32 7)
  %choice = select i1 %done, i32 0, i32 1, !prof !0
  br label %latch
latch:
  %next = phi i32 [ 1, %idle ], [ %choice, %busy ]
  %go = call i1 @more()
  br i1 %go, label %head, label %exit, !llvm.loop !1
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 9}
!1 = distinct !{!1}

; OUTPUT:
;> remark: dfa-jump-threading: @f: applied: switch in %head threaded, cost 1, limit 69; 2 states on 4 paths (0 from %entry, 1 from %idle, 0 from %busy, 1 from %busy)
;> declare i1 @more()
;>
;> declare i1 @work(i32)
;>
;> define void @f() {
;> entry:
;>   br label %head
;>
;> head:                                             ; preds = %latch, %entry
;>   %a = call i1 @work(i32 0)
;>   br label %latch.1
;>
;> busy:                                             ; preds = %latch.1
;>   %done = call i1 @work(i32 7)
;>   %0 = freeze i1 %done
;>   br i1 %0, label %latch, label %latch.1, !prof !0
;>
;> latch:                                            ; preds = %busy
;>   %go = call i1 @more()
;>   br i1 %go, label %head, label %exit, !llvm.loop !1
;>
;> latch.1:                                          ; preds = %busy, %head
;>   %go.1 = call i1 @more()
;>   br i1 %go.1, label %busy, label %exit
;>
;> exit:                                             ; preds = %latch.1, %latch
;>   ret void
;> }
;>
;> !0 = !{!"branch_weights", i32 1, i32 9}
;> !1 = distinct !{!1}
