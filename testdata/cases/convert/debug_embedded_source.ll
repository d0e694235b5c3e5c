; Before LLVM 18, either all files have their source or none has, and it is never empty.
; RUN: cfgtool opt %s --dialect=14 -S
; RUN: cfgtool opt %s --dialect=18 -S

!files = !{!0, !1, !2}
!0 = !DIFile(filename: "a.c", directory: "/", source: "int a;")
!1 = !DIFile(filename: "empty.h", directory: "/", source: "")
!2 = !DIFile(filename: "absent.h", directory: "/")

; OUTPUT:
;> !files = !{!0, !1, !2}
;>
;> !0 = !DIFile(filename: "a.c", directory: "/", source: "int a;")
;> !1 = !DIFile(filename: "empty.h", directory: "/", source: "\0A")
;> !2 = !DIFile(filename: "absent.h", directory: "/", source: "\0A")
;> !files = !{!0, !1, !2}
;>
;> !0 = !DIFile(filename: "a.c", directory: "/", source: "int a;")
;> !1 = !DIFile(filename: "empty.h", directory: "/", source: "")
;> !2 = !DIFile(filename: "absent.h", directory: "/")
