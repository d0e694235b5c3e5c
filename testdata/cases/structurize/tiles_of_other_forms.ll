; A constant tile keeps its value, and no cast of a tile feeds another. A late shape is an obstacle.
; RUN: cfgtool structurize %s --target=simt --allow-unstructured -S | sed -n '/@bytes/,/^}/p' | grep -E 'x86_amx|x i(8|32)>'
define void @bytes(i1 %c, i1 %d, ptr %p, <1024 x i8> %given) {
entry:
  %tile = call x86_amx @llvm.x86.cast.vector.to.tile.v1024i8(<1024 x i8> %given)
  br i1 %c, label %test, label %zero
test:
  br i1 %d, label %join, label %zero
zero:
  store i8 0, ptr %p
  br label %join
join:
  %chosen = phi x86_amx [ %tile, %test ], [ bitcast (<256 x i32> zeroinitializer to x86_amx), %zero ]
  %back = call <1024 x i8> @llvm.x86.cast.tile.to.vector.v1024i8(x86_amx %chosen)
  store <1024 x i8> %back, ptr %p
  ret void
}

define void @late_shape(i1 %c, i1 %d, ptr %p) {
entry:
  br i1 %c, label %test, label %shared
test:
  br i1 %d, label %out, label %shared
shared:
  %rows = load i16, ptr %p
  %tile = call x86_amx @llvm.x86.tilezero.internal(i16 %rows, i16 64)
  br label %out
out:
  ret void
}

; OUTPUT:
;> cfgtool: warning: structurizecfg: @late_shape: left as it is: the shape of an AMX tile is computed after the entry block
;> define void @bytes(i1 %c, i1 %d, ptr %p, <1024 x i8> %given) {
;>   %tile = call x86_amx @llvm.x86.cast.vector.to.tile.v1024i8(<1024 x i8> %given)
;>   %0 = bitcast <1024 x i8> %given to <256 x i32>
;>   %chosen = phi <256 x i32> [ zeroinitializer, %zero ], [ %0, %guard ]
;>   %2 = bitcast <256 x i32> %chosen to <1024 x i8>
;>   store <1024 x i8> %2, ptr %p
