; jump-threading must change none of these.
; RUN: cfgtool opt %s --passes=jump-threading --stats -S -o /dev/null
declare void @use(i1)
declare void @barrier() convergent

; If %x is poison, the two freezes may differ.
define void @two_freezes(i1 %x) {
entry:
  %first = freeze i1 %x
  br i1 %first, label %again, label %exit
again:
  %second = freeze i1 %x
  br i1 %second, label %then, label %exit
then:
  call void @use(i1 %second)
  br label %exit
exit:
  ret void
}

; The sum overflows, so its freeze is anything, and the call must agree with the branch.
define void @frozen_overflow(i1 %c, i8 %x) {
entry:
  br i1 %c, label %largest, label %join
largest:
  call void @use(i1 true)
  br label %join
join:
  %value = phi i8 [ 127, %largest ], [ %x, %entry ]
  %sum = add nsw i8 %value, 1
  %negative = icmp slt i8 %sum, 0
  %frozen = freeze i1 %negative
  call void @use(i1 %frozen)
  br i1 %frozen, label %then, label %exit
then:
  call void @use(i1 false)
  br label %exit
exit:
  ret void
}

; A copy of the header would give the loop a second entry.
define void @loop_header(i1 %c) {
entry:
  br label %head
head:
  %first = phi i1 [ true, %entry ], [ false, %latch ]
  br i1 %first, label %once, label %latch
once:
  call void @use(i1 true)
  br label %latch
latch:
  br i1 %c, label %head, label %exit
exit:
  ret void
}

; The lanes that part at %entry meet at %join, and the barrier may count on that.
define void @join_before_barrier(i1 %c, i1 %d) {
entry:
  br i1 %c, label %side, label %join
side:
  call void @use(i1 true)
  br label %join
join:
  %wait = phi i1 [ true, %side ], [ %d, %entry ]
  br i1 %wait, label %then, label %exit
then:
  call void @barrier()
  br label %exit
exit:
  ret void
}

; A copy of %join would make the function larger.
define void @smallest(i1 %c, i1 %d, i32 %x) minsize {
entry:
  br i1 %c, label %side, label %join
side:
  %choice = select i1 %d, i32 0, i32 %x
  br label %join
join:
  %value = phi i32 [ %choice, %side ], [ 1, %entry ]
  call void @use(i1 true)
  %zero = icmp eq i32 %value, 0
  br i1 %zero, label %then, label %exit
then:
  call void @use(i1 false)
  br label %exit
exit:
  ret void
}

; OUTPUT:
;> stat: jump-threading: no change
