; The JSON of loops: a continuing part for a shader, and a selector that leaves the loop for simt.
; RUN: cfgtool structurize %s --emit=json --function=continuing
; RUN: cfgtool structurize %s --emit=json --function=selector --target=simt
define void @continuing(i1 %c) {
  br label %1
1:
  br i1 %c, label %2, label %3
2:
  br label %3
3:
  br i1 %c, label %1, label %4
4:
  ret void
}

define void @selector(i1 %c) {
  br label %1
1:
  br i1 %c, label %2, label %3
2:
  br label %1
3:
  ret void
}

; OUTPUT:
;> {"functions":[
;> {"name":"continuing","body":[{"op":"block","block":0},{"op":"loop","label":1,"body":[{"op":"block","block":1,"arms":[{"to":2,"body":[{"op":"block","block":2}]},{"to":3,"body":[]}]}],"continuing":[{"op":"block","block":3,"arms":[{"to":1,"body":[]},{"to":4,"body":[{"op":"break","label":1}]}]}]},{"op":"block","block":4},{"op":"return"}]}
;> ]}
;> {"functions":[
;> {"name":"selector","body":[{"op":"block","block":0},{"op":"loop","label":1,"body":[{"op":"block","block":1,"arms":[{"to":2,"body":[{"op":"block","block":2},{"op":"set","selector":0,"value":4}]},{"to":3,"body":[{"op":"set","selector":0,"value":5}]}]},{"op":"test","selector":0,"arms":[{"range":[4,4],"body":[]}],"else":[{"op":"break","label":1}]}]},{"op":"block","block":3}]}
;> ]}
