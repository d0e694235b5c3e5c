; The first release with an intrinsic's new name keeps it.
; RUN: cfgtool opt %s --dialect=21 -S | grep call
; RUN: cfgtool opt %s --dialect=20 -S | grep call
define void @f() {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)

; OUTPUT:
;>   call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
;>   call void @llvm.nvvm.barrier0()
