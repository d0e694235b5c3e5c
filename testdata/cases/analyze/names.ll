; Text has the names that `dump` prints. JSON has them unescaped. With no --show, all is shown.
; RUN: cfgtool analyze %s --show=dom
; RUN: cfgtool analyze %s --json --function=0

define void @"two\0Alines"() {
  br label %"say \22no\22"
"say \22no\22":
  ret void
}

define void @0(i1 %0) {
  br label %2
2:
  br i1 %0, label %2, label %3
3:
  call void @"two\0Alines"()
  ret void
}

; OUTPUT:
;> @"two\0Alines"
;>   dom
;>     %0
;>     %"say \22no\22": idom %0
;> @0
;>   dom
;>     %1
;>     %2: idom %1
;>     %3: idom %2
;> {"functions":[{"name":"0","module":"names.ll","linkage":"external","file":null,"line":null,"dom":[{"block":"1","idom":null},{"block":"2","idom":"1"},{"block":"3","idom":"2"}],"postdom":[{"block":"1","ipdom":"2","exit":false},{"block":"2","ipdom":"3","exit":false},{"block":"3","ipdom":null,"exit":true}],"frontier":[{"block":"1","frontier":[]},{"block":"2","frontier":["2"]},{"block":"3","frontier":[]}],"control-deps":[{"block":"1","depends_on":[]},{"block":"2","depends_on":["2"]},{"block":"3","depends_on":[]}],"cycles":[{"header":"2","reducible":true,"depth":1,"parent":null,"entries":["2"],"own_blocks":["2"],"file":null,"line":null}],"regions":[{"entry":"2","exit":"3","parent":[],"own_blocks":["2"]}],"calls":{"callees":["two\nlines"],"callers":[],"calls_indirectly":false,"address_taken":false,"recursive":false},"uniformity":{"target":"none","branches":[{"block":"2","uniform":false,"why":"%0 is a source of divergence (argument)"}],"cycles":[{"header":"2","divergent_exit":true,"divergent_entry":false}],"values":[{"value":"0","uniform":false,"why":"it is a source of divergence (argument)"}]},"sizes":{"blocks":3,"instructions":4,"cyclomatic_complexity":2,"cycles":1,"loop_depth":1,"irreducible":false}}]}
