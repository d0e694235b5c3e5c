; Nothing refers to a kernel, so it gets a linkage under which it is kept, and leaves its comdat.
; RUN: cfgtool opt %s --passes=openmp-kernel -S | grep ^define

target triple = "amdgcn-amd-amdhsa"

$inline = comdat any

@llvm.used = appending global [1 x ptr] [ptr @kept], section "llvm.metadata"

define linkonce_odr hidden void @inline() unnamed_addr comdat {
  ret void
}
define linkonce void @replaceable() {
  ret void
}
define available_externally void @borrowed() {
  ret void
}
define weak void @weak() {
  ret void
}
define void @kept() {
  ret void
}

; OUTPUT:
;> define weak_odr protected amdgpu_kernel void @inline(ptr %dyn_ptr) #0 {
;> define weak protected amdgpu_kernel void @replaceable(ptr %dyn_ptr) #0 {
;> define weak_odr protected amdgpu_kernel void @borrowed(ptr %dyn_ptr) #0 {
;> define weak protected amdgpu_kernel void @weak(ptr %dyn_ptr) #0 {
;> define protected amdgpu_kernel void @kept(ptr %dyn_ptr) #0 {
