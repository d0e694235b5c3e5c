; A function that the runtime of another release lacks is refused.
; RUN: cfgtool opt %s --dialect=23 -S
declare void @__kmpc_parallel_51()

define void @region() {
  call void @__kmpc_parallel_51()
  ret void
}

; OUTPUT:
;> cfgtool: error: fail_openmp_name.ll: LLVM 23 has no equal of:
;>   @region: __kmpc_parallel_51 of LLVM 21's OpenMP runtime
;> exit status 1
