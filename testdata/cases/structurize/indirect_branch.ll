; A retargeted indirectbr takes the addresses with it, those in globals too.
; RUN: cfgtool structurize %s -S
@table = constant [2 x ptr] [ptr blockaddress(@f, %a), ptr blockaddress(@f, %b)]
declare i1 @test()

define void @f(ptr %address) {
entry:
  indirectbr ptr %address, [label %a, label %b]
a:
  br label %b
b:
  %again = call i1 @test()
  br i1 %again, label %a, label %done
done:
  ret void
}

; OUTPUT:
;> @table = constant [2 x ptr] [ptr blockaddress(@f, %0), ptr blockaddress(@f, %1)]
;>
;> declare i1 @test()
;>
;> define void @f(ptr %address) {
;> entry:
;>   indirectbr ptr %address, [label %0, label %1]
;>
;> 0:                                                ; preds = %entry
;>   br label %guard
;>
;> 1:                                                ; preds = %entry
;>   br label %guard
;>
;> guard:                                            ; preds = %b, %1, %0
;>   %selected = phi i1 [ true, %0 ], [ false, %1 ], [ true, %b ]
;>   br i1 %selected, label %a, label %b
;>
;> a:                                                ; preds = %guard
;>   br label %b
;>
;> b:                                                ; preds = %a, %guard
;>   %again = call i1 @test()
;>   br i1 %again, label %guard, label %done
;>
;> done:                                             ; preds = %b
;>   ret void
;> }
