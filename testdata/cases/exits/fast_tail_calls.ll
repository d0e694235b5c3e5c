; `-tailcallopt` guarantees a tail call between fastcc functions, but promises nothing for those that the optimiser made fastcc.
; RUN: cfgtool opt %s --passes=mergereturn -S | grep -A1 'tail call'
declare fastcc void @chosen()
declare fastcc void @optimised() unnamed_addr

define fastcc void @f(i32 %x) {
entry:
  switch i32 %x, label %none [ i32 1, label %a
                               i32 2, label %b ]
a:
  tail call fastcc void @chosen()
  ret void
b:
  tail call fastcc void @optimised()
  ret void
none:
  ret void
}

; OUTPUT:
;>   tail call fastcc void @chosen()
;>   ret void
;> --
;>   tail call fastcc void @optimised()
;>   br label %UnifiedReturnBlock
