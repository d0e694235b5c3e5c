; Old attributes, overloads, arguments and module flags take today's form.
; RUN: cfgtool opt %s --dialect=6 | cfgtool opt - --dialect=23 -S
target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 7, void ()* @start }]

declare void @start() argmemonly readonly uwtable "denormal-fp-math"="preserve-sign" "null-pointer-is-valid"="true"

define i32 @f(i8* nocapture %to, <4 x i32>* %from, <4 x i1> %mask) {
  %slot = alloca [4 x i8]
  %start = getelementptr [4 x i8], [4 x i8]* %slot, i64 0, i64 0
  call void @llvm.lifetime.start.p0i8(i64 4, i8* %start)
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %to, i8* %start, i64 4, i32 2, i1 false)
  call void @llvm.va_end(i8* %to)
  %lanes = call <4 x i32> @llvm.masked.load.v4i32.p0v4i32(<4 x i32>* %from, i32 8, <4 x i1> %mask, <4 x i32> undef)
  %sum = call i32 @llvm.experimental.vector.reduce.add.i32.v4i32(<4 x i32> %lanes)
  %mode = call i32 @llvm.flt.rounds()
  ret i32 %sum
}

; A marker that names no slot takes the others with it.
define void @g(i1 %c) {
  %a = alloca i8
  %either = select i1 %c, i8* %a, i8* %a
  call void @llvm.lifetime.start.p0i8(i64 1, i8* %either)
  store i8 0, i8* %a
  call void @llvm.lifetime.end.p0i8(i64 1, i8* %a)
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 7, !"PIC Level", i32 2}

; OUTPUT:
;> target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
;> target triple = "x86_64-pc-linux-gnu"
;>
;> @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 7, ptr @start, ptr null }]
;>
;> ; Function Attrs: uwtable memory(argmem: read) null_pointer_is_valid denormal_fpenv(preservesign)
;> declare void @start() #0
;>
;> define i32 @f(ptr captures(none) %to, ptr %from, <4 x i1> %mask) {
;>   %slot = alloca [4 x i8]
;>   %start = getelementptr [4 x i8], ptr %slot, i64 0, i64 0
;>   call void @llvm.lifetime.start.p0(ptr %slot)
;>   call void @llvm.memcpy.p0.p0.i64(ptr align 2 %to, ptr align 2 %start, i64 4, i1 false)
;>   call void @llvm.va_end.p0(ptr %to)
;>   %lanes = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 8 %from, <4 x i1> %mask, <4 x i32> undef)
;>   %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %lanes)
;>   %mode = call i32 @llvm.get.rounding()
;>   ret i32 %sum
;> }
;>
;> define void @g(i1 %c) {
;>   %a = alloca i8
;>   %either = select i1 %c, ptr %a, ptr %a
;>   store i8 0, ptr %a
;>   ret void
;> }
;>
;> declare void @llvm.lifetime.start.p0(ptr)
;>
;> declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
;>
;> declare void @llvm.va_end.p0(ptr)
;>
;> declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, <4 x i1>, <4 x i32>)
;>
;> declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)
;>
;> declare i32 @llvm.get.rounding()
;>
;> attributes #0 = { uwtable memory(argmem: read) null_pointer_is_valid denormal_fpenv(preservesign) }
;>
;> !llvm.module.flags = !{!0}
;>
;> !0 = !{i32 8, !"PIC Level", i32 2}
