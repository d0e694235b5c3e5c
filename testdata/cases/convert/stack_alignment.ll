; `alignstack` on a parameter goes where the back end aligns it so anyway.
; RUN: ! cfgtool opt %s --dialect=12 -S
; RUN: grep -v '^declare.*raised' %s | cfgtool opt - --dialect=12 -S | grep declare
target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"

declare void @usual([2 x float] alignstack(8), [2 x <4 x float>] alignstack(16))
declare void @raised([2 x double] alignstack(16))

; OUTPUT:
;> cfgtool: error: stack_alignment.ll: LLVM 12 has no equal of:
;>   @raised: the attribute alignstack
;> declare void @usual([2 x float], [2 x <4 x float>])
