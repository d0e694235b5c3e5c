; Each endless loop gets an edge that is never taken, which keeps its metadata on the latch. Only
; AMDGCN marks an unreachable that now returns.
; RUN: cfgtool opt %s --passes=unify-divergent-exits -S

target triple = "nvptx64-nvidia-cuda"

define void @f(i32 %lane, i1 %c) {
entry:
  switch i32 %lane, label %simple [ i32 0, label %outer  i32 1, label %trap ]
simple:
  br label %simple, !llvm.loop !0
outer:
  br label %inner
inner:
  %count = phi i32 [ 0, %outer ], [ 1, %inner ]
  br i1 %c, label %inner, label %outer, !llvm.loop !1
trap:
  unreachable
}

!0 = distinct !{!0}
!1 = distinct !{!1}

; OUTPUT:
;> target triple = "nvptx64-nvidia-cuda"
;>
;> define void @f(i32 %lane, i1 %c) {
;> entry:
;>   switch i32 %lane, label %simple [
;>     i32 0, label %outer
;>     i32 1, label %trap
;>   ]
;>
;> simple:                                           ; preds = %simple, %entry
;>   br i1 true, label %simple, label %DummyReturnBlock, !llvm.loop !0
;>
;> outer:                                            ; preds = %TransitionBlock, %entry
;>   br label %inner
;>
;> inner:                                            ; preds = %TransitionBlock, %outer
;>   %count = phi i32 [ 0, %outer ], [ 1, %TransitionBlock ]
;>   br i1 true, label %TransitionBlock, label %DummyReturnBlock
;>
;> TransitionBlock:                                  ; preds = %inner
;>   br i1 %c, label %inner, label %outer, !llvm.loop !1
;>
;> trap:                                             ; preds = %entry
;>   br label %UnifiedReturnBlock
;>
;> DummyReturnBlock:                                 ; preds = %inner, %simple
;>   br label %UnifiedReturnBlock
;>
;> UnifiedReturnBlock:                               ; preds = %DummyReturnBlock, %trap
;>   ret void
;> }
;>
;> !0 = distinct !{!0}
;> !1 = distinct !{!1}
