; Two modules are one program: this, and a copy in which @main is @_ZN2io5writeEi.
; RUN: sed '/^declare.*_ZN/d; s/@main/@_ZN2io5writeEi/; s/call void @_ZN2io5writeEi/call void @abort/' %s | cfgtool analyze %s - --show=calls
; RUN: sed '/^declare.*_ZN/d; s/@main/@_ZN2io5writeEi/; s/call void @_ZN2io5writeEi/call void @abort/' %s | cfgtool analyze %s - --show=calls --json --function=program.ll:helper
; RUN: sed '/^declare.*_ZN/d; s/@main/@_ZN2io5writeEi/; s/call void @_ZN2io5writeEi/call void @abort/' %s | cfgtool analyze %s - --reachable-from=main --path-to=abort --demangle
; RUN: sed '/^declare.*_ZN/d; s/@main/@_ZN2io5writeEi/; s/call void @_ZN2io5writeEi/call void @abort/' %s | cfgtool analyze %s - --reachable-from=io::write --emit=dot --demangle
; RUN: cfgtool analyze %s --sort=complexity
; RUN: cfgtool dump %s --function='io::write(int)'

declare void @abort()
declare void @_ZN2io5writeEi()

define void @main() {
  call void @helper(i32 0)
  ret void
}

define linkonce_odr void @"in\22line\5C"() {
  ret void
}

define internal void @helper(i32 %x) {
  switch i32 %x, label %a [ i32 0, label %b  i32 1, label %b  i32 2, label %out ]
a:
  call void @"in\22line\5C"()
  br label %b
b:
  call void @_ZN2io5writeEi()
  br label %a
out:
  ret void
}

; OUTPUT:
;> @main: module program.ll; linkage external
;>   calls: callees program.ll:@helper
;> @"in\22line\\": module program.ll; linkage linkonce_odr
;>   calls: callers program.ll:@helper <stdin>:@helper
;> @helper: module program.ll; linkage internal
;>   calls: callees @"in\22line\\" @_ZN2io5writeEi; callers @main
;> @_ZN2io5writeEi: module <stdin>; linkage external
;>   calls: callees <stdin>:@helper; callers program.ll:@helper
;> @helper: module <stdin>; linkage internal
;>   calls: callees @"in\22line\\" @abort; callers @_ZN2io5writeEi
;> {"functions":[{"name":"helper","id":3,"module":"program.ll","linkage":"internal","file":null,"line":null,"calls":{"callees":["in\"line\\","_ZN2io5writeEi"],"callee_ids":[2,4],"callers":["main"],"caller_ids":[1],"calls_indirectly":false,"address_taken":false,"recursive":false}}]}
;> @main: module program.ll; linkage external
;> @helper: module program.ll; linkage internal
;> @"io::write(int)": module <stdin>; linkage external
;> @helper: module <stdin>; linkage internal
;> @abort: only declared
;> digraph calls {
;> graph [rankdir=LR];
;> node [shape=box, fontname=Helvetica];
;> "\"in\\22line\\\\\"" [label="in\"line\\"];
;> "_ZN2io5writeEi" [label="io::write(int)"];
;> "helper #5" [label="helper\n<stdin>"];
;> "_ZN2io5writeEi" -> "helper #5";
;> "helper #5" -> "\"in\\22line\\\\\"";
;> "abort" [label="abort", style=dashed];
;> "helper #5" -> "abort";
;> }
;> @helper
;>   sizes: blocks 4; instructions 6; cyclomatic complexity 3; cycles 1; loop depth 1; irreducible
;> @main
;>   sizes: blocks 1; instructions 2; cyclomatic complexity 1; cycles 0; loop depth 0
;> @"in\22line\\"
;>   sizes: blocks 1; instructions 1; cyclomatic complexity 1; cycles 0; loop depth 0
;> declare void @_ZN2io5writeEi()
