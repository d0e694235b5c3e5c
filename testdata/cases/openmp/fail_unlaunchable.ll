; What the host could not launch is refused, also where the pass itself chose the function.
; RUN: cfgtool opt %s --passes=openmp-kernel -S
; RUN: for f in big_struct big_copy local_memory square contradiction garbled in_table with.dot; do cfgtool opt %s --passes=openmp-kernel --function=$f -S; done
; RUN: for t in x86_64-linux-gnu nvptx-nvidia-cuda amdgcn--amdpal r600-- spirv64-intel ''; do sed "s/\"nvptx64-nvidia-cuda/\"$t/" %s | cfgtool opt - --passes=openmp-kernel --function=fit -S; done

target triple = "nvptx64-nvidia-cuda"

@table = global [1 x ptr] [ptr @in_table]

define void @fit() {
  ret void
}
define void @wide(ptr %p, i128 %n) {
  ret void
}
define void @big_struct({ i32, i32, i8 } %s) {
  ret void
}
define void @big_copy(ptr byval([3 x float]) %v) {
  ret void
}
define void @local_memory(ptr addrspace(3) %p) {
  ret void
}
define void @square() "nvvm.reqntid"="16,16" {
  ret void
}
define void @contradiction() "nvvm.reqntid"="64" "nvvm.maxntid"="32" {
  ret void
}
define void @garbled() "nvvm.maxntid"="many" {
  ret void
}
define void @in_table() {
  ret void
}
define void @with.dot() {
  ret void
}

; OUTPUT:
;> cfgtool: error: fail_unlaunchable.ll: openmp-kernel: @wide cannot become a kernel: parameter 2 does not fit the 8 bytes that the host passes for it
;> exit status 1
;> cfgtool: error: fail_unlaunchable.ll: openmp-kernel: @big_struct cannot become a kernel: parameter 1 does not fit the 8 bytes that the host passes for it
;> cfgtool: error: fail_unlaunchable.ll: openmp-kernel: @big_copy cannot become a kernel: parameter 1 does not fit the 8 bytes that the host passes for it
;> cfgtool: error: fail_unlaunchable.ll: openmp-kernel: @local_memory cannot become a kernel: parameter 1 points into address space 3, of which the host has no addresses
;> cfgtool: error: fail_unlaunchable.ll: openmp-kernel: @square cannot become a kernel: its nvvm.reqntid needs a launch in more than one dimension
;> cfgtool: error: fail_unlaunchable.ll: openmp-kernel: @contradiction cannot become a kernel: its nvvm.reqntid leaves no number of threads
;> cfgtool: error: fail_unlaunchable.ll: openmp-kernel: @garbled cannot become a kernel: its nvvm.maxntid is malformed
;> cfgtool: error: fail_unlaunchable.ll: openmp-kernel: @in_table cannot become a kernel: the module may call it through a pointer
;> cfgtool: error: fail_unlaunchable.ll: openmp-kernel: @with.dot cannot become a kernel: PTX cannot spell its name
;> exit status 1
;> cfgtool: error: <stdin>: openmp-kernel: @fit cannot become a kernel: the target must be amdgcn-amd-amdhsa or nvptx64-nvidia-cuda, but the module names x86_64-linux-gnu
;> cfgtool: error: <stdin>: openmp-kernel: @fit cannot become a kernel: the target must be amdgcn-amd-amdhsa or nvptx64-nvidia-cuda, but the module names nvptx-nvidia-cuda
;> cfgtool: error: <stdin>: openmp-kernel: @fit cannot become a kernel: the target must be amdgcn-amd-amdhsa or nvptx64-nvidia-cuda, but the module names amdgcn--amdpal
;> cfgtool: error: <stdin>: openmp-kernel: @fit cannot become a kernel: the target must be amdgcn-amd-amdhsa or nvptx64-nvidia-cuda, but the module names r600--
;> cfgtool: error: <stdin>: openmp-kernel: @fit cannot become a kernel: the target must be amdgcn-amd-amdhsa or nvptx64-nvidia-cuda, but the module names spirv64-intel
;> cfgtool: error: <stdin>: openmp-kernel: @fit cannot become a kernel: the target must be amdgcn-amd-amdhsa or nvptx64-nvidia-cuda, but the module names none
;> exit status 1
