; With passes there are two pictures, and cloned blocks are coloured.
; RUN: cfgtool view %s --emit=dot --shapes --match=choose --passes=jump-threading
declare void @work()

define i32 @choose(i1 %flag) {
entry:
  br i1 %flag, label %left, label %join

left:
  %unknown = call i1 @ask()
  br label %join

join:
  %again = phi i1 [ true, %entry ], [ %unknown, %left ]
  call void @work()
  br i1 %again, label %yes, label %no

yes:
  ret i32 1

no:
  ret i32 0
}

define i1 @ask() {
  ret i1 false
}
