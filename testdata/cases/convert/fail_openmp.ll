; A kernel is refused by a release whose runtime starts kernels in another way.
; RUN: cfgtool opt %s --dialect=19
; RUN: cfgtool opt %s --dialect=14
target triple = "nvptx64-nvidia-cuda"

declare i32 @__kmpc_target_init(ptr, i8, i1)

define void @kernel() {
  %role = call i32 @__kmpc_target_init(ptr null, i8 2, i1 false)
  ret void
}

; OUTPUT:
;> cfgtool: error: fail_openmp.ll: LLVM 19 has no equal of:
;>   @kernel: __kmpc_target_init of LLVM 17's OpenMP runtime
;> exit status 1
;> cfgtool: error: fail_openmp.ll: LLVM 14 has no equal of:
;>   @kernel: __kmpc_target_init of LLVM 16's OpenMP runtime
;> exit status 1
