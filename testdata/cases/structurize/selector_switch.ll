; Joins that do not lead into each other share one switch on the selector, and the empty latch needs no guard.
; RUN: cfgtool structurize %s --target=simt --verify-each -S | grep -A6 -E '^guard'
declare i32 @next()
declare void @work(i32)

define void @f() {
entry: br label %head
head: %x = call i32 @next()
  switch i32 %x, label %end [ i32 1, label %a0  i32 2, label %a  i32 3, label %b0  i32 4, label %b
                              i32 5, label %c0  i32 6, label %c  i32 7, label %d0  i32 8, label %d ]
a0: call void @work(i32 0)
  br label %a
b0: call void @work(i32 1)
  br label %b
c0: call void @work(i32 2)
  br label %c
d0: call void @work(i32 3)
  br label %d
a: call void @work(i32 4)
  br label %latch
b: call void @work(i32 5)
  br label %latch
c: call void @work(i32 6)
  br label %latch
d: call void @work(i32 7)
  br label %latch
latch: br label %head
end: ret void
}

; OUTPUT:
