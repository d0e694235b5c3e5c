; The exits after the divergent switch become one. The uniform exit and the musttail return stay.
; RUN: cfgtool opt %s --passes=unify-divergent-exits -S

target triple = "amdgcn-amd-amdhsa"

define i32 @f(i1 inreg %uniform, i32 %lane) {
entry:
  br i1 %uniform, label %early, label %fork
early:
  ret i32 0
fork:
  switch i32 %lane, label %tail [ i32 0, label %zero  i32 1, label %one  i32 2, label %two  i32 3, label %three ]
zero:
  ret i32 10
one:
  ret i32 %lane
two:
  unreachable
three:
  unreachable
tail:
  %result = musttail call i32 @f(i1 inreg true, i32 0)
  ret i32 %result
}

define void @no_return(i1 %lane) {
entry:
  br i1 %lane, label %left, label %right
left:
  unreachable
right:
  unreachable
}

; OUTPUT:
;> target triple = "amdgcn-amd-amdhsa"
;>
;> define i32 @f(i1 inreg %uniform, i32 %lane) {
;> entry:
;>   br i1 %uniform, label %early, label %fork
;>
;> early:                                            ; preds = %entry
;>   ret i32 0
;>
;> fork:                                             ; preds = %entry
;>   switch i32 %lane, label %tail [
;>     i32 0, label %zero
;>     i32 1, label %one
;>     i32 2, label %two
;>     i32 3, label %three
;>   ]
;>
;> zero:                                             ; preds = %fork
;>   br label %UnifiedReturnBlock
;>
;> one:                                              ; preds = %fork
;>   br label %UnifiedReturnBlock
;>
;> two:                                              ; preds = %fork
;>   br label %UnifiedUnreachableBlock
;>
;> three:                                            ; preds = %fork
;>   br label %UnifiedUnreachableBlock
;>
;> tail:                                             ; preds = %fork
;>   %result = musttail call i32 @f(i1 inreg true, i32 0)
;>   ret i32 %result
;>
;> UnifiedUnreachableBlock:                          ; preds = %three, %two
;>   call void @llvm.amdgcn.unreachable()
;>   br label %UnifiedReturnBlock
;>
;> UnifiedReturnBlock:                               ; preds = %UnifiedUnreachableBlock, %one, %zero
;>   %UnifiedRetVal = phi i32 [ 10, %zero ], [ %lane, %one ], [ poison, %UnifiedUnreachableBlock ]
;>   ret i32 %UnifiedRetVal
;> }
;>
;> define void @no_return(i1 %lane) {
;> entry:
;>   br i1 %lane, label %left, label %right
;>
;> left:                                             ; preds = %entry
;>   br label %UnifiedUnreachableBlock
;>
;> right:                                            ; preds = %entry
;>   br label %UnifiedUnreachableBlock
;>
;> UnifiedUnreachableBlock:                          ; preds = %right, %left
;>   unreachable
;> }
;>
;> ; Function Attrs: convergent nounwind
;> declare void @llvm.amdgcn.unreachable() #0
;>
;> attributes #0 = { convergent nounwind }
