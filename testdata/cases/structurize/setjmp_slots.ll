; %x and the argument are live across the call, which is known by its name alone. %y is not.
; The loop defines %x again, so it is also saved round the call.
; RUN: cfgtool opt %s --passes=fix-irreducible -S | sed -n '/^define/,/^}/p'
declare i32 @_setjmp(ptr)
declare void @use(i32)

define void @f(ptr %buffer, i1 %c, i32 %given) {
entry:
  br i1 %c, label %arm, label %work
arm:
  %x = phi i32 [ 1, %entry ], [ %y, %work ]
  %returned = call i32 @_setjmp(ptr %buffer)
  %is_first = icmp eq i32 %returned, 0
  br i1 %is_first, label %work, label %caught
work:
  %y = phi i32 [ 2, %entry ], [ %given, %arm ]
  call void @use(i32 %y)
  br label %arm
caught:
  call void @use(i32 %x)
  ret void
}

; OUTPUT:
;> define void @f(ptr %buffer, i1 %c, i32 %given) {
;> entry:
;>   %kept = alloca i32, align 4
;>   %kept.1 = alloca i32, align 4
;>   %kept.2 = alloca i32, align 4
;>   store volatile i32 %given, ptr %kept, align 4
;>   br label %guard
;>
;> guard:                                            ; preds = %work, %entry
;>   %selected = phi i1 [ %c, %entry ], [ true, %work ]
;>   %carried = phi i32 [ 1, %entry ], [ %y, %work ]
;>   br i1 %selected, label %arm, label %work
;>
;> arm:                                              ; preds = %guard
;>   store volatile i32 %carried, ptr %kept.1, align 4
;>   %0 = load volatile i32, ptr %kept.1, align 4
;>   store volatile i32 %0, ptr %kept.2, align 4
;>   %returned = call i32 @_setjmp(ptr %buffer)
;>   %1 = load volatile i32, ptr %kept.2, align 4
;>   store volatile i32 %1, ptr %kept.1, align 4
;>   %is_first = icmp eq i32 %returned, 0
;>   %2 = load volatile i32, ptr %kept, align 4
;>   br i1 %is_first, label %work, label %caught
;>
;> work:                                             ; preds = %arm, %guard
;>   %y = phi i32 [ %2, %arm ], [ 2, %guard ]
;>   call void @use(i32 %y)
;>   br label %guard
;>
;> caught:                                           ; preds = %arm
;>   %3 = load volatile i32, ptr %kept.1, align 4
;>   call void @use(i32 %3)
;>   ret void
;> }
