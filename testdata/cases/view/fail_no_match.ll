; RUN: cfgtool view %s --match=kernel
define void @main() {
  ret void
}

; OUTPUT:
;> cfgtool: error: fail_no_match.ll: no function has 'kernel' in its name
;> exit status 1
