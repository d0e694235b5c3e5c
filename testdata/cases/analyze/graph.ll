; Every analysis of the flow graph: a loop round a diamond, then an irreducible cycle that is never
; left. The block that nothing reaches is not listed.
; RUN: cfgtool analyze %s --show=dom,postdom,frontier,control-deps,cycles,regions

define void @f(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %then, label %latch
then:
  br label %latch
latch:
  br i1 %c, label %loop, label %after
after:
  br i1 %c, label %done, label %fork
fork:
  br i1 %c, label %left, label %right
left:
  br label %right
right:
  br i1 %c, label %right, label %left
done:
  ret void
dead:
  br label %latch
}

; OUTPUT:
;> @f
;>   dom
;>     %entry
;>     %loop: idom %entry
;>     %then: idom %loop
;>     %latch: idom %loop
;>     %after: idom %latch
;>     %fork: idom %after
;>     %left: idom %fork
;>     %right: idom %fork
;>     %done: idom %after
;>   postdom
;>     %entry: ipdom %loop
;>     %loop: ipdom %latch
;>     %then: ipdom %latch
;>     %latch: ipdom %after
;>     %after
;>     %fork: ipdom %right
;>     %left: ipdom %right
;>     %right: exit
;>     %done: exit
;>   frontier
;>     %entry
;>     %loop: frontier %loop
;>     %then: frontier %latch
;>     %latch: frontier %loop
;>     %after
;>     %fork
;>     %left: frontier %right
;>     %right: frontier %left %right
;>     %done
;>   control-deps
;>     %entry
;>     %loop: depends on %latch
;>     %then: depends on %loop
;>     %latch: depends on %latch
;>     %after
;>     %fork: depends on %after
;>     %left: depends on %fork %right
;>     %right: depends on %after %right
;>     %done: depends on %after
;>   cycles
;>     %loop: reducible; depth 1; entries %loop; own blocks %loop %then %latch
;>     %left: irreducible; depth 1; entries %left %right; own blocks %left
;>     %right: reducible; depth 2; parent %left; entries %right; own blocks %right
;>   regions
;>     %loop: exit %after; own blocks %latch
;>     %loop: exit %latch; parent %loop %after; own blocks %loop %then
