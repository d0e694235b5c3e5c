; A small block is copied if the budget allows; otherwise, or before a convergent call, it gets a guard.
; RUN: cfgtool structurize %s --target=simt --clone-budget=2 --function=small --emit=tree
; RUN: cfgtool structurize %s --target=simt --clone-budget=2 --remarks -o /dev/null
; RUN: cfgtool structurize %s --target=simt --clone-budget=1 --remarks -o /dev/null
declare void @work(i32)
declare void @barrier() convergent

define void @small(i1 %a, i1 %b) {
entry:
  br i1 %a, label %second, label %else
second:
  br i1 %b, label %then, label %else
then:
  br label %done
else:
  call void @work(i32 2)
  br label %done
done:
  ret void
}

define void @before_barrier(i1 %a, i1 %b) {
entry:
  br i1 %a, label %second, label %else
second:
  br i1 %b, label %then, label %else
then:
  br label %done
else:
  call void @work(i32 2)
  br label %done
done:
  call void @barrier()
  ret void
}

; OUTPUT:
;> @small:
;> %entry
;> if (%a) {
;>   %second
;>   if (%b) {
;>     %then
;>   } else {
;>     %else
;>   }
;> } else {
;>   %else
;> }
;> %done
;> remark: structurizecfg: @small: applied: guards added: 0, blocks cloned: 1
;> remark: structurizecfg: @before_barrier: applied: guards added: 1, blocks cloned: 0
;> remark: structurizecfg: @small: applied: guards added: 1, blocks cloned: 0
;> remark: structurizecfg: @before_barrier: applied: guards added: 1, blocks cloned: 0
