; A kernel that the module calls gets its arguments, and its work-group size, from any lane of its
; caller. A `byval` argument points to each lane's own copy.
; RUN: cfgtool analyze %s --show=uniformity

target triple = "spir64"

@table = addrspace(1) global ptr @in_table

declare i32 @lane()

define spir_kernel void @called(i32 %n) {
entry:
  ret void
}

define spir_kernel void @in_table(i32 %n) {
entry:
  ret void
}

define spir_kernel void @launched(i32 %n, ptr byval(i32) %copy, ptr %callee) {
entry:
  %lane = call i32 @lane()
  call void @called(i32 %lane)
  call void %callee(i32 %lane)
  ret void
}

; OUTPUT:
;> @called
;>   uniformity: target spirv
;>     branches: none
;>     cycles: none
;>     values
;>       %n: divergent; it is a source of divergence (argument)
;> @in_table
;>   uniformity: target spirv
;>     branches: none
;>     cycles: none
;>     values
;>       %n: divergent; it is a source of divergence (argument)
;> @launched
;>   uniformity: target spirv
;>     branches: none
;>     cycles: none
;>     values
;>       %n: uniform
;>       %copy: divergent; it is a source of divergence (argument)
;>       %callee: uniform
;>       %lane: divergent; it is a source of divergence (call @lane)
