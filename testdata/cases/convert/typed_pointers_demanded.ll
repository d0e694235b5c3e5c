; Attributes, intrinsics, inline assembly, atomics and LLVM's own lists demand their pointees. Old
; releases leave the types of attributes to the pointer.
; RUN: cfgtool opt %s --dialect=14 -S
; RUN: cfgtool opt %s --dialect=7 -S | grep -E 'byval|sret|asm|atomicrmw'

%S = type { i32, i32 }

@shared = addrspace(3) global [4 x float] undef
@generic = global ptr addrspacecast (ptr addrspace(3) @shared to ptr)
@table = constant { [2 x ptr] } { [2 x ptr] [ptr null, ptr @start] }
@point = global ptr getelementptr ({ [2 x ptr] }, ptr @table, i32 0, i32 0, i32 1)
@label = global ptr blockaddress(@jumps, %target)
@llvm.used = appending global [1 x ptr] [ptr @table], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr @table }]

@renamed = alias i64, ptr @table
@chosen = ifunc void (), ptr @choose

declare void @by_value(ptr sret({ ptr, i64 }), ptr byval(%S))
declare void @variadic(i32, ...)

define void @start() {
  ret void
}

define ptr @choose() {
  ret ptr @start
}

define void @jumps() {
  indirectbr ptr blockaddress(@jumps, %target), [label %target]
target:
  ret void
}

define void @passes(ptr %p) {
  store double 0.0, ptr %p
  call void @by_value(ptr sret({ ptr, i64 }) %p, ptr byval(%S) %p)
  call void (i32, ...) @variadic(i32 0, ptr byval([3 x i64]) %p)
  call void @start(i32 1)
  call void asm "", "=*m,r"(ptr elementtype(i16) %p, ptr %p)
  %old = atomicrmw add ptr %p, i32 1 seq_cst, align 4
  %swapped = cmpxchg ptr %p, ptr null, ptr @table seq_cst seq_cst, align 8
  ret void
}

define void @intrinsics(ptr %p, ptr addrspace(1) %q, <2 x i64> %offsets, <2 x i1> %mask) {
  call void @llvm.memcpy.p0.p1.i64(ptr %p, ptr addrspace(1) %q, i64 8, i1 false)
  %loaded = call <2 x ptr> @llvm.masked.load.v2p0.p0(ptr %p, <2 x i1> %mask, <2 x ptr> undef)
  %fields = getelementptr %S, <2 x ptr> %loaded, <2 x i64> %offsets, i32 1
  %gathered = call <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr> %fields, <2 x i1> %mask, <2 x i32> undef)
  %token = call ptr @llvm.invariant.start.p0(i64 8, ptr %p)
  call void @llvm.invariant.end.p0(ptr %token, i64 8, ptr %p)
  %flat = addrspacecast ptr addrspace(1) %q to ptr
  store float 0.0, ptr %flat
  ret void
}

declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)
declare <2 x ptr> @llvm.masked.load.v2p0.p0(ptr, <2 x i1>, <2 x ptr>)
declare <2 x i32> @llvm.masked.gather.v2i32.v2p0(<2 x ptr>, <2 x i1>, <2 x i32>)
declare ptr @llvm.invariant.start.p0(i64, ptr)
declare void @llvm.invariant.end.p0(ptr, i64, ptr)

!kernels = !{!0}
!0 = !{ptr @passes, ptr null}

