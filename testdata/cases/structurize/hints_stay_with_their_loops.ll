; In each function only the branch that repeats %inner may have the hint afterwards.
; RUN: cfgtool opt %s --passes=fix-irreducible --function=in_irreducible -S | sed -n '/@in_irr/,/^}/p' | grep ' br '
; RUN: cfgtool structurize %s --target=simt --function=shared_latch -S | sed -n '/@shared_l/,/^}/p' | grep -E ' br |^[a-z].*:' | cut -d';' -f1 | sed 's/ *$//'
; RUN: cfgtool opt %s --passes=simplifycfg --function=other_latch_goes -S | sed -n '/@other_l/,/^}/p' | grep ' br '
; RUN: cfgtool opt %s --passes=simplifycfg --function=becomes_reducible -S | sed -n '/@becomes/,/^}/p' | grep ' br '
declare i1 @pick()

define void @in_irreducible(i1 %c) {
entry:
  br i1 %c, label %top, label %side
top:
  br label %side
side:
  br label %inner
inner:
  %more = call i1 @pick()
  br i1 %more, label %inner, label %top, !llvm.loop !0
}

define void @shared_latch() {
entry:
  br label %outer
outer:
  %go = call i1 @pick()
  br i1 %go, label %inner, label %out
inner:
  %stop = call i1 @pick()
  br i1 %stop, label %out, label %latch
latch:
  %more = call i1 @pick()
  br i1 %more, label %inner, label %outer, !llvm.loop !2
out:
  ret void
}

define void @other_latch_goes() {
entry:
  br label %outer
outer:
  %unused = call i1 @pick()
  br i1 false, label %outer, label %inner
inner:
  %more = call i1 @pick()
  br i1 %more, label %inner, label %outer, !llvm.loop !3
}

define void @becomes_reducible() {
entry:
  br i1 true, label %top, label %inner
top:
  %unused = call i1 @pick()
  br label %inner
inner:
  %more = call i1 @pick()
  br i1 %more, label %inner, label %top, !llvm.loop !4
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = distinct !{!2, !1}
!3 = distinct !{!3, !1}
!4 = distinct !{!4, !1}

; OUTPUT:
;>   br label %guard
;>   br i1 %selected, label %top, label %inner
;>   br label %inner
;>   br i1 %more, label %inner, label %guard
;> entry:
;>   br label %outer
;> outer:
;>   br i1 %go, label %inner, label %guard.1
;> inner:
;>   br i1 %stop, label %guard, label %latch
;> latch:
;>   br label %guard
;> guard:
;>   br i1 %selected, label %inner, label %guard.1, !llvm.loop !2
;> guard.1:
;>   br i1 %selected.1, label %outer, label %out
;> out:
;>   br label %outer
;>   br label %inner
;>   br i1 %more, label %inner, label %outer
;>   br label %top
;>   br label %inner
;>   br i1 %more, label %inner, label %top
