; An unwind edge that must reach a guard gets a landing pad of its own, and the result of an invoke is
; carried from its normal edge.
; RUN: cfgtool structurize %s --target=simt -S
declare i32 @may_throw()
declare i32 @personality(...)

define i32 @f() personality ptr @personality {
entry:
  %a = invoke i32 @may_throw() to label %next unwind label %pad
next:
  %b = invoke i32 @may_throw() to label %done unwind label %pad
done:
  %sum = add i32 %a, %b
  ret i32 %sum
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

; OUTPUT:
;> declare i32 @may_throw()
;>
;> declare i32 @personality(...)
;>
;> define i32 @f() personality ptr @personality {
;> entry:
;>   %a = invoke i32 @may_throw()
;>           to label %next unwind label %2
;>
;> next:                                             ; preds = %entry
;>   %b = invoke i32 @may_throw()
;>           to label %done unwind label %0
;>
;> done:                                             ; preds = %next
;>   %sum = add i32 %a, %b
;>   br label %guard
;>
;> 0:                                                ; preds = %next
;>   %1 = landingpad { ptr, i32 }
;>           cleanup
;>   br label %guard
;>
;> 2:                                                ; preds = %entry
;>   %3 = landingpad { ptr, i32 }
;>           cleanup
;>   br label %guard
;>
;> guard:                                            ; preds = %2, %0, %done
;>   %selected = phi i1 [ false, %done ], [ true, %0 ], [ true, %2 ]
;>   %carried = phi i32 [ %sum, %done ], [ poison, %0 ], [ poison, %2 ]
;>   %carried.1 = phi { ptr, i32 } [ poison, %done ], [ %1, %0 ], [ %3, %2 ]
;>   br i1 %selected, label %pad, label %guard.1
;>
;> pad:                                              ; preds = %guard
;>   br label %guard.1
;>
;> guard.1:                                          ; preds = %pad, %guard
;>   %selected.1 = phi i1 [ true, %guard ], [ false, %pad ]
;>   %carried.2 = phi { ptr, i32 } [ poison, %guard ], [ %carried.1, %pad ]
;>   br i1 %selected.1, label %4, label %5
;>
;> 4:                                                ; preds = %guard.1
;>   ret i32 %carried
;>
;> 5:                                                ; preds = %guard.1
;>   resume { ptr, i32 } %carried.2
;> }
