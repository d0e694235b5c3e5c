; With passes there are two pictures, and cloned blocks are coloured.
; RUN: cfgtool view %s --emit=dot --shapes --match=choose --passes=jump-threading
declare void @work()

define i32 @choose(i1 %flag) {
entry:
  br i1 %flag, label %left, label %join

left:
  %unknown = call i1 @ask()
  br label %join

join:
  %again = phi i1 [ true, %entry ], [ %unknown, %left ]
  call void @work()
  br i1 %again, label %yes, label %no

yes:
  ret i32 1

no:
  ret i32 0
}

define i1 @ask() {
  ret i1 false
}

; OUTPUT:
;> digraph cfg {
;> graph [fontname=Helvetica, fontsize=13, ranksep=0.3, nodesep=0.3, newrank=true];
;> node [shape=box, style="filled,rounded", fontname="Courier", fontsize=11, height=0.3, margin="0.14,0.06"];
;> edge [fontname=Helvetica, fontsize=9, arrowsize=0.7, color="#444444"];
;> subgraph cluster0 { graph [label="@choose before", color="#bbbbbb"];
;> p0b0 [label="%entry", fillcolor="white"];
;> p0b1 [label="%left", fillcolor="white"];
;> p0b2 [label="%join", fillcolor="white"];
;> p0b4 [label="%no", fillcolor="white"];
;> p0b3 [label="%yes", fillcolor="white"];
;> p0b0 -> p0b1 [label=" true"];
;> p0b0 -> p0b2 [label=" false"];
;> p0b1 -> p0b2 [label=""];
;> p0b2 -> p0b3 [label=" true"];
;> p0b2 -> p0b4 [label=" false"];
;> }
;> subgraph cluster1 { graph [label="@choose after", color="#bbbbbb"];
;> p1b0 [label="%entry", fillcolor="white"];
;> p1b5 [label="%join", fillcolor="#ffe2b3"];
;> p1b1 [label="%left", fillcolor="white"];
;> p1b4 [label="%no", fillcolor="white"];
;> p1b3 [label="%yes", fillcolor="white"];
;> p1b0 -> p1b1 [label=" true"];
;> p1b0 -> p1b5 [label=" false"];
;> p1b5 -> p1b3 [label=""];
;> p1b1 -> p1b3 [label=" true"];
;> p1b1 -> p1b4 [label=" false"];
;> }
;> }
