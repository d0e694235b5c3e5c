; Each attribute of a function, the addresses of intrinsics and the losses are in the one list.
; RUN: cfgtool opt %s --dialect=8
declare void @llvm.va_end.p0(ptr)

define void @f(ptr byref(i8) %p, ptr swiftasync %q) fn_ret_thunk_extern "probe-stack"="inline-asm" "zero-call-used-regs"="all" strictfp {
  %x = call double @llvm.experimental.constrained.fadd.f64(double 1.0, double 2.0, metadata !"round.tonearestaway", metadata !"fpexcept.strict") strictfp
  %time = call i64 @llvm.readsteadycounter()
  ret void
}

!named = !{!0, !1}
!llvm.module.flags = !{!2}
!0 = !{ptr @llvm.va_end.p0}
!1 = !DIStringType(name: "text", size: 32)
!2 = !{i32 2, !"Debug Info Version", i32 3}

; OUTPUT:
;> cfgtool: error: fail_all_in_one_run.ll: LLVM 8 has no equal of:
;>   @llvm.va_end.p0: the address of an intrinsic that must change
;>   @f: llvm.readsteadycounter
;>   @f: the attribute "probe-stack"
;>   @f: the attribute "zero-call-used-regs"
;>   @f: the attribute byref
;>   @f: the attribute fn_ret_thunk_extern
;>   @f: the attribute swiftasync
;>   @f: the rounding mode round.tonearestaway
;>   debug info: the details of each DIStringType
;> exit status 1
