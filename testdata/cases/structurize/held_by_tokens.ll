; A block that uses a loop's token is inside the loop, up to where it uses the function's. A loop token that no cycle repeats stands
; for its operand.
; RUN: cfgtool structurize %s --emit=tree
; RUN: cfgtool structurize %s --emit=json
; RUN: cfgtool structurize %s --target=simt --verify-each -S | grep -v '^$'
declare void @wave() convergent
declare i1 @test()

define void @held() convergent {
entry:
  %top = call token @llvm.experimental.convergence.entry()
  br label %head
head:
  %loop = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %top) ]
  %again = call i1 @test()
  br i1 %again, label %head, label %once
once:
  %idle = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %loop) ]
  br label %last
last:
  call void @wave() [ "convergencectrl"(token %idle) ]
  call void @wave() [ "convergencectrl"(token %top) ]
  ret void
}

; OUTPUT:
;> @held:
;> %entry
;> L1: loop {
;>   %head
;>   if (!%again) {
;>     %once
;>     %last
;>     break L1
;>   }
;> }
;> %0
;> return
;> {"functions":[
;> {"name":"held","skipped":"in @held: a block uses a loop's token and then an outer one, so it must be split first"}
;> ]}
;> ; Function Attrs: convergent
;> declare void @wave() #0
;> declare i1 @test()
;> ; Function Attrs: convergent
;> define void @held() #0 {
;> entry:
;>   %top = call token @llvm.experimental.convergence.entry()
;>   br label %head
;> head:                                             ; preds = %guard, %entry
;>   %loop = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %top) ]
;>   %again = call i1 @test()
;>   br i1 %again, label %guard, label %once
;> once:                                             ; preds = %head
;>   br label %last
;> last:                                             ; preds = %once
;>   call void @wave() [ "convergencectrl"(token %loop) ]
;>   br label %guard
;> guard:                                            ; preds = %last, %head
;>   %selected = phi i1 [ true, %head ], [ false, %last ]
;>   br i1 %selected, label %head, label %0
;> 0:                                                ; preds = %guard
;>   call void @wave() [ "convergencectrl"(token %top) ]
;>   ret void
;> }
;> declare token @llvm.experimental.convergence.entry()
;> declare token @llvm.experimental.convergence.loop()
;> attributes #0 = { convergent }
