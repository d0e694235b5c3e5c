; Before LLVM 12, a call of a function that only loops would be removed.
; RUN: cfgtool opt %s --dialect=11 -S | grep -E 'define|call'
; RUN: ! cfgtool opt %s --dialect=12 -S | grep sideeffect
define void @spins(i1 %c) {
  br label %outer
outer:
  br label %inner
inner:
  br i1 %c, label %inner, label %latch, !llvm.loop !0
latch:
  br label %outer
}

define void @loop_ends(i1 %c) {
  br label %loop
out:
  ret void
loop:
  br i1 %c, label %loop, label %out, !llvm.loop !0
}

define void @function_ends(i1 %c) mustprogress {
  br label %loop
loop:
  br i1 %c, label %loop, label %out
out:
  ret void
}

define void @recurs() {
  call void @recurs()
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}

; OUTPUT:
;> define void @spins(i1 %c) {
;>   call void @llvm.sideeffect()
;> define void @loop_ends(i1 %c) {
;> define void @function_ends(i1 %c) {
;> define void @recurs() {
;>   call void @recurs()
;>   call void @llvm.sideeffect()
