; The state is loaded again after each callback. If it is as it was stored, the next arm follows at
; once. No such guess is made after a function that is handed the state to work on.
; RUN: cfgtool opt %s --passes=dfa-jump-threading --remarks -S --function=notified | sed -n '/@notified/,/^}/p'
; RUN: cfgtool opt %s --passes=dfa-jump-threading --remarks -o /dev/null --function=stepped
declare void @step(ptr)

define void @notified(ptr %p, ptr %notify) {
entry:
  br label %head
head:
  %state = load i32, ptr %p
  switch i32 %state, label %exit [
    i32 0, label %zero
    i32 1, label %one
    i32 2, label %exit
    i32 3, label %exit
  ]
zero:
  store i32 1, ptr %p
  call void %notify(ptr %p)
  br label %head
one:
  store i32 0, ptr %p
  call void %notify(ptr null)
  br label %head
exit:
  ret void
}

define void @stepped(ptr %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %p
  switch i32 %state, label %exit [
    i32 0, label %zero
    i32 1, label %one
    i32 2, label %exit
    i32 3, label %exit
  ]
zero:
  store i32 1, ptr %p
  br label %head
one:
  call void @step(ptr %p)
  br label %head
exit:
  ret void
}

; OUTPUT:
;> remark: dfa-jump-threading: @notified: applied: switch in %head threaded, cost 6, limit 42; 2 states on 2 paths (1 from %zero, 0 from %one); still dispatched where the state is unknown (from %entry), where it is not as guessed (from %head)
;> define void @notified(ptr %p, ptr %notify) {
;> entry:
;>   %state = load i32, ptr %p
;>   %0 = freeze i32 poison
;>   %1 = icmp eq i32 %state, %0
;>   %2 = freeze i1 %1
;>   br i1 %2, label %3, label %5, !prof !0
;>
;> 3:                                                ; preds = %5, %entry
;>   %4 = phi i32 [ %0, %entry ], [ %state.1, %5 ]
;>   switch i32 %4, label %exit [
;>     i32 0, label %zero
;>     i32 1, label %one
;>     i32 2, label %exit
;>     i32 3, label %exit
;>   ]
;>
;> 5:                                                ; preds = %one, %zero, %entry
;>   %state.1 = phi i32 [ %state, %entry ], [ %state.3, %one ], [ %state.2, %zero ]
;>   br label %3
;>
;> zero:                                             ; preds = %one, %3
;>   store i32 1, ptr %p
;>   call void %notify(ptr %p)
;>   %state.2 = load i32, ptr %p
;>   %6 = icmp eq i32 %state.2, 1
;>   %7 = freeze i1 %6
;>   br i1 %7, label %one, label %5, !prof !0
;>
;> one:                                              ; preds = %zero, %3
;>   store i32 0, ptr %p
;>   call void %notify(ptr null)
;>   %state.3 = load i32, ptr %p
;>   %8 = icmp eq i32 %state.3, 0
;>   %9 = freeze i1 %8
;>   br i1 %9, label %zero, label %5, !prof !0
;>
;> exit:                                             ; preds = %3, %3, %3
;>   ret void
;> }
;> remark: dfa-jump-threading: @stepped: applied: switch in %head threaded, cost 0, limit 44; 1 state on 1 path (1 from %zero); still dispatched where the state is unknown (from %entry, from %one)
