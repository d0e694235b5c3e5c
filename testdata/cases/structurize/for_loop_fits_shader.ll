; A `for` with `break` and `continue` needs no selector for shader, so it is not changed.
; RUN: cfgtool structurize %s --emit=tree
; RUN: cfgtool structurize %s --stats -o /dev/null
; RUN: cfgtool structurize %s --emit=tree --target=r600
declare i1 @test(i32)

define void @f(i32 %n) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %step ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %odd = call i1 @test(i32 1)
  br i1 %odd, label %check, label %work
check:
  %skip = call i1 @test(i32 2)
  br i1 %skip, label %step, label %work
work:
  %stop = call i1 @test(i32 3)
  br i1 %stop, label %done, label %step
step:
  %next = add i32 %i, 1
  br label %head
done:
  ret void
}

; OUTPUT:
;> @f:
;> %entry
;> L1: loop {
;>   %head
;>   if (!%more) {
;>     break L1
;>   }
;>   %body
;>   if (%odd) {
;>     %check
;>     if (%skip) {
;>       continue L1
;>     }
;>   }
;>   %work
;>   if (%stop) {
;>     break L1
;>   }
;> } continuing {
;>   %step
;> }
;> %done
;> return
;> stat: structurizecfg: no change
;> @f:
;> %entry
;> LOOP
;>   %head
;>   IF !%more
;>     BREAK
;>   ENDIF
;>   %body
;>   IF %odd
;>     %check
;>     IF %skip
;>       SET s0 = 6  ; on to %step
;>     ELSE
;>       SET s0 = 5  ; on to %work
;>     ENDIF
;>   ELSE
;>     SET s0 = 5  ; on to %work
;>   ENDIF
;>   IF s0 == 5
;>     %work
;>     IF %stop
;>       BREAK
;>     ENDIF
;>   ENDIF
;>   %step
;> ENDLOOP
;> %done
;> RETURN
