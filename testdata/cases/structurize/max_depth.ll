; A chain of else-ifs needs no selector to be flat where there are scopes. Loops are never merged.
; RUN: cfgtool structurize %s --function=chain --max-depth=3 --emit=tree
; RUN: cfgtool structurize %s --function=chain --max-depth=2 --target=simt --emit=tree
; RUN: cfgtool structurize %s --function=loops --max-depth=1 --allow-unstructured -o /dev/null
define void @chain(i1 %a, i1 %b, i1 %c, i1 %d) {
t0: br i1 %a, label %s0, label %t1
s0: br label %end
t1: br i1 %b, label %s1, label %t2
s1: br label %end
t2: br i1 %c, label %s2, label %t3
s2: br label %end
t3: br i1 %d, label %s3, label %end
s3: br label %end
end: ret void
}

define void @loops(i1 %a, i1 %b) {
entry: br label %outer
outer: br label %inner
inner: br i1 %a, label %inner, label %latch
latch: br i1 %b, label %outer, label %end
end: ret void
}

; OUTPUT:
