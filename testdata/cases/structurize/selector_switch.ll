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
;> guard:                                            ; preds = %flow.4, %d0, %flow.3, %c0, %flow.2, %b0, %flow.1, %a0, %flow
;>   %selector = phi i32 [ 12, %flow ], [ 7, %a0 ], [ 7, %flow.1 ], [ 8, %b0 ], [ 8, %flow.2 ], [ 9, %c0 ], [ 9, %flow.3 ], [ 10, %d0 ], [ 10, %flow.4 ]
;>   %selected = icmp ule i32 %selector, 9
;>   br i1 %selected, label %guard.1, label %guard.3
;>
;> guard.1:                                          ; preds = %guard
;>   %selected.1 = icmp ule i32 %selector, 8
;>   br i1 %selected.1, label %guard.2, label %c
;>
;> guard.2:                                          ; preds = %guard.1
;>   %selected.2 = icmp eq i32 %selector, 7
;>   br i1 %selected.2, label %a, label %b
;>
;> a:                                                ; preds = %guard.2
;>   call void @work(i32 4)
;>   br label %guard.4
;> --
;> guard.3:                                          ; preds = %guard
;>   %selected.3 = icmp eq i32 %selector, 10
;>   br i1 %selected.3, label %d, label %guard.4
;>
;> d:                                                ; preds = %guard.3
;>   call void @work(i32 7)
;>   br label %guard.4
;> --
;> guard.4:                                          ; preds = %d, %guard.3, %c, %b, %a
;>   %selected.4 = phi i1 [ true, %a ], [ true, %b ], [ true, %c ], [ false, %guard.3 ], [ true, %d ]
;>   br i1 %selected.4, label %head, label %end
;>
;> end:                                              ; preds = %guard.4
;>   ret void
;> }
