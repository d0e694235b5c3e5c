; LLVM 7 has no such cast, and its back ends put no `extractelement` in an initial value.
; RUN: cfgtool opt %s --dialect=7
@a = global i8 0
@vector = global <1 x ptr> bitcast (ptr @a to <1 x ptr>)
@pointer = global ptr bitcast (<1 x ptr> <ptr @a> to ptr)

define ptr @f() {
  ret ptr bitcast (<1 x ptr> <ptr @a> to ptr)
}

; OUTPUT:
;> cfgtool: error: fail_one_pointer_vector.ll: LLVM 7 has no equal of:
;>   @pointer: a constant bitcast of a vector to a pointer
;>   @f: a constant bitcast of a vector to a pointer
;> exit status 1
