; A switch with two successors becomes a branch with its weights and hint, dead blocks go, and dominators come first.
; RUN: cfgtool structurize %s --unique-blocks -S --tree=tree.json
; RUN: cat tree.json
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
