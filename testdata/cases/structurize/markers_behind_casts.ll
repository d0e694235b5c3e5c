; The end marker's cast no longer dominates it, and a phi might also bring it a pointer into %kept.
; So %brief loses all its markers, and %kept none.
; RUN: cfgtool structurize %s --target=simt -S | grep -E 'call void @llvm.lifetime|phi'
declare i1 @pick()
declare void @use(i8*)
declare void @llvm.lifetime.start.p0i8(i64, i8*)
declare void @llvm.lifetime.end.p0i8(i64, i8*)

define void @f() {
entry:
  %kept = alloca i8
  %brief = alloca i64
  call void @llvm.lifetime.start.p0i8(i64 1, i8* %kept)
  br label %loop
loop:
  %early = call i1 @pick()
  br i1 %early, label %other, label %inside
inside:
  %bytes = bitcast i64* %brief to i8*
  call void @llvm.lifetime.start.p0i8(i64 8, i8* %bytes)
  call void @use(i8* %bytes)
  %again = call i1 @pick()
  br i1 %again, label %loop, label %after
after:
  %nested = getelementptr i8, i8* %bytes, i64 0
  call void @llvm.lifetime.end.p0i8(i64 8, i8* %nested)
  br label %done
other:
  call void @use(i8* %kept)
  br label %done
done:
  call void @llvm.lifetime.end.p0i8(i64 1, i8* %kept)
  ret void
}

; OUTPUT:
;>   call void @llvm.lifetime.start.p0i8(i64 1, i8* %kept)
;>   %selector = phi i32 [ 6, %loop ], [ 5, %inside ]
;>   %selected = phi i1 [ false, %loop ], [ %again, %inside ]
;>   %carried = phi i8* [ poison, %loop ], [ %bytes, %inside ]
;>   call void @llvm.lifetime.end.p0i8(i64 1, i8* %kept)
