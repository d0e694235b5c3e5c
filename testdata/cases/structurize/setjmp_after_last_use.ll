; A value that a loop defines again is saved only round the calls before its last use.
; RUN: cfgtool structurize %s -S | sed -n '/^loop:/,/^$/p'
declare i32 @get()
declare void @use(i32)
declare i32 @setjmp(ptr) returns_twice

define void @f(ptr %buffer, i1 %c) {
entry:
  br label %loop
loop:
  %value = call i32 @get()
  %first = call i32 @setjmp(ptr %buffer)
  call void @use(i32 %value)
  %second = call i32 @setjmp(ptr %buffer)
  br i1 %c, label %loop, label %fork
fork:
  br i1 %c, label %left, label %right
left:
  br label %right
right:
  br label %left
}

; OUTPUT:
;> loop:                                             ; preds = %loop, %entry
;>   %value = call i32 @get()
;>   store volatile i32 %value, ptr %kept, align 4
;>   %0 = load volatile i32, ptr %kept, align 4
;>   store volatile i32 %0, ptr %kept.1, align 4
;>   %first = call i32 @setjmp(ptr %buffer)
;>   %1 = load volatile i32, ptr %kept.1, align 4
;>   store volatile i32 %1, ptr %kept, align 4
;>   %2 = load volatile i32, ptr %kept, align 4
;>   call void @use(i32 %2)
;>   %second = call i32 @setjmp(ptr %buffer)
;>   br i1 %c, label %loop, label %fork
;>
