; Before LLVM 21 a slot may have a flat address, which is not known to be the same in each lane.
; RUN: cfgtool analyze %s --show=uniformity

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @f() {
entry:
  %flat_slot = alloca i32
  store i32 0, i32* %flat_slot
  ret void
}

; OUTPUT:
;> @f
;>   uniformity: target amdgcn
;>     branches: none
;>     cycles: none
;>     values
;>       %flat_slot: divergent; it is a source of divergence (alloca)
