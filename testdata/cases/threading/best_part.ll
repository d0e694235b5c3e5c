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
  %next = phi i32 [ 1, %head ], [ 2, %hot ], [ 0, %cold ]
  call void @work(i32 9)
  br label %head
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 1, i32 100, i32 1}

; OUTPUT:
;> remark: dfa-jump-threading: @f: applied: switch in %head threaded for the best 1 of 3 edges, cost 2, limit 186; 3 states on 3 paths (1 from %head, 2 from %hot, 0 from %cold)
;> declare void @work(i32)
;>
;> define void @f(i32 %start) {
;> entry:
;>   br label %head
;>
;> head:                                             ; preds = %latch, %entry
;>   %state = phi i32 [ %start, %entry ], [ %next, %latch ]
;>   switch i32 %state, label %exit [
;>     i32 0, label %latch.1
;>     i32 1, label %hot
;>     i32 2, label %cold
;>   ], !prof !0
;>
;> hot:                                              ; preds = %latch.1, %head
;>   call void @work(i32 1)
;>   br label %latch
;>
;> cold:                                             ; preds = %head
;>   call void @work(i32 2)
;>   br label %latch
;>
;> latch:                                            ; preds = %cold, %hot
;>   %next = phi i32 [ 0, %cold ], [ 2, %hot ]
;>   call void @work(i32 9)
;>   br label %head
;>
;> latch.1:                                          ; preds = %head
;>   call void @work(i32 9)
;>   br label %hot
;>
;> exit:                                             ; preds = %head
;>   ret void
;> }
;>
;> !0 = !{!"branch_weights", i32 1, i32 1, i32 100, i32 1}
