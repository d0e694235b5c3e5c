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
;> @table = constant [2 x ptr] [ptr blockaddress(@f, %a.indirect), ptr blockaddress(@f, %b.indirect)]
;>
;> declare i1 @test()
;>
;> define void @f(ptr %address) {
;> entry:
;>   indirectbr ptr %address, [label %a.indirect, label %b.indirect]
;>
;> a.indirect:                                       ; preds = %entry
;>   br label %guard
;>
;> b.indirect:                                       ; preds = %entry
;>   br label %guard
;>
;> guard:                                            ; preds = %b, %b.indirect, %a.indirect
;>   %selected = phi i1 [ true, %a.indirect ], [ false, %b.indirect ], [ true, %b ]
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
