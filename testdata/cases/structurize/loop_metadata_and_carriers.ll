; Both exits and the repeat meet at one guard, which takes over `!llvm.loop`. The weights stay, and
; the values for two destinations share one carrier.
; RUN: cfgtool structurize %s --target=simt -S
declare i1 @test(i32)

define i32 @f(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %found = call i1 @test(i32 %i)
  br i1 %found, label %early, label %body, !prof !0
body:
  %next = add i32 %i, 1
  %twice = add i32 %i, %i
  %more = icmp slt i32 %next, %n
  br i1 %more, label %head, label %late, !llvm.loop !1
early:
  ret i32 %i
late:
  ret i32 %twice
}

!0 = !{!"branch_weights", i32 1, i32 99}
!1 = distinct !{!1}

; OUTPUT:
;> declare i1 @test(i32)
;>
;> define i32 @f(i32 %n) {
;> entry:
;>   br label %head
;>
;> head:                                             ; preds = %guard, %entry
;>   %i = phi i32 [ 0, %entry ], [ %carried, %guard ]
;>   %found = call i1 @test(i32 %i)
;>   br i1 %found, label %guard, label %body, !prof !0
;>
;> body:                                             ; preds = %head
;>   %next = add i32 %i, 1
;>   %twice = add i32 %i, %i
;>   %more = icmp slt i32 %next, %n
;>   br i1 %more, label %guard, label %flow
;>
;> flow:                                             ; preds = %body
;>   br label %guard
;>
;> guard:                                            ; preds = %flow, %body, %head
;>   %selector = phi i32 [ 6, %head ], [ poison, %body ], [ 5, %flow ]
;>   %selected = phi i1 [ false, %head ], [ true, %body ], [ false, %flow ]
;>   %carried = phi i32 [ %i, %head ], [ %next, %body ], [ %twice, %flow ]
;>   br i1 %selected, label %head, label %guard.1, !llvm.loop !1
;>
;> guard.1:                                          ; preds = %guard
;>   %selected.1 = icmp eq i32 %selector, 5
;>   br i1 %selected.1, label %late, label %UnifiedReturnBlock
;>
;> late:                                             ; preds = %guard.1
;>   br label %UnifiedReturnBlock
;>
;> UnifiedReturnBlock:                               ; preds = %late, %guard.1
;>   ret i32 %carried
;> }
;>
;> !0 = !{!"branch_weights", i32 1, i32 99}
;> !1 = distinct !{!1}
