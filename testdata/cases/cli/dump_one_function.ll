; A function may be named in any way that `dump` might spell it.
; RUN: cfgtool dump %s --function='two words'
; RUN: cfgtool dump %s --function='@"two words"'
; RUN: cfgtool dump %s --function=0

define i32 @"two words"(i32 %x) {
  ret i32 %x
}

define void @0() {
  ret void
}

; OUTPUT:
;> define i32 @"two words"(i32 %x) {
;>   ret i32 %x
;> }
;> define i32 @"two words"(i32 %x) {
;>   ret i32 %x
;> }
;> define void @0() {
;>   ret void
;> }
