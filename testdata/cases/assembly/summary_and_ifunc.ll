; With a summary, the ifunc must be the last global in the bitcode. MemProf's records are a loss.
; RUN: cfgtool opt %s --allow-loss | cfgtool dump --records - | grep -oE '^  (FUNCTION|IFUNC) [0-9]' | cut -d' ' -f3
@chosen = ifunc void (), ptr @resolver

define ptr @resolver() {
  ret ptr null
}

^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = gv: (name: "resolver", summaries: (function: (module: ^0, insts: 1, callsites: ((callee: ^1, clones: (0), stackIds: (7))))))

; OUTPUT:
;> cfgtool: warning: the output leaves out the MemProf records of the LTO summary
;> FUNCTION
;> IFUNC