; OUTPUT:
;> %S = type { i32, i32 }
;>
;> @shared = addrspace(3) global [4 x float] undef
;> @generic = global float* addrspacecast (float addrspace(3)* getelementptr inbounds ([4 x float], [4 x float] addrspace(3)* @shared, i32 0, i32 0) to float*)
;> @table = constant { [2 x void ()*] } { [2 x void ()*] [void ()* null, void ()* @start] }
;> @point = global void ()** getelementptr ({ [2 x void ()*] }, { [2 x void ()*] }* @table, i32 0, i32 0, i32 1)
;> @label = global i8* blockaddress(@jumps, %target)
;> @llvm.used = appending global [1 x i8*] [i8* bitcast ({ [2 x void ()*] }* @table to i8*)], section "llvm.metadata"
;> @llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 1, void ()* @start, i8* bitcast ({ [2 x void ()*] }* @table to i8*) }]
;>
;> @renamed = alias i64, bitcast ({ [2 x void ()*] }* @table to i64*)
;>
;> @chosen = ifunc void (), void ()* ()* @choose
;>
;> declare void @by_value({ i8*, i64 }* sret({ i8*, i64 }), %S* byval(%S))
;>
;> declare void @variadic(i32, ...)
;>
;> define void @start() {
;>   ret void
;> }
;>
;> define void ()* @choose() {
;>   ret void ()* @start
;> }
;>
;> define void @jumps() {
;>   indirectbr i8* blockaddress(@jumps, %target), [label %target]
;>
;> target:                                           ; preds = %0
;>   ret void
;> }
;>
;> define void @passes(i16* %p) {
;>   %1 = bitcast i16* %p to double*
;>   %2 = bitcast i16* %p to { i8*, i64 }*
;>   %3 = bitcast i16* %p to %S*
;>   %4 = bitcast i16* %p to [3 x i64]*
;>   %5 = bitcast i16* %p to i32*
;>   %6 = bitcast i16* %p to i8**
;>   store double 0.000000e+00, double* %1
;>   call void @by_value({ i8*, i64 }* sret({ i8*, i64 }) %2, %S* byval(%S) %3)
;>   call void (i32, ...) @variadic(i32 0, [3 x i64]* byval([3 x i64]) %4)
;>   call void bitcast (void ()* @start to void (i32)*)(i32 1)
;>   call void asm "", "=*m,r"(i16* elementtype(i16) %p, i16* %p)
;>   %old = atomicrmw add i32* %5, i32 1 seq_cst, align 4
;>   %swapped = cmpxchg i8** %6, i8* null, i8* bitcast ({ [2 x void ()*] }* @table to i8*) seq_cst seq_cst, align 8
;>   ret void
;> }
;>
;> define void @intrinsics(<2 x i8*>* %p, float addrspace(1)* %q, <2 x i64> %offsets, <2 x i1> %mask) {
;>   %1 = bitcast <2 x i8*>* %p to i8*
;>   %2 = bitcast float addrspace(1)* %q to i8 addrspace(1)*
;>   call void @llvm.memcpy.p0i8.p1i8.i64(i8* %1, i8 addrspace(1)* %2, i64 8, i1 false)
;>   %loaded = call <2 x i8*> @llvm.masked.load.v2p0i8.p0v2p0i8(<2 x i8*>* %p, i32 1, <2 x i1> %mask, <2 x i8*> undef)
;>   %3 = bitcast <2 x i8*> %loaded to <2 x %S*>
;>   %fields = getelementptr %S, <2 x %S*> %3, <2 x i64> %offsets, i32 1
;>   %gathered = call <2 x i32> @llvm.masked.gather.v2i32.v2p0i32(<2 x i32*> %fields, i32 1, <2 x i1> %mask, <2 x i32> undef)
;>   %token = call {}* @llvm.invariant.start.p0i8(i64 8, i8* %1)
;>   call void @llvm.invariant.end.p0i8({}* %token, i64 8, i8* %1)
;>   %flat = addrspacecast float addrspace(1)* %q to float*
;>   store float 0.000000e+00, float* %flat
;>   ret void
;> }
;>
;> declare void @llvm.memcpy.p0i8.p1i8.i64(i8*, i8 addrspace(1)*, i64, i1)
;>
;> declare {}* @llvm.invariant.start.p0i8(i64, i8*)
;>
;> declare void @llvm.invariant.end.p0i8({}*, i64, i8*)
;>
;> declare <2 x i8*> @llvm.masked.load.v2p0i8.p0v2p0i8(<2 x i8*>*, i32, <2 x i1>, <2 x i8*>)
;>
;> declare <2 x i32> @llvm.masked.gather.v2i32.v2p0i32(<2 x i32*>, i32, <2 x i1>, <2 x i32>)
;>
;> !kernels = !{!0}
;>
;> !0 = !{void (i16*)* @passes, i8* null}
;> declare void @by_value({ i8*, i64 }* sret, %S* byval)
;>   call void @by_value({ i8*, i64 }* sret %2, %S* byval %3)
;>   call void (i32, ...) @variadic(i32 0, [3 x i64]* byval %4)
;>   call void asm "", "=*m,r"(i16* %p, i16* %p)
;>   %old = atomicrmw add i32* %5, i32 1 seq_cst
