; `longjmp` may come back to %arm after %second has run, so %a gets no carrier at all. A guard on
; the edge that suspends a coroutine would read its frame too late.
; RUN: cfgtool opt %s --passes=unify-loop-exits --allow-unstructured -S | grep -E 'phi i32'
declare i32 @setjmp() returns_twice
declare i32 @get()
declare i1 @more()
declare void @use(i32)
declare i8 @llvm.coro.suspend(token, i1)

define void @jumps() {
entry:
  br label %loop
loop:
  %which = call i1 @more()
  br i1 %which, label %first, label %second
first:
  %a = call i32 @get()
  %again = call i1 @more()
  br i1 %again, label %loop, label %arm
second:
  %b = call i32 @get()
  %stay = call i1 @more()
  br i1 %stay, label %loop, label %fire
arm:
  %twice = call i32 @setjmp()
  call void @use(i32 %a)
  ret void
fire:
  call void @use(i32 %b)
  ret void
}

define void @suspends() presplitcoroutine {
entry:
  br label %loop
loop:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %suspended [ i8 0, label %loop  i8 1, label %destroyed ]
destroyed:
  call void @use(i32 0)
  br label %suspended
suspended:
  ret void
}

; OUTPUT:
;> cfgtool: warning: unify-loop-exits: @suspends: left as it is: the edge on which a coroutine suspends cannot be split
;>   %selector = phi i32 [ 6, %first ], [ 7, %second ]
;>   %carried = phi i32 [ poison, %first ], [ %b, %second ]
