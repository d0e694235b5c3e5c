; Text from LLVM 7 leaves types to its pointers, and has rules that LLVM 14 does not.
; RUN: cfgtool opt %s --dialect=22 -S
%Pair = type { i32, i32 }

define void @f(%Pair* sret, %Pair* byval, i32*) {
  call void asm "", "=*m"(i32* %2)
  ret void
}

; OUTPUT:
;> %Pair = type { i32, i32 }
;>
;> define void @f(ptr sret(%Pair) %0, ptr byval(%Pair) %1, ptr %2) {
;>   call void asm "", "=*m"(ptr elementtype(i32) %2)
;>   ret void
;> }
