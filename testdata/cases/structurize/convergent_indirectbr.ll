; Merging the two branches would put the barrier in a loop, so the function is left as it is.
; RUN: cfgtool structurize %s --target=simt --allow-unstructured -o /dev/null

declare void @barrier() convergent

define void @f(ptr %first, ptr %second) {
entry:
  indirectbr ptr %first, [label %middle, label %left]
middle:
  call void @barrier()
  indirectbr ptr %second, [label %left, label %right]
left:
  ret void
right:
  ret void
}

; OUTPUT:
;> cfgtool: warning: structurizecfg: @f: left as it is: it has a convergent call, and indirectbr edges to one block cannot be split
