; Only the plain tail call may lose the `ret` that follows it.
; RUN: cfgtool opt %s --passes=mergereturn -S | grep -E '^define|^Unified' | cut -d' ' -f1-4 | sed 's/ *$//'
; RUN: cfgtool structurize %s --target=simt --allow-unstructured -o /dev/null
declare i32 @personality(...)
declare void @may_throw()

define swifttailcc void @swift(i1 %c) {
  %slot = alloca i8
  br i1 %c, label %again, label %out
again:
  tail call swifttailcc void @swift(i1 false)
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret void
out:
  ret void
}

define ghccc void @haskell(i1 %c) {
  br i1 %c, label %again, label %out
again:
  tail call ghccc void @haskell(i1 false)
  ret void
out:
  ret void
}

define tailcc void @never_returns(i1 %c) {
  br i1 %c, label %again, label %out
again:
  tail call tailcc void @never_returns(i1 false)
  unreachable
out:
  unreachable
}

define void @unwinder(i1 %c, ptr %handler) {
  br i1 %c, label %leave, label %out
leave:
  call void @llvm.eh.return.i64(i64 0, ptr %handler)
  unreachable
out:
  unreachable
}

define fastcc void @plain(i1 %c) unnamed_addr {
  br i1 %c, label %again, label %out
again:
  tail call fastcc void @plain(i1 false)
  ret void
out:
  ret void
}

define void @resumes_tokens() personality ptr @personality {
  invoke void @may_throw() to label %next unwind label %first
next:
  invoke void @may_throw() to label %out unwind label %second
out:
  ret void
first:
  %a = landingpad token cleanup
  resume token %a
second:
  %b = landingpad token cleanup
  resume token %b
}

; OUTPUT:
;> define swifttailcc void @swift(i1
;> define ghccc void @haskell(i1
;> define tailcc void @never_returns(i1
;> define void @unwinder(i1 %c,
;> define fastcc void @plain(i1
;> UnifiedReturnBlock:
;> define void @resumes_tokens() personality
;> cfgtool: warning: structurizecfg: @swift: left as it is: it has several exits, and one must stay after a tail call, or an intrinsic, that fixes what follows it
;> cfgtool: warning: structurizecfg: @haskell: left as it is: it has several exits, and one must stay after a tail call, or an intrinsic, that fixes what follows it
;> cfgtool: warning: structurizecfg: @never_returns: left as it is: it has several exits, and one must stay after a tail call, or an intrinsic, that fixes what follows it
;> cfgtool: warning: structurizecfg: @unwinder: left as it is: it has several exits, and one must stay after a tail call, or an intrinsic, that fixes what follows it
;> cfgtool: warning: structurizecfg: @resumes_tokens: left as it is: it has several exits, and a token would have to pass through a phi
