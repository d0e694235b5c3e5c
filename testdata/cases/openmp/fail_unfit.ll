; What cannot become a kernel.
; RUN: cfgtool opt %s --passes=openmp-kernel --function=has_result -S
; RUN: cfgtool opt %s --passes=openmp-kernel --function=called -S
; RUN: cfgtool opt %s --passes=openmp-kernel --function=variadic -S
; RUN: cfgtool opt %s --passes='openmp-kernel<generic;spmd>' -S

define i32 @has_result() {
  call void @called()
  ret i32 0
}

define void @called() {
  ret void
}

define void @variadic(...) {
  ret void
}

; OUTPUT:
;> cfgtool: error: fail_unfit.ll: openmp-kernel: @has_result cannot become a kernel: it returns a value
;> exit status 1
;> cfgtool: error: fail_unfit.ll: openmp-kernel: @called cannot become a kernel: the module calls it
;> exit status 1
;> cfgtool: error: fail_unfit.ll: openmp-kernel: @variadic cannot become a kernel: it is variadic
;> exit status 1
;> cfgtool: error: openmp-kernel: choose one of generic and spmd
;> See `cfgtool passes`.
;> exit status 2
