; Every type, constant and kind of global of LLVM 22.

source_filename = "globals \22and\22 constants"
target datalayout = "e-p:64:64"
target triple = "x86_64-unknown-linux-gnu"

module asm "nop"
module asm "\09.text"

%0 = type { i8, i16 }
%opaque = type opaque
%empty = type {}
%"packed struct" = type <{ i8, %0 }>

$any = comdat any
$exact = comdat exactmatch
$largest = comdat largest
$kept = comdat nodeduplicate
$same = comdat samesize

@0 = private constant %0 { i8 1, i16 -2 }
@external = external global %opaque
@any = linkonce_odr hidden global i32 0, comdat
@internal = internal unnamed_addr constant %empty zeroinitializer, comdat($exact), align 4294967296
@weak = weak protected local_unnamed_addr global i32 undef, section "data", comdat($largest)
@weak_odr = weak_odr dllexport global i32 poison, section "data", partition "part", comdat($kept)
@linkonce = linkonce dso_local addrspace(3) externally_initialized global i32 1, comdat($same)
@common = common global i32 0, code_model "large", align 4
@available = available_externally global i32 2, no_sanitize_address, no_sanitize_hwaddress, sanitize_address_dyninit
@extern_weak = extern_weak global i32, sanitize_memtag
@imported = external dllimport global i32, !note !0, !note !1
@appending = appending global [1 x i32] [i32 3]
@general = thread_local global i32 0
@dynamic = thread_local(localdynamic) global i32 0
@initial = thread_local(initialexec) global i32 0
@"local exec" = thread_local(localexec) global i32 0
@integers = constant { i1, i7, i32, i64, i64 } { i1 true, i7 -64, i32 -2147483648, i64 -9223372036854775808, i64 9223372036854775807 }
@wide = constant { i65, i128, i128, i256 } { i65 -1, i128 5, i128 170141183460469231731687303715884105727, i256 -9223372036854775808 }
@floats = constant { half, bfloat, float, float, double, double } { half 0xH3C00, bfloat 0xR3F80, float -0.000000e+00, float 0x7FF4000000000000, double 1.500000e+300, double 0x3FB999999999999B }
@wide_floats = constant { x86_fp80, fp128, ppc_fp128 } { x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL00000000000000014000921FB54442D1, ppc_fp128 0xM400921FB54442D183CA1A62633145C07 }
@strings = constant { [3 x i8], [3 x i8], [4 x i8], [4 x i8] } { [3 x i8] c"ab\00", [3 x i8] c"a\\\22", [4 x i8] c"\FF\80\0A\00", [4 x i8] c"a\00b\00" }
@data = constant { [2 x i16], [2 x i64], <2 x i8>, [2 x half], <2 x double> } { [2 x i16] [i16 -1, i16 2], [2 x i64] [i64 -1, i64 4294967296], <2 x i8> <i8 1, i8 2>, [2 x half] [half 0xH3C00, half 0xH0000], <2 x double> <double 1.000000e+00, double 2.000000e+00> }
@aggregates = constant { [2 x ptr], <2 x i1>, %"packed struct" } { [2 x ptr] [ptr @aggregates, ptr null], <2 x i1> <i1 true, i1 undef>, %"packed struct" <{ i8 1, %0 zeroinitializer }> }
@difference = constant i32 trunc (i64 sub (i64 ptrtoint (ptr @any to i64), i64 ptrtoaddr (ptr @weak to i64)) to i32)
@arithmetic = constant i64 xor (i64 add nuw nsw (i64 ptrtoint (ptr @any to i64), i64 1), i64 2)
@casts = constant [2 x ptr] [ptr inttoptr (i64 16 to ptr), ptr addrspacecast (ptr addrspace(3) @linkonce to ptr)]
@offsets = constant [3 x ptr] [ptr getelementptr (i8, ptr @any, i64 -1), ptr getelementptr inbounds nuw (%0, ptr @0, i64 0, i32 1), ptr getelementptr inbounds inrange(-8, 16) (i8, ptr @data, i64 8)]
@lanes = constant i32 extractelement (<2 x i32> bitcast (i64 ptrtoint (ptr @any to i64) to <2 x i32>), i32 1)
@signed = constant [2 x ptr] [ptr ptrauth (ptr @any, i32 2, i64 1234, ptr @weak, ptr null), ptr ptrauth (ptr @any, i32 0, i64 0, ptr @weak, ptr @common)]
@functions = constant [3 x ptr] [ptr dso_local_equivalent @decorated, ptr no_cfi @decorated, ptr blockaddress(@labels, %second)]

@alias = weak hidden unnamed_addr alias i32, ptr @any, partition "part"
@offset_alias = internal alias i8, getelementptr (i8, ptr @any, i64 1)
@thread_alias = thread_local(initialexec) alias i32, ptr @initial

@ifunc = dso_local ifunc void (), ptr @resolver, partition "other"

declare !note !0 extern_weak void @types(target("spirv.Image", void, 1, 0), <vscale x 4 x float>, ptr addrspace(16777215), [0 x {}], i8388608)

; Function Attrs: nounwind
declare x86_amx @llvm.x86.tilezero.internal(i16, i16) #0

declare amdgpu_kernel void @kernel() addrspace(1)

declare cc1023 void @1()

define linkonce_odr protected void @decorated() unnamed_addr section "text" partition "part" comdat($any) align 16 gc "shadow-stack" prefix i32 1 prologue i8 -112 personality ptr @resolver !note !1 {
  ret void
}

define ptr @resolver() {
  ret ptr blockaddress(@labels, %first)
}

define <vscale x 2 x i32> @labels(ptr %target) {
entry:
  store ptr blockaddress(@labels, %second), ptr %target, align 8
  indirectbr ptr %target, [label %first, label %second]

first:                                            ; preds = %entry
  ret <vscale x 2 x i32> shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> poison, i32 7, i64 0), <vscale x 2 x i32> poison, <vscale x 2 x i32> zeroinitializer)

second:                                           ; preds = %entry
  ret <vscale x 2 x i32> zeroinitializer
}

attributes #0 = { nounwind }

!named = !{!0, !2}
!\31odd\20name = !{}

!0 = !{!"text \00\FF", null, i64 -1, ptr @any, !1}
!1 = distinct !{}
!2 = !{!3, !""}
!3 = !{!2}
