; A mistyped command, flag, pass, option or function draws a suggestion.
; RUN: cfgtool structurise %s
; RUN: cfgtool dump %s --funtion=tokenize
; RUN: cfgtool opt %s --passes=mem2rge
; RUN: cfgtool opt %s --passes='structurizecfg<smit>'
; RUN: cfgtool dump %s --function=tokenise

define void @tokenize() {
  ret void
}

; OUTPUT:
;> cfgtool: error: unknown command 'structurise'; did you mean 'structurize'?
;> See `cfgtool --help`.
;> exit status 2
;> cfgtool: error: unknown flag '--funtion'; did you mean '--function'?
;> See `cfgtool dump --help`.
;> exit status 2
;> cfgtool: error: unknown pass 'mem2rge'; did you mean 'mem2reg'?
;> See `cfgtool passes`.
;> exit status 2
;> cfgtool: error: structurizecfg: unknown option 'smit'; did you mean 'simt'?
;> See `cfgtool passes`.
;> exit status 2
;> cfgtool: error: fail_mistyped_names.ll: no function is named 'tokenise'; did you mean 'tokenize'?
;> exit status 1
