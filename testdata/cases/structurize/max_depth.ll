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
;> @chain:
;> L1: {
;>   %t0
;>   if (%a) {
;>     %s0
;>     break L1
;>   }
;>   %t1
;>   if (%b) {
;>     %s1
;>     break L1
;>   }
;>   %t2
;>   if (%c) {
;>     %s2
;>     break L1
;>   }
;>   %t3
;>   if (%d) {
;>     %s3
;>   }
;> }
;> %end
;> return
;> @chain:
;> %t0
;> if (%a) {
;>   s0 = 1  ; on to %s0
;> } else {
;>   s0 = 2  ; on to %t1
;> }
;> if (s0 == 1) {
;>   %s0
;>   s0 = 8  ; on to %end
;> }
;> if (s0 == 2) {
;>   %t1
;>   if (%b) {
;>     s0 = 3  ; on to %s1
;>   } else {
;>     s0 = 4  ; on to %t2
;>   }
;> }
;> if (s0 == 3) {
;>   %s1
;>   s0 = 8  ; on to %end
;> }
;> if (s0 == 4) {
;>   %t2
;>   if (%c) {
;>     s0 = 5  ; on to %s2
;>   } else {
;>     s0 = 6  ; on to %t3
;>   }
;> }
;> if (s0 == 5) {
;>   %s2
;>   s0 = 8  ; on to %end
;> }
;> if (s0 == 6) {
;>   %t3
;>   if (%d) {
;>     s0 = 7  ; on to %s3
;>   } else {
;>     s0 = 8  ; on to %end
;>   }
;> }
;> if (s0 == 7) {
;>   %s3
;> }
;> %end
;> cfgtool: warning: structurizecfg: @loops: left as it is: its loops nest 2 deep, and the limit is 1
