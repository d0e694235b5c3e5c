; The input's tree has selectors, and the output's has none.
; RUN: cfgtool structurize %s --target=simt --emit=json
; RUN: cfgtool structurize %s --target=simt --tree=- -o /dev/null
define void @"a \22b\22"(i1 %a, i1 %b) {
  br i1 %a, label %1, label %3
1:
  br i1 %b, label %2, label %3
2:
  br label %4
3:
  br label %4
4:
  ret void
}

; OUTPUT:
;> {"functions":[
;> {"name":"a \"b\"","body":[{"op":"block","block":0,"arms":[{"to":1,"body":[{"op":"block","block":1,"arms":[{"to":2,"body":[{"op":"block","block":2},{"op":"set","selector":0,"value":4}]},{"to":3,"body":[{"op":"set","selector":0,"value":3}]}]}]},{"to":3,"body":[{"op":"set","selector":0,"value":3}]}]},{"op":"test","selector":0,"arms":[{"range":[3,3],"body":[{"op":"block","block":3}]}],"else":[]},{"op":"block","block":4}]}
;> ]}
;> {"functions":[
;> {"name":"a \"b\"","body":[{"op":"block","block":0,"arms":[{"to":1,"body":[{"op":"block","block":1,"arms":[{"to":2,"body":[{"op":"block","block":2}]},{"to":3,"body":[]}]}]},{"to":3,"body":[]}]},{"op":"block","block":3,"arms":[{"to":4,"body":[{"op":"block","block":4}]},{"to":5,"body":[]}]},{"op":"block","block":5}]}
;> ]}
