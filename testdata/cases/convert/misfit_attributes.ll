; Old bitcode may have attributes that do not fit their types, which text may not.
; misfit_attributes.bc is this file, from `llvm-as` of LLVM 7.
; RUN: cfgtool opt misfit_attributes.bc --dialect=22 -S | grep -E 'define|call'
define void @f(i8 align 4 %n, i8* align 4 %p) {
  call void @f(i8 align 4 %n, i8* align 4 %p)
  ret void
}

; OUTPUT:
;> define void @f(i8 %n, ptr align 4 %p) {
;>   call void @f(i8 %n, ptr align 4 %p)
