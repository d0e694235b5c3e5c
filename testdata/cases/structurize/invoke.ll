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
;>           to label %guard unwind label %0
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
;> guard:                                            ; preds = %2, %0, %next
;>   %selected = phi i1 [ true, %next ], [ false, %0 ], [ false, %2 ]
;>   %carried = phi i32 [ %a, %next ], [ poison, %0 ], [ poison, %2 ]
;>   %carried.1 = phi i32 [ %b, %next ], [ poison, %0 ], [ poison, %2 ]
;>   %carried.2 = phi { ptr, i32 } [ poison, %next ], [ %1, %0 ], [ %3, %2 ]
;>   br i1 %selected, label %done, label %pad
;>
;> done:                                             ; preds = %guard
;>   %sum = add i32 %carried, %carried.1
;>   ret i32 %sum
;>
;> pad:                                              ; preds = %guard
;>   resume { ptr, i32 } %carried.2
;> }
