; The handles that clang loads from globals, and the addresses of logical SPIR-V, are computed again at their uses.
; RUN: cfgtool structurize %s --target=simt --verify-each -S | grep -E 'phi|= load|= call'
target triple = "spirv-unknown-vulkan1.3-compute"

@buffer = internal global target("spirv.VulkanBuffer", [0 x i32], 12, 1) poison

declare ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1), i32)

define void @f(i1 %stop) {
entry:
  br label %head
head:
  br i1 %stop, label %end, label %body
body:
  %handle = load target("spirv.VulkanBuffer", [0 x i32], 12, 1), ptr @buffer
  %address = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %handle, i32 0)
  %again = load i1, ptr addrspace(11) %address
  br i1 %again, label %head, label %found
found:
  store i32 1, ptr addrspace(11) %address
  br label %end
end:
  ret void
}

; OUTPUT:
;>   %handle = load target("spirv.VulkanBuffer", [0 x i32], 12, 1), ptr @buffer
;>   %address = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %handle, i32 0)
;>   %again = load i1, ptr addrspace(11) %address
;>   %selector = phi i32 [ 6, %head ], [ 5, %body ]
;>   %selected = phi i1 [ false, %head ], [ %again, %body ]
;>   %0 = load target("spirv.VulkanBuffer", [0 x i32], 12, 1), ptr @buffer
;>   %1 = call ptr addrspace(11) @llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t(target("spirv.VulkanBuffer", [0 x i32], 12, 1) %0, i32 0)
