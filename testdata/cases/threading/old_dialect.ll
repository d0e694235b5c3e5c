; Without `freeze` a select stays, and only the other edges are threaded.
; RUN: cfgtool opt %s --dialect=7 --passes=dfa-jump-threading -S
declare i1 @work()

define void @f(i32* %out) {
entry:
  br label %head
head:
  %state = phi i32 [ 0, %entry ], [ 1, %idle ], [ %choice, %busy ]
  switch i32 %state, label %exit [
    i32 0, label %idle
    i32 1, label %busy
  ]
idle:
  store i32 %state, i32* %out
  br label %head
busy:
  %done = call i1 @work()
  %choice = select i1 %done, i32 0, i32 2
  br label %head
exit:
  ret void
}

; OUTPUT:
;> declare i1 @work()
;>
;> define void @f(i32* %out) {
;> entry:
;>   call void @llvm.sideeffect()
;>   br label %idle
;>
;> idle:                                             ; preds = %busy, %entry
;>   %state = phi i32 [ %choice, %busy ], [ 0, %entry ]
;>   store i32 %state, i32* %out
;>   br label %busy
;>
;> busy:                                             ; preds = %busy, %idle
;>   %done = call i1 @work()
;>   %choice = select i1 %done, i32 0, i32 2
;>   switch i32 %choice, label %exit [
;>     i32 0, label %idle
;>     i32 1, label %busy
;>   ]
;>
;> exit:                                             ; preds = %busy
;>   ret void
;> }
;>
;> declare void @llvm.sideeffect()
