; RUN: cfgtool analyze %s --show=dom,postdominators,cycles
; RUN: cfgtool analyze %s --show=cycle
; RUN: cfgtool analyze %s --function=g

declare void @g()

; OUTPUT:
;> cfgtool: error: unknown analysis 'postdominators'
;> See `cfgtool analyze --help`.
;> exit status 2
;> cfgtool: error: unknown analysis 'cycle'; did you mean 'cycles'?
;> See `cfgtool analyze --help`.
;> exit status 2
;> cfgtool: error: fail_unknown_names.ll: 'g' is only declared in this module
;> exit status 1
