; An offset in bytes becomes a member of its base, or a count of what is loaded there. One that is
; neither stays as it is.
; RUN: cfgtool opt %s --dialect=14 -S

target datalayout = "e-i64:64"

%Inner = type { i16, [3 x ptr] }
%Outer = type { i8, %Inner }

@outer = global %Outer zeroinitializer
@member = global ptr getelementptr inbounds (i8, ptr @outer, i64 16)

define void @f(ptr sret(%Inner) %result, ptr %numbers, i64 %i) {
  %slot = alloca %Outer
  %inner = getelementptr inbounds i8, ptr %slot, i64 8
  %last = getelementptr inbounds i8, ptr %inner, i64 24
  store ptr %slot, ptr %last
  %second = getelementptr i8, ptr %result, i32 16
  %padding = getelementptr i8, ptr @outer, i64 3
  %beyond = getelementptr i8, ptr @outer, i64 40
  %before = getelementptr i8, ptr %numbers, i64 -8
  store float 1.0, ptr %before
  %any = getelementptr [4 x i8], ptr %numbers, i64 %i
  store float 2.0, ptr %any
  %unaligned = getelementptr i8, ptr %numbers, i64 6
  store float 3.0, ptr %unaligned, align 1
  ret void
}

; OUTPUT:
;> target datalayout = "e-i64:64"
;>
;> %Inner = type { i16, [3 x %Outer*] }
;> %Outer = type { i8, %Inner }
;>
;> @outer = global %Outer zeroinitializer
;> @member = global %Outer** getelementptr ([3 x %Outer*], [3 x %Outer*]* getelementptr inbounds (%Outer, %Outer* @outer, i64 0, i32 1, i32 1), i32 0, i32 0)
;>
;> define void @f(%Inner* sret(%Inner) %result, float* %numbers, i64 %i) {
;>   %slot = alloca %Outer
;>   %1 = bitcast float* %numbers to i8*
;>   %inner = getelementptr inbounds %Outer, %Outer* %slot, i64 0, i32 1
;>   %last = getelementptr inbounds %Inner, %Inner* %inner, i64 0, i32 1, i64 2
;>   store %Outer* %slot, %Outer** %last
;>   %second = getelementptr %Inner, %Inner* %result, i32 0, i32 1, i32 1
;>   %padding = getelementptr i8, i8* getelementptr inbounds (%Outer, %Outer* @outer, i32 0, i32 0), i64 3
;>   %beyond = getelementptr i8, i8* getelementptr inbounds (%Outer, %Outer* @outer, i32 0, i32 0), i64 40
;>   %before = getelementptr float, float* %numbers, i64 -2
;>   store float 1.000000e+00, float* %before
;>   %any = getelementptr float, float* %numbers, i64 %i
;>   store float 2.000000e+00, float* %any
;>   %unaligned = getelementptr i8, i8* %1, i64 6
;>   %2 = bitcast i8* %unaligned to float*
;>   store float 3.000000e+00, float* %2, align 1
;>   ret void
;> }
