; The mark of LLVM 16 stays in text, unless that is meant for a release that refuses it.
; RUN: cfgtool opt %s -S | grep '^@pointer'
; RUN: cfgtool opt %s --dialect=22 -S | grep '^@pointer'
; RUN: cfgtool opt %s | cfgtool dump - | grep '^@pointer'
@table = external constant { [3 x ptr] }
@pointer = constant ptr getelementptr inbounds ({ [3 x ptr] }, ptr @table, i64 0, inrange i32 0, i64 2)

; OUTPUT:
;> @pointer = constant ptr getelementptr inbounds ({ [3 x ptr] }, ptr @table, i64 0, inrange i32 0, i64 2)
;> @pointer = constant ptr getelementptr inbounds ({ [3 x ptr] }, ptr @table, i64 0, i32 0, i64 2)
;> @pointer = constant ptr getelementptr inbounds ({ [3 x ptr] }, ptr @table, i64 0, i32 0, i64 2)
