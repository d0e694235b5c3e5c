; RUN: cfgtool analyze %s --show=loops
; RUN: cfgtool analyze %s --reachable-from=f
; RUN: cat %s | cfgtool analyze %s - --reachable-from=local
; RUN: cfgtool analyze %s --reachable-from='f(int)' --path-to=local
; RUN: cfgtool analyze %s --path-to=local
; RUN: cfgtool analyze %s --emit=dot --show=dom
; RUN: echo 'define void @g() { ret i8 0 }' | cfgtool analyze %s - --show=sizes

define void @_Z1fi() {
  ret void
}

define void @_Z1fd() {
  ret void
}

define internal void @local() {
  ret void
}

; OUTPUT:
;> cfgtool: error: unknown analysis 'loops'; did you mean 'cycles'?
;> See `cfgtool analyze --help`.
;> exit status 2
;> cfgtool: error: fail_program.ll: 2 functions are named 'f'; choose one:
;>   fail_program.ll:_Z1fi  f(int)
;>   fail_program.ll:_Z1fd  f(double)
;> exit status 2
;> cfgtool: warning: @_Z1fi is defined in both fail_program.ll and <stdin>; other modules call the first (2 such definitions in all)
;> cfgtool: error: 2 functions are named 'local'; choose one:
;>   fail_program.ll:local
;>   <stdin>:local
;> exit status 2
;> cfgtool: error: fail_program.ll: no chain of direct calls leads from 'f(int)' to 'local'
;> exit status 1
;> cfgtool: error: --path-to needs --reachable-from, where the path starts
;> exit status 2
;> cfgtool: error: DOT holds the call graph alone, without --json, --sort or other analyses
;> exit status 2
;> cfgtool: error: <stdin>:1:20: @g, block 0, instruction 0 (ret): it does not return the function's result type
;> define void @g() { ret i8 0 }
;>                    ^
;> exit status 1
