; The labels of callbr are arguments before LLVM 15, and constraints since.
; RUN: cfgtool opt %s --dialect=14 -S | grep callbr
; RUN: cfgtool opt %s --dialect=13 | cfgtool opt - --dialect=22 -S | grep callbr
define void @f(i32 %x) {
  callbr void asm "jmp ${1:l}", "r,!i,~{flags}"(i32 %x) to label %next [label %far]
next:
  ret void
far:
  ret void
}

; OUTPUT:
;>   callbr void asm "jmp ${1:l}", "r,i,~{flags}"(i32 %x, i8* blockaddress(@f, %far))
;>   callbr void asm "jmp ${1:l}", "r,!i,~{flags}"(i32 %x)
