; Options that exclude each other.
; RUN: cfgtool opt %s --passes='structurizecfg<simt;wasm>' -S
; RUN: cfgtool opt %s --passes='structurizecfg<skip-uniform;unique-blocks>' -S
; RUN: cfgtool structurize %s --emit=json --tree=out.json
; RUN: cfgtool structurize %s --tree=-
define void @f() {
  ret void
}

; OUTPUT:
;> cfgtool: error: structurizecfg: only one target may be named
;> See `cfgtool passes`.
;> exit status 2
;> cfgtool: error: structurizecfg: unique-blocks and max-depth need all of the function, so they exclude skip-uniform
;> See `cfgtool passes`.
;> exit status 2
;> cfgtool: error: --emit rewrites nothing, so there is no output for --tree to describe
;> exit status 2
;> cfgtool: error: --tree and the output need different files
;> exit status 2
