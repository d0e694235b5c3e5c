; Spellings that LLVM reads but never prints: no space after a length, short hexadecimal floats, one
; name for all overloads of an intrinsic, and cases that fold to integers.
; RUN: cfgtool opt %s -o - | cfgtool dump -
@array = global [2x [1x <2x i8>]] zeroinitializer
@half = global half 0xH1
@padded = global half 0xH00003C00
@extended = global x86_fp80 0xK00008
@quad = global fp128 0xL1
@quad_words = global fp128 0xL00000000000000013F
@pair = global ppc_fp128 0xM3FF

define i16 @overloads(i8 %a, i16 %b, i32 %c) {
  %first = call i8 @llvm.umax(i8 %a, i8 1)
  %second = call i16 @llvm.umax(i16 %b, i16 1)
  %third = call i32 @llvm.umax(i32 %c, i32 1)
  %again = call i16 @llvm.umax(i16 %second, i16 2)
  ret i16 %again
}

define void @cases(i16 %x) {
  switch i16 %x, label %done [
    i16 ptrtoint (ptr inttoptr (i64 66560 to ptr) to i16), label %done
    i16 ptrtoint (ptr null to i16), label %done
    i16 sub (i16 1, i16 trunc (i32 65539 to i16)), label %done
  ]
done:
  ret void
}

; OUTPUT:
;> @array = global [2 x [1 x <2 x i8>]] zeroinitializer
;> @half = global half 0xH0001
;> @padded = global half 0xH3C00
;> @extended = global x86_fp80 0xK00000000000000000008
;> @quad = global fp128 0xL00000000000000000000000000000001
;> @quad_words = global fp128 0xL0000000000000001000000000000003F
;> @pair = global ppc_fp128 0xM000000000000000000000000000003FF
;>
;> define i16 @overloads(i8 %a, i16 %b, i32 %c) {
;>   %first = call i8 @llvm.umax(i8 %a, i8 1)
;>   %second = call i16 @llvm.umax.1(i16 %b, i16 1)
;>   %third = call i32 @llvm.umax.2(i32 %c, i32 1)
;>   %again = call i16 @llvm.umax.1(i16 %second, i16 2)
;>   ret i16 %again
;> }
;>
;> define void @cases(i16 %x) {
;>   switch i16 %x, label %done [
;>     i16 1024, label %done
;>     i16 0, label %done
;>     i16 -2, label %done
;>   ]
;>
;> done:                                             ; preds = %0, %0, %0, %0
;>   ret void
;> }
;>
;> declare i8 @llvm.umax(i8, i8)
;>
;> declare i16 @llvm.umax.1(i16, i16)
;>
;> declare i32 @llvm.umax.2(i32, i32)
