; RUN: cfgtool opt %s --passes=simplifycfg -S
@label = global ptr blockaddress(@keeps_addresses, %marked)
declare void @work()

define i32 @collapses(i1 %c, i32 %x) {
entry:
  switch i32 2, label %dead [ i32 2, label %diamond ], !prof !0
dead:
  call void @work()
  br label %dead
diamond:
  br i1 %c, label %left, label %right
left:
  br label %join
right:
  br label %join
join:
  %same = phi i32 [ %x, %left ], [ %x, %right ]
  ret i32 %same
}

; One empty block must stay, to tell the phi's inputs apart.
define i32 @keeps_an_edge_block(i1 %c) {
entry:
  br i1 %c, label %left, label %right, !prof !0
left:
  br label %join
right:
  br label %join
join:
  %value = phi i32 [ 1, %left ], [ 2, %right ]
  ret i32 %value
}

define void @keeps_addresses() {
entry:
  br label %marked
marked:
  ret void
}

; What was said of the inner loop must not come to be said of the outer one.
define void @drops_loop_metadata() {
entry:
  br label %outer
outer:
  br label %inner
inner:
  call void @work()
  br i1 false, label %inner, label %outer, !llvm.loop !1
}

!0 = !{!"branch_weights", i32 1, i32 9}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.mustprogress"}

; OUTPUT:
;> @label = global ptr blockaddress(@keeps_addresses, %marked)
;>
;> declare void @work()
;>
;> define i32 @collapses(i1 %c, i32 %x) {
;> entry:
;>   ret i32 %x
;> }
;>
;> define i32 @keeps_an_edge_block(i1 %c) {
;> entry:
;>   br i1 %c, label %join, label %right, !prof !0
;>
;> right:                                            ; preds = %entry
;>   br label %join
;>
;> join:                                             ; preds = %right, %entry
;>   %value = phi i32 [ 1, %entry ], [ 2, %right ]
;>   ret i32 %value
;> }
;>
;> define void @keeps_addresses() {
;> entry:
;>   br label %marked
;>
;> marked:                                           ; preds = %entry
;>   ret void
;> }
;>
;> define void @drops_loop_metadata() {
;> entry:
;>   br label %outer
;>
;> outer:                                            ; preds = %outer, %entry
;>   call void @work()
;>   br label %outer
;> }
;>
;> !0 = !{!"branch_weights", i32 1, i32 9}
