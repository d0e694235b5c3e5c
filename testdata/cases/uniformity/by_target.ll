; R600 has constant buffers, but no scalar registers. NVPTX's threads need not load together.
; RUN: cfgtool analyze %s --show=uniformity --gpu=r600 --function=vertex
; RUN: cfgtool analyze %s --show=uniformity --gpu=nvptx --function=kernel

define amdgpu_vs void @vertex(float inreg %input) {
entry:
  %first_buffer = load float, ptr addrspace(8) null
  %last_buffer = load float, ptr addrspace(23) null
  %beyond = load float, ptr addrspace(24) null
  ret void
}

define ptx_kernel void @kernel(ptr addrspace(1) %flag) {
entry:
  %plain = load i1, ptr addrspace(1) %flag
  %volatile = load volatile i1, ptr addrspace(1) %flag
  %count = call i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32 0, i1 %volatile)
  ret void
}

declare i32 @llvm.nvvm.barrier.cta.red.popc.aligned.all(i32, i1)

; OUTPUT:
;> @vertex
;>   uniformity: target r600
;>     branches: none
;>     cycles: none
;>     values
;>       %input: divergent; it is a source of divergence (argument)
;>       %first_buffer: uniform
;>       %last_buffer: uniform
;>       %beyond: divergent; it is a source of divergence (load)
;> @kernel
;>   uniformity: target nvptx
;>     branches: none
;>     cycles: none
;>     values
;>       %flag: uniform
;>       %plain: uniform
;>       %volatile: divergent; it is a source of divergence (load)
;>       %count: uniform
