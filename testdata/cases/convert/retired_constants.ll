; A retired constant expression becomes a number or instructions. The others stay.
; RUN: cfgtool opt %s --dialect=22 -S
@a = global i8 0
@size = global i64 mul (i64 ptrtoint (i32* getelementptr (i32, i32* null, i32 1) to i64), i64 3)

define i64 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %out
then:
  br label %out
out:
  %r = phi i64 [ udiv (i64 9, i64 ptrtoint (i8* @a to i64)), %entry ], [ add (i64 ptrtoint (i8* @a to i64), i64 1), %then ]
  ret i64 %r
}

; OUTPUT:
;> @a = global i8 0
;> @size = global i64 12
;>
;> define i64 @f(i1 %c) {
;> entry:
;>   br i1 %c, label %then, label %0
;>
;> 0:                                                ; preds = %entry
;>   %1 = udiv i64 9, ptrtoint (ptr @a to i64)
;>   br label %out
;>
;> then:                                             ; preds = %entry
;>   br label %out
;>
;> out:                                              ; preds = %then, %0
;>   %r = phi i64 [ %1, %0 ], [ add (i64 ptrtoint (ptr @a to i64), i64 1), %then ]
;>   ret i64 %r
;> }
