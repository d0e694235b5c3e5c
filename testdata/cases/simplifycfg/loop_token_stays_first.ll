; The loop has no back edge, but its token still may not follow a convergent call in one block.
; RUN: cfgtool opt %s --passes=simplifycfg -S | sed -n '/^define/,/^}/p'
declare void @wave() convergent

define void @f() convergent {
entry:
  %outer = call token @llvm.experimental.convergence.entry()
  br label %once
once:
  %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  br label %rest
rest:
  call void @wave() [ "convergencectrl"(token %heart) ]
  ret void
}
declare token @llvm.experimental.convergence.entry() convergent
declare token @llvm.experimental.convergence.loop() convergent

; OUTPUT:
;> define void @f() #0 {
;> entry:
;>   %outer = call token @llvm.experimental.convergence.entry()
;>   br label %once
;>
;> once:                                             ; preds = %entry
;>   %heart = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
;>   call void @wave() [ "convergencectrl"(token %heart) ]
;>   ret void
;> }
