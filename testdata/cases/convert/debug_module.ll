; The API notes of a module are counted when they are dropped.
; RUN: cfgtool opt %s --dialect=11 -S --stats 2>&1 | grep -i -E 'DIModule|hints'
; RUN: cfgtool opt %s --dialect=10 -S --stats 2>&1 | grep -i -E 'DIModule|hints'
!named = !{!0}
!llvm.module.flags = !{!1}
!0 = !DIModule(scope: null, name: "m", apinotes: "m.apinotes")
!1 = !{i32 2, !"Debug Info Version", i32 3}

; OUTPUT:
;> stat: convert: 0 hints dropped
;> !0 = !DIModule(scope: null, name: "m", apinotes: "m.apinotes")
;> stat: convert: 1 hints dropped
;> !0 = !DIModule(scope: null, name: "m")
