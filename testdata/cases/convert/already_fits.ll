; What the release already has stays as it is, and where it is.
; RUN: cfgtool opt %s --dialect=16 -S | grep -E '^(declare|attributes)'
target triple = "x86_64-apple-macosx12.0.0"

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @any() memory(readwrite)
declare void @old() "target-cpu"="penryn" "target-features"="+sse2"

; OUTPUT:
;> declare void @llvm.dbg.declare(metadata, metadata, metadata)
;> declare void @any() #0
;> declare void @old() #1
;> attributes #0 = { memory(readwrite) }
;> attributes #1 = { "target-cpu"="penryn" "target-features"="+sse2" }
