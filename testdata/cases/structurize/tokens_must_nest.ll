; A guard after %ends would open a path from there, where the anchor's region has ended, to %uses.
; RUN: cfgtool structurize %s --target=simt --allow-unstructured -o /dev/null
declare void @wave() convergent

define void @f(i1 %c, i1 %d) convergent {
entry:
  %whole = call token @llvm.experimental.convergence.entry()
  %anchor = call token @llvm.experimental.convergence.anchor()
  br i1 %c, label %test, label %uses
test:
  br i1 %d, label %ends, label %uses
ends:
  call void @wave() [ "convergencectrl"(token %whole) ]
  br label %out
uses:
  call void @wave() [ "convergencectrl"(token %anchor) ]
  br label %out
out:
  ret void
}

; OUTPUT:
;> cfgtool: warning: structurizecfg: @f: left as it is: its convergence tokens would no longer nest
