; What cannot be rewritten is left exactly as it was, with a warning.
; RUN: cfgtool structurize %s --target=simt --allow-unstructured --tree=- -o /dev/null
; RUN: cmp <(cfgtool structurize %s --target=simt --allow-unstructured -S 2>/dev/null) <(cfgtool dump %s)
declare void @work(i1)
declare i32 @personality(...)
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare i1 @llvm.coro.alloc(token)

define void @tail(i1 %c) {
entry:
  br i1 %c, label %call, label %done
call:
  musttail call void @work(i1 %c)
  ret void
done:
  ret void
}

define void @assembly() {
entry:
  callbr void asm "", "!i"() to label %a [label %b]
a:
  br label %b
b:
  br label %a
}

define void @funclet() personality ptr @personality {
entry:
  invoke void @work(i1 true) to label %done unwind label %pad
pad:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

define void @token(i1 %c) {
entry:
  br label %head
head:
  br i1 %c, label %early, label %body
body:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  br i1 %c, label %head, label %late
late:
  %needed = call i1 @llvm.coro.alloc(token %id)
  ret void
early:
  ret void
}

; OUTPUT:
;> cfgtool: warning: structurizecfg: @tail: left as it is: it has several exits, and one must stay after a tail call, or an intrinsic, that fixes what follows it
;> cfgtool: warning: structurizecfg: @assembly: left as it is: the edges of a callbr cannot be split
;> cfgtool: warning: structurizecfg: @funclet: left as it is: it has several exits, and the edges of funclets cannot be split
;> cfgtool: warning: structurizecfg: @token: left as it is: a token would have to pass through a phi
;> {"functions":[
;> {"name":"tail","skipped":"it has several exits, and one must stay after a tail call, or an intrinsic, that fixes what follows it"},
;> {"name":"assembly","skipped":"the edges of a callbr cannot be split"},
;> {"name":"funclet","skipped":"it has several exits, and the edges of funclets cannot be split"},
;> {"name":"token","skipped":"a token would have to pass through a phi"}
;> ]}
