; The address of a global is no number, and folded cases must differ as others do.
; RUN: cfgtool verify %s
; RUN: sed 's/ptr @f to/ptr null to/' %s | cfgtool verify -
define void @f(i64 %x) {
  switch i64 %x, label %done [
    i64 0, label %done
    i64 ptrtoint (ptr @f to i64), label %done
  ]
done:
  ret void
}

; OUTPUT:
;> cfgtool: error: fail_case_does_not_fold.ll:5:3: @f, block 0, instruction 0 (switch): a case is not a plain integer
;>   switch i64 %x, label %done [
;>   ^
;> exit status 1
;> cfgtool: error: <stdin>:5:3: @f, block 0, instruction 0 (switch): two cases have the same value
;>   switch i64 %x, label %done [
;>   ^
;> exit status 1
