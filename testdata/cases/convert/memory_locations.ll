; LLVM 21 has `errnomem`, but no locations of the target.
; RUN: cfgtool opt %s --dialect=21 -S | grep ^attributes
declare void @reads() memory(read)
declare void @mixed() memory(readwrite, errnomem: none, inaccessiblemem: none, target_mem0: read, target_mem1: none)

; OUTPUT:
;> attributes #0 = { memory(read) }
;> attributes #1 = { memory(readwrite, inaccessiblemem: read, errnomem: none) }
