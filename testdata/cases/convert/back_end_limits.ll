; An older back end may not know the processor, and LLVM 7 trips over what excludes `readnone`.
; RUN: cfgtool opt %s --dialect=8 -S | grep ^attributes
; RUN: cfgtool opt %s --dialect=7 -S | grep -E 'hidden|only'
target triple = "x86_64-unknown-linux-gnu"

declare void @writes(ptr) memory(argmem: write)
declare void @listed() "target-cpu"="znver5" "target-features"="+avx"
declare void @unlisted() "target-cpu"="x86-64-v3"
declare void @plain() "target-cpu"="x86-64"
declare void @hidden() memory(inaccessiblemem: readwrite)

; OUTPUT:
;> attributes #0 = { writeonly argmemonly }
;> attributes #1 = { "target-cpu"="znver5" "target-features"="+64bit,+avx" }
;> attributes #2 = { "target-cpu"="x86-64-v3" }
;> attributes #3 = { "target-cpu"="x86-64" }
;> attributes #4 = { inaccessiblememonly }
;> ; Function Attrs: argmemonly
;> declare void @hidden()
;> attributes #0 = { argmemonly }
