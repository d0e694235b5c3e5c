; Older assemblers confuse addressed blocks that have names with those that have numbers.
; RUN: cfgtool opt %s --dialect=19 -S
; RUN: cfgtool dump %s | grep blockaddress
@targets = global [3 x ptr] [ptr blockaddress(@f, %named), ptr blockaddress(@f, %1), ptr blockaddress(@f, %2)]

define i32 @f(ptr %target) {
  indirectbr ptr %target, [label %named, label %1, label %2]
named:
  br label %3
1:
  ret i32 1
2:
  ret i32 2
3:
  ret i32 3
}

; OUTPUT:
;> @targets = global [3 x ptr] [ptr blockaddress(@f, %named), ptr blockaddress(@f, %addressed), ptr blockaddress(@f, %addressed.1)]
;>
;> define i32 @f(ptr %target) {
;>   indirectbr ptr %target, [label %named, label %addressed, label %addressed.1]
;>
;> named:                                            ; preds = %0
;>   br label %1
;>
;> addressed:                                        ; preds = %0
;>   ret i32 1
;>
;> addressed.1:                                      ; preds = %0
;>   ret i32 2
;>
;> 1:                                                ; preds = %named
;>   ret i32 3
;> }
;> @targets = global [3 x ptr] [ptr blockaddress(@f, %named), ptr blockaddress(@f, %1), ptr blockaddress(@f, %2)]
