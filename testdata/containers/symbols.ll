; Each way in which a global does or does not appear in an archive's index.
target datalayout = "e-m:x-p:32:32-i64:64-n8:16:32-S32"
target triple = "i686-pc-windows-msvc"

module asm ".globl _in_asm"
module asm "_in_asm: ret"

@variable = global i32 0
@tentative = common global i32 0
@"\01verbatim" = weak hidden global i32 0
@0 = global i32 0
@internal = internal global i32 0
@elsewhere = available_externally global i32 0
@declared = external global i32
@llvm.used = appending global [1 x ptr] [ptr @internal], section "llvm.metadata"
@alias = alias void (i8, i64), ptr @standard

define linkonce_odr void @second() { ret void }
define void @"?decorated"() { ret void }
define x86_stdcallcc void @standard(i8, i64) { ret void }
define x86_stdcallcc void @copies(ptr sret(i64), ptr byval([5 x i32])) { ret void }
define x86_stdcallcc void @variadic(i32, ...) { ret void }
define x86_fastcallcc void @fast(i32) { ret void }
define x86_vectorcallcc void @vector(<4 x float>) { ret void }
