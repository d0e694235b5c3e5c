; An intrinsic of one target is kept if the release is known to have had it, even one since retired.
; RUN: cfgtool opt %s --dialect=7 -S | grep call
define i32 @f(i32 %x) {
  call void @llvm.nvvm.barrier0()
  call void @llvm.x86.sse2.pause()
  %a = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  %b = call i32 @llvm.amdgcn.readlane.i32(i32 %a, i32 1)
  ret i32 %b
}

; OUTPUT:
;>   call void @llvm.nvvm.barrier0()
;>   call void @llvm.x86.sse2.pause()
;>   %a = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
;>   %b = call i32 @llvm.amdgcn.readlane(i32 %a, i32 1)
