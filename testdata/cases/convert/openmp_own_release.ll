; Text counts as LLVM 22, so converting it to that crosses no change of the names in the runtime.
; RUN: cfgtool opt %s --dialect=22 -S
declare void @__kmpc_parallel_51()

define void @region() {
  call void @__kmpc_parallel_51()
  ret void
}

; OUTPUT:
;> declare void @__kmpc_parallel_51()
;>
;> define void @region() {
;>   call void @__kmpc_parallel_51()
;>   ret void
;> }
