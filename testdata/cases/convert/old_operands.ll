; What old files hold and later releases refuse: a layout for floats of no size, as in some DXIL,
; and a masked access with an alignment of 0.
; RUN: cfgtool opt %s --dialect=12 -S | grep -E 'datalayout|call'
target datalayout = "e-m:e-p:32:32-f32:32-f:64:64-n8:16:32:64"

declare void @llvm.masked.store.v2i8.p0v2i8(<2 x i8>, <2 x i8>*, i32, <2 x i1>)

define void @f(<2 x i8> %v, <2 x i8>* %p, <2 x i1> %mask) {
  call void @llvm.masked.store.v2i8.p0v2i8(<2 x i8> %v, <2 x i8>* %p, i32 0, <2 x i1> %mask)
  ret void
}

; OUTPUT:
;> target datalayout = "e-m:e-p:32:32-f32:32-n8:16:32:64"
;>   call void @llvm.masked.store.v2i8.p0v2i8(<2 x i8> %v, <2 x i8>* %p, i32 1, <2 x i1> %mask)
