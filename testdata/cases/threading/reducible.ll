; States 1 and 2 lead to each other, and state 0 to both, so threading them all would make a loop
; with two entries. One of them is copied instead. Without room for that, the rarer edge is left to
; the dispatch, which then has to head the loop.
; RUN: cfgtool opt %s --passes=dfa-jump-threading --remarks -o /dev/null
; RUN: cfgtool opt %s --passes='dfa-jump-threading<max-growth=2>' --remarks -o /dev/null
; RUN: cfgtool opt %s --passes=dfa-jump-threading | cfgtool analyze - --show=cycles
target triple = "wasm32"
declare i1 @next(i32, i32, i32)

define void @f() {
entry:
  br label %head
head:
  %state = phi i32 [ 0, %entry ], [ 1, %to_one ], [ 2, %to_two ], [ 2, %one ], [ 1, %two ]
  switch i32 %state, label %exit [
    i32 0, label %start
    i32 1, label %one
    i32 2, label %two
  ]
start:
  %a = call i1 @next(i32 0, i32 0, i32 0)
  br i1 %a, label %to_one, label %to_two
to_one:
  br label %head
to_two:
  br label %head
one:
  %b = call i1 @next(i32 1, i32 1, i32 1)
  br i1 %b, label %head, label %exit
two:
  %c = call i1 @next(i32 2, i32 2, i32 2)
  br i1 %c, label %head, label %exit, !prof !0
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1, i32 3}

; OUTPUT:
;> remark: dfa-jump-threading: @f: applied: switch in %head threaded, cost 3, limit 144; 3 states on 5 paths (0 from %entry, 1 from %to_one, 2 from %to_two, 2 from %one, 1 from %two)
;> remark: dfa-jump-threading: @f: applied: switch in %head threaded, cost 0, limit 76; 3 states on 5 paths (0 from %entry, 1 from %to_one, 2 from %to_two, 2 from %one, 1 from %two); still dispatched where the state would make a loop irreducible (0 from %entry, from %two)
;> @f
;>   cycles
;>     %head: reducible; depth 1; entries %head; own blocks %head %two
