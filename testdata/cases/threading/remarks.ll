; The reasons for which a machine is left.
; RUN: cfgtool opt %s --passes=dfa-jump-threading --remarks -S -o /dev/null
declare void @work(i32, i32, i32)
declare void @barrier() convergent
declare void @once() noduplicate

define void @plain(i32 %start) {
entry:
  br label %head
head:
  %state = phi i32 [ %start, %entry ], [ %next, %latch ]
  switch i32 %state, label %exit [
    i32 0, label %latch
    i32 1, label %one
  ]
one:
  call void @work(i32 1, i32 2, i32 3)
  br label %latch
latch:
  %next = phi i32 [ 1, %head ], [ 0, %one ]
  call void @work(i32 4, i32 5, i32 6)
  br label %head
exit:
  ret void
}

define void @optsize(i32 %start) optsize {
entry:
  br label %head
head:
  %state = phi i32 [ %start, %entry ], [ %next, %latch ]
  switch i32 %state, label %exit [
    i32 0, label %latch
    i32 1, label %one
  ]
one:
  call void @work(i32 1, i32 2, i32 3)
  br label %latch
latch:
  %next = phi i32 [ 1, %head ], [ 0, %one ]
  call void @work(i32 4, i32 5, i32 6)
  call void @work(i32 4, i32 5, i32 6)
  call void @work(i32 4, i32 5, i32 6)
  br label %head
exit:
  ret void
}

define void @minsize(i32 %start) minsize {
entry:
  br label %head
head:
  %state = phi i32 [ %start, %entry ], [ %next, %latch ]
  switch i32 %state, label %exit [
    i32 0, label %latch
    i32 1, label %one
  ]
one:
  call void @work(i32 1, i32 2, i32 3)
  br label %latch
latch:
  %next = phi i32 [ 1, %head ], [ 0, %one ]
  call void @work(i32 4, i32 5, i32 6)
  br label %head
exit:
  ret void
}

define void @optnone(i32 %start) noinline optnone {
entry:
  br label %head
head:
  %state = phi i32 [ %start, %entry ], [ %next, %latch ]
  switch i32 %state, label %exit [
    i32 0, label %latch
    i32 1, label %one
  ]
one:
  call void @work(i32 1, i32 2, i32 3)
  br label %latch
latch:
  %next = phi i32 [ 1, %head ], [ 0, %one ]
  call void @work(i32 4, i32 5, i32 6)
  br label %head
exit:
  ret void
}

define void @convergent(i32 %start) {
entry:
  br label %head
head:
  %state = phi i32 [ %start, %entry ], [ %next, %latch ]
  switch i32 %state, label %exit [
    i32 0, label %latch
    i32 1, label %one
  ]
one:
  call void @work(i32 1, i32 2, i32 3)
  br label %latch
latch:
  %next = phi i32 [ 1, %head ], [ 0, %one ]
  call void @barrier()
  br label %head
exit:
  ret void
}

define void @before_convergent(i32 %start) {
entry:
  br label %head
head:
  %state = phi i32 [ %start, %entry ], [ %next, %latch ]
  switch i32 %state, label %exit [
    i32 0, label %latch
    i32 1, label %one
  ]
one:
  call void @work(i32 1, i32 2, i32 3)
  br label %latch
latch:
  %next = phi i32 [ 1, %head ], [ 0, %one ]
  call void @work(i32 4, i32 5, i32 6)
  br label %head
exit:
  call void @barrier()
  ret void
}

define void @noduplicate(i32 %start) {
entry:
  br label %head
head:
  %state = phi i32 [ %start, %entry ], [ %next, %latch ]
  switch i32 %state, label %exit [
    i32 0, label %latch
    i32 1, label %one
  ]
one:
  call void @work(i32 1, i32 2, i32 3)
  br label %latch
latch:
  %next = phi i32 [ 1, %head ], [ 0, %one ]
  call void @once()
  br label %head
exit:
  ret void
}

define void @no_loop(i32 %x) {
entry:
  switch i32 %x, label %exit [ i32 0, label %exit ]
exit:
  ret void
}

; OUTPUT:
;> remark: dfa-jump-threading: @plain: applied: switch in %head threaded, cost 4, limit 56; 2 states on 2 paths (1 from %head, 0 from %one); still dispatched where the state is unknown (from %entry)
;> remark: dfa-jump-threading: @optsize: missed: switch in %head left: it would copy too much for the dispatches saved, cost 12, limit 6; 2 states on 2 paths (1 from %head, 0 from %one)
;> remark: dfa-jump-threading: @minsize: missed: switch in %head left: the function is minsize
;> remark: dfa-jump-threading: @optnone: missed: skipped: the function is optnone
;> remark: dfa-jump-threading: @convergent: missed: switch in %head left: %head cannot be copied: it holds a convergent call, or comes before one; 2 states on 2 paths (1 from %head, 0 from %one)
;> remark: dfa-jump-threading: @before_convergent: missed: switch in %head left: %head cannot be copied: it holds a convergent call, or comes before one; 2 states on 2 paths (1 from %head, 0 from %one)
;> remark: dfa-jump-threading: @noduplicate: missed: switch in %head left: %latch cannot be copied: it holds a noduplicate call, token, alloca, callbr or resource handle; 2 states on 2 paths (1 from %head, 0 from %one)
;> remark: dfa-jump-threading: @no_loop: missed: switch in %entry left: it is not in a loop
