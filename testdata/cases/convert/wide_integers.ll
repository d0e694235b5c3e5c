; Before LLVM 18, x86 aligns an i128 to 8 bytes, so what would move is padded.
; RUN: cfgtool opt %s --dialect=16 -S
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%Moves = type { i8, i128, i8 }
%Stays = type { i128, i128 }

@table = global [1 x %Moves] [%Moves { i8 1, i128 2, i8 3 }]
@last = global ptr getelementptr (%Moves, ptr @table, i64 0, i32 2)

define { i64, i128 } @f(ptr byval(%Moves) %p, i64 %n) {
  %slot = alloca %Stays
  %field = getelementptr %Moves, ptr %p, i64 %n, i32 1
  %pair = load { i64, i128 }, ptr %field
  ret { i64, i128 } %pair
}

; OUTPUT:
;> target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128"
;> target triple = "x86_64-pc-linux-gnu"
;>
;> %Moves = type { i8, i128, i8 }
;> %Stays = type { i128, i128 }
;> %Moves.padded = type <{ i8, [15 x i8], i128, i8, [15 x i8] }>
;>
;> @table = global [1 x %Moves.padded] [%Moves.padded <{ i8 1, [15 x i8] zeroinitializer, i128 2, i8 3, [15 x i8] zeroinitializer }>], align 16
;> @last = global ptr getelementptr (%Moves.padded, ptr @table, i64 0, i32 3)
;>
;> define { i64, i128 } @f(ptr align 16 byval(%Moves.padded) %p, i64 %n) {
;>   %slot = alloca %Stays, align 16
;>   %field = getelementptr %Moves.padded, ptr %p, i64 %n, i32 2
;>   %1 = load <{ i64, [8 x i8], i128 }>, ptr %field, align 16
;>   %2 = extractvalue <{ i64, [8 x i8], i128 }> %1, 0
;>   %3 = insertvalue { i64, i128 } undef, i64 %2, 0
;>   %4 = extractvalue <{ i64, [8 x i8], i128 }> %1, 2
;>   %pair = insertvalue { i64, i128 } %3, i128 %4, 1
;>   ret { i64, i128 } %pair
;> }
