; A barrier after a loop's exit stays outside the loop, though that costs a selector. One in a divergent
; irreducible cycle gets a remark.
; RUN: cfgtool structurize %s --emit=tree --function=after_exit
; RUN: cfgtool structurize %s --remarks -o /dev/null
declare i1 @test()
declare void @barrier() convergent

define void @after_exit() {
entry:
  br label %head
head:
  %a = call i1 @test()
  br i1 %a, label %done, label %body
body:
  %b = call i1 @test()
  br i1 %b, label %sync, label %head
sync:
  call void @barrier()
  br label %done
done:
  ret void
}

define void @irreducible() {
entry:
  %a = call i1 @test()
  br i1 %a, label %first, label %second
first:
  call void @barrier()
  br label %second
second:
  %b = call i1 @test()
  br i1 %b, label %first, label %done
done:
  ret void
}

; OUTPUT:
;> @after_exit:
;> %entry
;> L1: loop {
;>   %head
;>   if (%a) {
;>     s0 = 6  ; on to %done
;>     break L1
;>   }
;>   %body
;>   if (%b) {
;>     s0 = 5  ; on to %sync
;>     break L1
;>   }
;> }
;> if (s0 == 5) {
;>   %sync
;> }
;> %done
;> return
;> remark: structurizecfg: @after_exit: applied: guards added: 1, blocks cloned: 0
;> cfgtool: warning: structurizecfg: @irreducible: a convergent call in a divergent irreducible cycle has no defined meaning: which lanes run it together may change
;> remark: structurizecfg: @irreducible: applied: guards added: 1, blocks cloned: 0
