; All that has no equal is listed in one run, by function.
; RUN: cfgtool opt %s --dialect=8
@far = global i8 0, code_model "large"

declare void @by_reference(ptr byref(i64))
declare i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()

define bfloat @types(bfloat %x, <vscale x 2 x i32> %v) {
  ret bfloat %x
}

define tailcc void @calls(ptr %p) {
  %mask = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()
  %time = call i64 @llvm.readsteadycounter()
  call void %p() [ "kcfi"(i32 1) ]
  %old = atomicrmw add ptr %p, i32 1 seq_cst, align 2
  store ptr no_cfi @calls, ptr %p
  callbr void asm "", ""() to label %out []
out:
  ret void
}

; OUTPUT:
;> cfgtool: error: fail_no_equal.ll: LLVM 8 has no equal of:
;>   @far: a code model of its own
;>   @by_reference: the attribute byref
;>   @types: scalable vectors
;>   @types: the type bfloat
;>   @calls: an atomic operation that is aligned to less than its size
;>   @calls: callbr
;>   @calls: llvm.nvvm.read.ptx.sreg.clusterid.x, which it is not known to have
;>   @calls: llvm.readsteadycounter
;>   @calls: no_cfi
;>   @calls: the calling convention tailcc
;>   @calls: the operand bundle "kcfi"
;> exit status 1
