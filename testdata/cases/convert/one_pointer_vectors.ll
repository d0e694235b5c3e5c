; LLVM 7 casts a pointer to a vector of one, but not back.
; RUN: cfgtool opt %s --dialect=7 -S
define i32 @f(<1 x ptr> %v, ptr %p, <1 x i64> %i) {
  %first = bitcast <1 x ptr> %v to ptr
  %x = load i32, ptr %first
  %members = getelementptr i32, ptr %p, <1 x i64> %i
  %member = bitcast <1 x ptr> %members to ptr
  store i32 %x, ptr %member
  ret i32 %x
}

define <1 x ptr> @back(ptr %p) {
  %v = bitcast ptr %p to <1 x ptr>
  ret <1 x ptr> %v
}

; OUTPUT:
;> define i32 @f(<1 x i8*> %v, i32* %p, <1 x i64> %i) {
;>   %first = extractelement <1 x i8*> %v, i32 0
;>   %1 = bitcast i8* %first to i32*
;>   %x = load i32, i32* %1
;>   %members = getelementptr i32, i32* %p, <1 x i64> %i
;>   %2 = bitcast <1 x i32*> %members to <1 x i8*>
;>   %member = extractelement <1 x i8*> %2, i32 0
;>   %3 = bitcast i8* %member to i32*
;>   store i32 %x, i32* %3
;>   ret i32 %x
;> }
;>
;> define <1 x i8*> @back(i8* %p) {
;>   %v = bitcast i8* %p to <1 x i8*>
;>   ret <1 x i8*> %v
;> }
