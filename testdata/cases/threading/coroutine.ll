; A coroutine that LLVM has not split yet must keep its one llvm.coro.end.
; RUN: cfgtool opt %s --passes=jump-threading -S | grep -c 'call void @llvm.coro.end'
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare void @llvm.coro.end(ptr, i1, token)
declare ptr @malloc(i64)
declare void @g(i32)
define ptr @f() presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %m = call ptr @malloc(i64 64)
  %h = call ptr @llvm.coro.begin(token %id, ptr %m)
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %end [i8 0, label %go  i8 1, label %go]
go:
  call void @g(i32 0)
  br label %end
end:
  %p = phi i1 [true, %0], [false, %go]
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  br i1 %p, label %a, label %b
a:
  call void @g(i32 1)
  br label %b
b:
  ret ptr %h
}

; OUTPUT:
;> 1
