; No handle or struct passes through a phi in DXIL: the handle is made again from its carried index,
; and the struct is taken apart where it is made.
; RUN: cfgtool structurize %s --target=simt --function=main -S | sed -n '/^define/,/^}/p'
target triple = "dxil-ms-dx"
%dx.types.Handle = type { i8* }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
declare i32 @dx.op.threadId.i32(i32, i32)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)

define void @main() {
entry:
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %found = icmp eq i32 %i, %id
  br i1 %found, label %done, label %body
body:
  %next = add i32 %i, 1
  %handle = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 %next, i1 true)
  %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %handle, i32 0)
  %more = icmp ult i32 %next, 8
  br i1 %more, label %head, label %late
late:
  %index = extractvalue %dx.types.CBufRet.i32 %row, 1
  %other = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %handle, i32 %index)
  br label %done
done:
  ret void
}

; OUTPUT:
;> define void @main() {
;> entry:
;>   %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
;>   br label %head
;>
;> head:                                             ; preds = %guard, %entry
;>   %i = phi i32 [ 0, %entry ], [ %carried, %guard ]
;>   %found = icmp eq i32 %i, %id
;>   br i1 %found, label %flow.2, label %body
;>
;> body:                                             ; preds = %head
;>   %next = add i32 %i, 1
;>   %handle = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 %next, i1 true)
;>   %row = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %handle, i32 0)
;>   %more = icmp ult i32 %next, 8
;>   %0 = extractvalue %dx.types.CBufRet.i32 %row, 1
;>   br i1 %more, label %flow.1, label %flow
;>
;> flow:                                             ; preds = %body
;>   br label %flow.1
;>
;> flow.1:                                           ; preds = %flow, %body
;>   %selector = phi i32 [ 4, %body ], [ 5, %flow ]
;>   br label %flow.2
;>
;> flow.2:                                           ; preds = %flow.1, %head
;>   %selector.1 = phi i32 [ 6, %head ], [ %selector, %flow.1 ]
;>   %carried = phi i32 [ poison, %head ], [ %next, %flow.1 ]
;>   %carried.1 = phi i32 [ poison, %head ], [ %next, %flow.1 ]
;>   %carried.2 = phi i32 [ poison, %head ], [ %0, %flow.1 ]
;>   br label %guard
;>
;> guard:                                            ; preds = %flow.2
;>   %selected = icmp eq i32 %selector.1, 4
;>   br i1 %selected, label %head, label %guard.1
;>
;> guard.1:                                          ; preds = %guard
;>   %selected.1 = icmp eq i32 %selector.1, 5
;>   br i1 %selected.1, label %late, label %done
;>
;> late:                                             ; preds = %guard.1
;>   %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 %carried.1, i1 true)
;>   %other = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %1, i32 %carried.2)
;>   br label %done
;>
;> done:                                             ; preds = %late, %guard.1
;>   ret void
;> }
