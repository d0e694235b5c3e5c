; No instruction can stand in a variable's initial value.
; RUN: cfgtool opt %s --dialect=22
@a = global i8 0
@b = global [1 x i64] [i64 and (i64 ptrtoint (i8* @a to i64), i64 -64)]

; OUTPUT:
;> cfgtool: error: fail_retired_initializer.ll: LLVM 22 has no equal of:
;>   @b: the constant expression and
;> exit status 1
