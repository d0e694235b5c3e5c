; What the release lacks as a keyword is printed as a number.
; RUN: cfgtool opt %s --dialect=6 | cfgtool dump - | grep -E 'cc|declare'
; RUN: cfgtool opt %s --dialect=22 | cfgtool dump - | grep -E 'cc|declare'
declare cc 102 void @streaming()
declare cc 81 void @retired()
!named = !{!0}
!0 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !{})

; OUTPUT:
;> declare cc102 void @streaming()
;> declare hhvmcc void @retired()
;> !0 = !DISubroutineType(cc: 199, types: !1)
;> declare aarch64_sme_preservemost_from_x0 void @streaming()
;> declare cc81 void @retired()
;> !0 = !DISubroutineType(cc: DW_CC_LLVM_DeviceKernel, types: !1)
