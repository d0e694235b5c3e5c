; Within a budget for one copy of the latch, the state that the weights call hot is the one threaded.
; RUN: cfgtool opt %s --passes='dfa-jump-threading<max-growth=3>' --remarks -S
declare void @work(i32)

define void @f(i32 %start) {
entry:
  br label %head
head:
  %state = phi i32 [ %start, %entry ], [ %next, %latch ]
  switch i32 %state, label %exit [
    i32 0, label %latch
    i32 1, label %hot
    i32 2, label %cold
  ], !prof !0
hot:
  call void @work(i32 1)
  br label %latch
cold:
  call void @work(i32 2)
  br label %latch
latch:
  %next = phi i32 [ 2, %head ], [ 1, %hot ], [ 0, %cold ]
  call void @work(i32 9)
  br label %head
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 1, i32 100, i32 1}

; OUTPUT:
;> remark: dfa-jump-threading: @f: applied: switch in %head threaded, cost 2, limit 80; 3 states on 3 paths (2 from %head, 1 from %hot, 0 from %cold); still dispatched where the state is unknown (from %entry), where it is not worth the copies (from %head, 0 from %cold)
;> declare void @work(i32)
;>
;> define void @f(i32 %start) {
;> entry:
;>   br label %head
;>
;> head:                                             ; preds = %latch, %entry
;>   %state = phi i32 [ %start, %entry ], [ %next, %latch ]
;>   switch i32 %state, label %exit [
;>     i32 0, label %latch
;>     i32 1, label %hot
;>     i32 2, label %cold
;>   ], !prof !0
;>
;> hot:                                              ; preds = %hot, %head
;>   call void @work(i32 1)
;>   call void @work(i32 9)
;>   br label %hot
;>
;> cold:                                             ; preds = %head
;>   call void @work(i32 2)
;>   br label %latch
;>
;> latch:                                            ; preds = %cold, %head
;>   %next = phi i32 [ 2, %head ], [ 0, %cold ]
;>   call void @work(i32 9)
;>   br label %head
;>
;> exit:                                             ; preds = %head
;>   ret void
;> }
;>
;> !0 = !{!"branch_weights", i32 1, i32 1, i32 100, i32 1}
