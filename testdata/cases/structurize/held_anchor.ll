; An anchor that is made on the way out of a loop, where the loop's token is still needed, holds its users in the loop too. And an
; outer loop keeps its advice when it holds an inner one.
; RUN: cfgtool structurize %s --emit=tree
; RUN: cfgtool structurize %s --target=simt --verify-each -S | grep -c 'br .*!llvm.loop'
; RUN: cfgtool structurize %s --target=r600 --unique-blocks --verify-each -o /dev/null
declare void @wave() convergent
declare i1 @test()

define void @f() convergent {
entry:
  %top = call token @llvm.experimental.convergence.entry()
  br label %head
head:
  %loop = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %top) ]
  %again = call i1 @test()
  br i1 %again, label %head, label %leaving, !llvm.loop !0
leaving:
  %anchor = call token @llvm.experimental.convergence.anchor()
  %which = call i1 @test()
  br i1 %which, label %inner, label %anchored
inner:
  %nested = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %loop) ]
  %more = call i1 @test()
  br i1 %more, label %inner, label %end
anchored:
  call void @wave() [ "convergencectrl"(token %anchor) ]
  br label %end
end:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}

; OUTPUT:
;> @f:
;> %entry
;> L1: loop {
;>   %head
;>   if (!%again) {
;>     %leaving
;>     if (!%which) {
;>       %anchored
;>       break L1
;>     }
;>     L2: loop {
;>       %inner
;>       if (!%more) {
;>         break L2
;>       }
;>     }
;>     break L1
;>   }
;> }
;> %end
;> return
;> 1
