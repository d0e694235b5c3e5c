; RUN: cfgtool opt %s --passes=dfa-jump-threading --remarks -S -o /dev/null
declare i1 @more()
declare void @work(i32)

define void @if_chain() {
entry:
  br label %head
head:
  %state = phi i8 [ 0, %entry ], [ 1, %zero ], [ 2, %one ], [ 0, %other ]
  %wide = zext i8 %state to i32
  %is_zero = icmp eq i32 %wide, 0
  br i1 %is_zero, label %zero, label %not_zero
not_zero:
  %is_one = icmp eq i32 %wide, 1
  br i1 %is_one, label %one, label %other
zero:
  call void @work(i32 0)
  br label %head
one:
  call void @work(i32 1)
  br label %head
other:
  call void @work(i32 2)
  br label %head
}

define void @nested_then_in_sequence() {
entry:
  br label %outer
outer:
  %a = phi i32 [ 0, %entry ], [ 1, %skip ], [ %after, %leave ]
  switch i32 %a, label %later [ i32 0, label %skip
                                i32 1, label %inner ]
skip:
  call void @work(i32 0)
  br label %outer
inner:
  %b = phi i32 [ 0, %outer ], [ 1, %step ]
  switch i32 %b, label %leave [ i32 0, label %step ]
step:
  call void @work(i32 1)
  br label %inner
leave:
  %again = call i1 @more()
  %after = select i1 %again, i32 0, i32 2
  br label %outer
later:
  %c = phi i32 [ 0, %outer ], [ 1, %up ], [ 0, %down ]
  switch i32 %c, label %down [ i32 0, label %up ]
up:
  call void @work(i32 2)
  br label %later
down:
  call void @work(i32 3)
  br label %later
}

; The state to return to waits in a second phi.
define void @two_state_phis() {
entry:
  br label %head
head:
  %state = phi i32 [ 0, %entry ], [ 2, %first ], [ 2, %second ], [ %saved, %shared ]
  %saved = phi i32 [ 0, %entry ], [ 1, %first ], [ 0, %second ], [ %saved, %shared ]
  switch i32 %state, label %shared [ i32 0, label %first
                                     i32 1, label %second ]
first:
  call void @work(i32 0)
  br label %head
second:
  call void @work(i32 1)
  br label %head
shared:
  call void @work(i32 2)
  br label %head
}

define void @irreducible(i1 %resume) {
entry:
  br i1 %resume, label %one, label %head
head:
  %state = phi i128 [ 0, %entry ], [ -1, %zero ], [ 0, %one ]
  switch i128 %state, label %zero [ i128 -1, label %one ]
zero:
  call void @work(i32 0)
  br label %head
one:
  call void @work(i32 1)
  br label %head
}

; A counter is not unrolled.
define void @counter() {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  switch i32 %i, label %latch [ i32 1000, label %exit ]
latch:
  %next = add i32 %i, 1
  br label %head
exit:
  ret void
}

; OUTPUT:
;> remark: dfa-jump-threading: @if_chain: applied: branch in %head threaded, cost -5, limit 128; 3 states on 4 paths (0 from %entry, 1 from %zero, 2 from %one, 0 from %other)
;> remark: dfa-jump-threading: @nested_then_in_sequence: applied: switch in %outer threaded, cost -1, limit 27; 3 states on 4 paths (0 from %entry, 1 from %skip, 0 from %leave, 2 from %leave)
;> remark: dfa-jump-threading: @nested_then_in_sequence: applied: switch in %inner threaded, cost -1, limit 34; 2 states on 2 paths (0 from %outer, 1 from %step)
;> remark: dfa-jump-threading: @nested_then_in_sequence: applied: switch in %later threaded, cost -1, limit 51; 2 states on 3 paths (0 from %leave, 1 from %up, 0 from %down)
;> remark: dfa-jump-threading: @two_state_phis: applied: switch in %head threaded, cost 1, limit 96; 3 states on 5 paths (0 from %entry, 2 from %first, 2 from %second, 1 from %first, 0 from %second)
;> remark: dfa-jump-threading: @irreducible: applied: switch in %head threaded, cost -1, limit 34; 2 states on 3 paths (0 from %entry, a constant from %zero, 0 from %one)
;> remark: dfa-jump-threading: @counter: missed: switch in %head left: no path round the loop sets its condition to a constant
