; The switch only resumes a scanner after a refill. Copying the refill for each state would save next
; to nothing, unless the weights say that refills are common.
; RUN: cfgtool opt %s --passes=dfa-jump-threading --remarks -o /dev/null
; RUN: sed 's/i32 1000/i32 1/' %s | cfgtool opt - --passes=dfa-jump-threading --remarks -o /dev/null
declare void @fill(i32, i32, i32)
declare i1 @has_input()
declare i1 @stays()

define void @f() {
entry:
  br label %refill
refill:
  %state = phi i32 [ 0, %entry ], [ 0, %space ], [ 1, %word ]
  call void @fill(i32 1, i32 2, i32 3)
  switch i32 %state, label %exit [
    i32 0, label %space
    i32 1, label %word
  ]
space:
  %a = call i1 @has_input()
  br i1 %a, label %in_space, label %refill, !prof !0
in_space:
  %b = call i1 @stays()
  br i1 %b, label %space, label %word
word:
  %c = call i1 @has_input()
  br i1 %c, label %in_word, label %refill, !prof !0
in_word:
  %d = call i1 @stays()
  br i1 %d, label %word, label %space
exit:
  ret void
}

!0 = !{!"branch_weights", i32 1000, i32 1}

; OUTPUT:
;> remark: dfa-jump-threading: @f: missed: switch in %refill left: it would save under 1% of what its loop runs, at a cost of 3; 2 states on 3 paths (0 from %entry, 0 from %space, 1 from %word)
;> remark: dfa-jump-threading: @f: applied: switch in %refill threaded, cost 3, limit 55; 2 states on 3 paths (0 from %entry, 0 from %space, 1 from %word)
