; No tile gets a phi, not even the one that had one.
; RUN: cfgtool opt %s --passes=unify-loop-exits -S | grep -E 'x86_amx|x i32>' | grep -v declare
declare i1 @pick()

define void @f(ptr %p) {
entry:
  br label %loop
loop:
  %which = call i1 @pick()
  br i1 %which, label %some, label %rest
some:
  %wide = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  %one = load i32, ptr %p
  %first = call i1 @pick()
  br i1 %first, label %left, label %loop
rest:
  %narrow = call x86_amx @llvm.x86.tilezero.internal(i16 4, i16 8)
  %two = load i32, ptr %p
  %second = call i1 @pick()
  br i1 %second, label %right, label %loop
left:
  %t = phi x86_amx [ %wide, %some ]
  %i = phi i32 [ %one, %some ]
  store i32 %i, ptr %p
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %p, i64 64, x86_amx %t)
  ret void
right:
  store i32 %two, ptr %p
  call void @llvm.x86.tilestored64.internal(i16 4, i16 8, ptr %p, i64 64, x86_amx %narrow)
  ret void
}

; OUTPUT:
;>   %wide = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
;>   %0 = bitcast x86_amx %wide to <256 x i32>
;>   %narrow = call x86_amx @llvm.x86.tilezero.internal(i16 4, i16 8)
;>   %2 = bitcast x86_amx %narrow to <256 x i32>
;>   %carried = phi <256 x i32> [ %0, %some ], [ %2, %rest ]
;>   %4 = bitcast <256 x i32> %carried to x86_amx
;>   call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %p, i64 64, x86_amx %4)
;>   %5 = bitcast <256 x i32> %carried to x86_amx
;>   call void @llvm.x86.tilestored64.internal(i16 4, i16 8, ptr %p, i64 64, x86_amx %5)
