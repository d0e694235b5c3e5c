; Without the edge from %last to %loop, which is never taken, lanes that leave in different
; iterations would meet at the barrier. The constant branch within the loop does go.
; RUN: cfgtool opt %s --passes=simplifycfg -S

declare i1 @again()
declare void @barrier() convergent

define void @f() {
entry:
  br label %loop
loop:
  br i1 true, label %test, label %loop
test:
  %again = call i1 @again()
  br i1 %again, label %loop, label %last
last:
  call void @barrier()
  br i1 false, label %loop, label %exit
exit:
  ret void
}

; OUTPUT:
;> declare i1 @again()
;>
;> ; Function Attrs: convergent
;> declare void @barrier() #0
;>
;> define void @f() {
;> entry:
;>   br label %loop
;>
;> loop:                                             ; preds = %last, %loop, %entry
;>   %again = call i1 @again()
;>   br i1 %again, label %loop, label %last
;>
;> last:                                             ; preds = %loop
;>   call void @barrier()
;>   br i1 false, label %loop, label %exit
;>
;> exit:                                             ; preds = %last
;>   ret void
;> }
;>
;> attributes #0 = { convergent }
