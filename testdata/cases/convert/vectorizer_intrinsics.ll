; What today's vectoriser makes of plain loops, and the copies that may call nothing.
; RUN: cfgtool opt %s --dialect=10 -S
; RUN: cfgtool opt %s --dialect=21 -S | grep 'call.*last'
define i32 @first(<2 x i8> %v) {
  %r = call i32 @llvm.experimental.cttz.elts.i32.v2i8(<2 x i8> %v, i1 false)
  ret i32 %r
}

define i32 @last(<2 x i32> %v, <2 x i1> %active) {
  %r = call i32 @llvm.experimental.vector.extract.last.active.v2i32(<2 x i32> %v, <2 x i1> %active, i32 -1)
  ret i32 %r
}

define <2 x i32> @partly(<2 x i32> %sum, <4 x i32> %v) {
  %r = call <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v4i32(<2 x i32> %sum, <4 x i32> %v)
  ret <2 x i32> %r
}

define void @inline(ptr %to, ptr %from, i8 %byte) {
  call void @llvm.memset.inline.p0.i64(ptr %from, i8 %byte, i64 3, i1 false)
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %to, ptr %from, i64 3, i1 true)
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %to, ptr %from, i64 0, i1 false)
  ret void
}

; OUTPUT:
;> define i32 @first(<2 x i8> %v) {
;>   %1 = icmp ne <2 x i8> %v, zeroinitializer
;>   %2 = extractelement <2 x i1> %1, i32 1
;>   %3 = select i1 %2, i32 1, i32 2
;>   %4 = extractelement <2 x i1> %1, i32 0
;>   %r = select i1 %4, i32 0, i32 %3
;>   ret i32 %r
;> }
;>
;> define i32 @last(<2 x i32> %v, <2 x i1> %active) {
;>   %1 = extractelement <2 x i1> %active, i32 0
;>   %2 = extractelement <2 x i32> %v, i32 0
;>   %3 = select i1 %1, i32 %2, i32 -1
;>   %4 = extractelement <2 x i1> %active, i32 1
;>   %5 = extractelement <2 x i32> %v, i32 1
;>   %r = select i1 %4, i32 %5, i32 %3
;>   ret i32 %r
;> }
;>
;> define <2 x i32> @partly(<2 x i32> %sum, <4 x i32> %v) {
;>   %1 = shufflevector <4 x i32> %v, <4 x i32> undef, <2 x i32> <i32 0, i32 1>
;>   %2 = add <2 x i32> %sum, %1
;>   %3 = shufflevector <4 x i32> %v, <4 x i32> undef, <2 x i32> <i32 2, i32 3>
;>   %r = add <2 x i32> %2, %3
;>   ret <2 x i32> %r
;> }
;>
;> define void @inline(<3 x i8>* %to, <3 x i8>* %from, i8 %byte) {
;>   %1 = insertelement <3 x i8> undef, i8 %byte, i32 0
;>   %2 = shufflevector <3 x i8> %1, <3 x i8> undef, <3 x i32> <i32 0, i32 0, i32 0>
;>   store <3 x i8> %2, <3 x i8>* %from, align 1
;>   %3 = load volatile <3 x i8>, <3 x i8>* %from, align 1
;>   store volatile <3 x i8> %3, <3 x i8>* %to, align 1
;>   ret void
;> }
;>   %r = call i32 @llvm.experimental.vector.extract.last.active.v2i32(<2 x i32> %v, <2 x i1> %active, i32 -1)
