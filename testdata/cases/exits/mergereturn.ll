; Returns become one, and so do unreachables. A musttail call keeps its own return.
; RUN: cfgtool opt %s --passes=mergereturn --stats -S

define i32 @f(i32 %x) {
entry:
  switch i32 %x, label %tail [ i32 0, label %zero  i32 1, label %one  i32 2, label %two  i32 3, label %three ]
zero:
  ret i32 10
one:
  ret i32 %x
two:
  unreachable
three:
  unreachable
tail:
  %result = musttail call i32 @f(i32 0)
  ret i32 %result
}

; OUTPUT:
;> stat: mergereturn: 2 exits removed
;> stat: mergereturn: 1 functions changed
;> define i32 @f(i32 %x) {
;> entry:
;>   switch i32 %x, label %tail [
;>     i32 0, label %zero
;>     i32 1, label %one
;>     i32 2, label %two
;>     i32 3, label %three
;>   ]
;>
;> zero:                                             ; preds = %entry
;>   br label %UnifiedReturnBlock
;>
;> one:                                              ; preds = %entry
;>   br label %UnifiedReturnBlock
;>
;> two:                                              ; preds = %entry
;>   br label %UnifiedUnreachableBlock
;>
;> three:                                            ; preds = %entry
;>   br label %UnifiedUnreachableBlock
;>
;> tail:                                             ; preds = %entry
;>   %result = musttail call i32 @f(i32 0)
;>   ret i32 %result
;>
;> UnifiedUnreachableBlock:                          ; preds = %three, %two
;>   unreachable
;>
;> UnifiedReturnBlock:                               ; preds = %one, %zero
;>   %UnifiedRetVal = phi i32 [ 10, %zero ], [ %x, %one ]
;>   ret i32 %UnifiedRetVal
;> }
