; A switch with two successors becomes a branch with its weights and hint, dead blocks go, and dominators come first.
; RUN: cfgtool structurize %s --unique-blocks -S
; RUN: cfgtool structurize %s --unique-blocks --tree=- -o /dev/null
define void @narrow(i32 %x, i1 %c) {
entry:
  br label %head
out:
  ret void
head:
  switch i32 %x, label %latch [ i32 1, label %out
                                i32 2, label %latch
                                i32 3, label %out ], !prof !0, !hlsl.controlflow.hint !1
latch:
  br i1 %c, label %head, label %head, !llvm.loop !2
dead:
  br label %dead
}

!0 = !{!"branch_weights", i32 10, i32 1, i32 20, i32 2}
!1 = !{!"hlsl.controlflow.hint", i32 1}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.disable"}

; OUTPUT:
;> define void @narrow(i32 %x, i1 %c) {
;> entry:
;>   br label %flow
;>
;> flow:                                             ; preds = %latch, %entry
;>   br label %head
;>
;> head:                                             ; preds = %flow
;>   %0 = icmp eq i32 %x, 1
;>   %1 = icmp eq i32 %x, 3
;>   %2 = or i1 %0, %1
;>   br i1 %2, label %out, label %flow.1, !hlsl.controlflow.hint !0, !prof !1
;>
;> flow.1:                                           ; preds = %head
;>   br label %latch
;>
;> latch:                                            ; preds = %flow.1
;>   br label %flow, !llvm.loop !2
;>
;> out:                                              ; preds = %head
;>   ret void
;> }
;>
;> !0 = !{!"hlsl.controlflow.hint", i32 1}
;> !1 = !{!"branch_weights", i32 3, i32 30}
;> !2 = distinct !{!2, !3}
;> !3 = !{!"llvm.loop.unroll.disable"}
;> {"functions":[
;> {"name":"narrow","body":[{"op":"block","block":0},{"op":"loop","label":1,"body":[{"op":"block","block":1},{"op":"block","block":2,"arms":[{"to":5,"body":[{"op":"break","label":1}]},{"to":3,"body":[]}]},{"op":"block","block":3},{"op":"block","block":4}]},{"op":"block","block":5},{"op":"return"}],"constructs":[{"kind":"loop","header":1,"merge":5,"continue":4},{"kind":"branch","header":2,"merge":3}]}
;> ]}
