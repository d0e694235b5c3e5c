; All that LLVM 23 added.

source_filename = "additions"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm(target_features: "+sse2", target_cpu: "x86-64")
    "nop"
    "\09.text"
module asm
    "nop"
module asm(target_cpu: "znver3")
    "pause"

@bytes = global { b1, b8, b8, b24, b128, b128 } { b1 -1, b8 0, b8 -56, b24 7, b128 -5, b128 0 }
@byte_data = global { [2 x b8], [2 x b8], [2 x b32], [2 x b24], <2 x b8>, <2 x b16>, <2 x b128> } { [2 x b8] c"\01\02", [2 x b8] c"a\00", [2 x b32] [b32 1, b32 -2], [2 x b24] [b24 1, b24 2], <2 x b8> <b8 1, b8 2>, <2 x b16> splat (b16 3), <2 x b128> splat (b128 -3) }
@byte_address = global b64 bitcast (ptr @bytes to b64)
@halves = global { half, half, half, bfloat } { half 1.445310e+00, half 5.960460e-08, half -inf, bfloat 1.000980e-01 }
@floats = global [8 x float] [float 1.000000e-01, float -0.000000e+00, float 1.401300e-45, float f0x40490FDB, float +inf, float -qnan, float +nan(0x1), float -snan(0x2)]
@doubles = global [3 x double] [double 1.000000e-01, double f0x400921FB54442D18, double +snan(0x7FFFFFFFFFFFF)]
@extended = global [5 x x86_fp80] [x86_fp80 0.000000e+00, x86_fp80 1.000000e-01, x86_fp80 f0x4000C90FDAA22168C235, x86_fp80 +inf, x86_fp80 -snan(0x2)]
@quads = global [3 x fp128] [fp128 1.000000e-01, fp128 f0x4000921FB54442D10000000000000001, fp128 +nan(0x123456789ABCDEF0123)]
@pairs = global [3 x ppc_fp128] [ppc_fp128 1.000000e+00, ppc_fp128 f0x3CA1A62633145C07400921FB54442D18, ppc_fp128 -inf]
@splats = global { <2 x float>, <2 x ptr> } { <2 x float> splat (float 1.000000e-01), <2 x ptr> zeroinitializer }
@named = global i32 0, !guid !0

define ptr @instructions(ptr dead_on_return %p, ptr dead_on_return(16) %q, i32 %x, <2 x float> %v, <2 x i32> %w) align 32 prefalign(128) {
  %signed = sitofp fast i32 %x to float
  %signed_some = sitofp nnan afn i32 %x to float
  %unsigned = uitofp fast nneg i32 %x to float
  %unsigned_some = uitofp reassoc nnan i32 %x to float
  %unsigned_old = uitofp nneg i32 %x to float
  %most = atomicrmw fmaximumnum ptr %p, float %signed monotonic, align 4
  %least = atomicrmw fminimumnum ptr %p, float %signed monotonic, align 4
  %each = atomicrmw volatile elementwise fadd ptr %p, <2 x float> %v monotonic, align 8
  %each_swap = atomicrmw elementwise xchg ptr %p, <2 x i32> %w acquire, align 8
  %whole = atomicrmw add ptr %p, <2 x i32> %w seq_cst, align 8
  %word = bitcast i32 %x to b32
  store atomic b32 %word, ptr %q monotonic, align 4
  %address = bitcast ptr %p to b64
  %lanes = bitcast b64 %address to <2 x b32>
  %pointer = bitcast <2 x b32> %lanes to ptr
  ret ptr %pointer
}

declare void @preferred() prefalign(8)

declare zeroext b8 @byte_attributes(b8 noundef)

; Function Attrs: flatten noipa nooutline
declare void @flags() #0

; Function Attrs: denormal_fpenv(preservesign)
declare void @denormal_both() #1

; Function Attrs: denormal_fpenv(float: positivezero)
declare void @denormal_float() #2

; Function Attrs: denormal_fpenv(dynamic|ieee, float: preservesign|ieee)
declare void @denormal_pairs() #3

; Function Attrs: denormal_fpenv(ieee)
declare void @denormal_default() #4

; Function Attrs: memory(read, target_mem: write)
declare void @target_both() #5

; Function Attrs: memory(inaccessiblemem: read, target_mem0: write, target_mem1: read)
declare void @target_each() #6

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare ptr @llvm.returnaddress.p0(i32 immarg) #7

; Function Attrs: nounwind
declare void @llvm.clear_cache.p0(ptr, ptr) #8

declare target("wasm.externref") @reference(target("wasm.funcref"))

attributes #0 = { flatten noipa nooutline }
attributes #1 = { denormal_fpenv(preservesign) }
attributes #2 = { denormal_fpenv(float: positivezero) }
attributes #3 = { denormal_fpenv(dynamic|ieee, float: preservesign|ieee) }
attributes #4 = { denormal_fpenv(ieee) }
attributes #5 = { memory(read, target_mem: write) }
attributes #6 = { memory(inaccessiblemem: read, target_mem0: write, target_mem1: read) }
attributes #7 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #8 = { nounwind }

!types = !{!1, !4, !5}
!llvm.dbg.cu = !{!6, !7}
!llvm.module.flags = !{!8}

!0 = !{i64 -81985529216486896}
!1 = !DIBasicType(name: "int", scope: !3, file: !2, line: 7, size: 32, encoding: DW_ATE_signed)
!2 = !DIFile(filename: "a", directory: "b")
!3 = !DINamespace(name: "space", scope: null)
!4 = !DIFixedPointType(name: "ratio", scope: !3, file: !2, line: 8, size: 32, encoding: DW_ATE_signed_fixed, kind: Rational, numerator: -3, denominator: -36893488147419103232)
!5 = !DIFixedPointType(name: "binary", size: 32, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)
!6 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, isOptimized: false, runtimeVersion: 0, emissionKind: NoDebug, sdk: "sdk", dialect: DW_LLVM_LANG_DIALECT_simt)
!7 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, isOptimized: false, runtimeVersion: 0, emissionKind: NoDebug, dialect: DW_LLVM_LANG_DIALECT_tile)
!8 = !{i32 2, !"Debug Info Version", i32 3}
