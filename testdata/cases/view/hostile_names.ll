; Names stay text. The loop is irreducible, and is entered by a divergent branch.
; RUN: cfgtool view %s --emit=dot
target triple = "amdgcn-amd-amdhsa"

define i32 @"</script><img src=x onerror=\22document.title='broken'\22>{{script}}"(i32 %"a b") {
"</title><script>document.title='broken'</script>":
  %"&lt;\22\5CN" = icmp eq i32 %"a b", 0
  br i1 %"&lt;\22\5CN", label %"\22];x->y[\0A\FF", label %__proto__

"\22];x->y[\0A\FF":
  %0 = phi i32 [ 1, %"</title><script>document.title='broken'</script>" ], [ %2, %__proto__ ]
  br label %__proto__

__proto__:
  %1 = phi i32 [ 2, %"</title><script>document.title='broken'</script>" ], [ %0, %"\22];x->y[\0A\FF" ]
  %2 = add i32 %1, %"a b"
  switch i32 %2, label %done [
    i32 3, label %"\22];x->y[\0A\FF"
  ]

done:
  ret i32 %2
}

define void @plain() {
  ret void
}

; OUTPUT:
;> digraph cfg {
;> graph [fontname=Helvetica, fontsize=13, ranksep=0.3, nodesep=0.3, newrank=true];
;> node [shape=box, style="filled,rounded", fontname="Courier", fontsize=11, height=0.3, margin="0.14,0.06"];
;> edge [fontname=Helvetica, fontsize=9, arrowsize=0.7, color="#444444"];
;> subgraph cluster0 { graph [label="@\"</script><img src=x onerror=\\22document.title='broken'\\22>{{script}}\"", color="#bbbbbb"];
;> p0b0 [label="%\"</title><script>document.title='broken'</script>\":\l"
;>   + "  %\"&amp;lt;\\22\\\\N\" = icmp eq i32 %\"a b\", 0\l"
;>   + "  br i1 %\"&amp;lt;\\22\\\\N\", label %\"\\22];x->y[\\0A\\FF\", label %__proto__\l", fillcolor="white", color="#c62828", penwidth=2];
;> subgraph cluster1 { graph [label="", style="filled,rounded", penwidth=0, fillcolor="#b03fdf22"];
;> p0b1 [label="%\"\\22];x->y[\\0A\\FF\":\l"
;>   + "  %0 = phi i32 [ 1, %\"</title><script>document.title='broken'</script>\" ], [ %2...\l"
;>   + "  br label %__proto__\l", fillcolor="white", peripheries=2];
;> p0b2 [label="%__proto__:\l"
;>   + "  %1 = phi i32 [ 2, %\"</title><script>document.title='broken'</script>\" ], [ %0...\l"
;>   + "  %2 = add i32 %1, %\"a b\"\l"
;>   + "  switch i32 %2, label %done\l", fillcolor="white", peripheries=2, color="#c62828", penwidth=2];
;> }
;> p0b3 [label="%done:\l"
;>   + "  ret i32 %2\l", fillcolor="white"];
;> p0b0 -> p0b1 [label=" true"];
;> p0b0 -> p0b2 [label=" false"];
;> p0b1 -> p0b2 [label=""];
;> p0b2 -> p0b3 [label=" default"];
;> p0b1 -> p0b2 [label=" 3", dir=back, style=dashed, color="#1565c0"];
;> }
;> subgraph cluster2 { graph [label="@plain", color="#bbbbbb"];
;> p1b0 [label="%0:\l"
;>   + "  ret void\l", fillcolor="white"];
;> }
;> }
