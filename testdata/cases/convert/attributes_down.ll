; Each attribute is translated as far as the release can say it, or dropped.
; RUN: cfgtool opt %s --dialect=22 -S | grep -E '^(decl|attr)'
; RUN: cfgtool opt %s --dialect=19 -S | grep -E '^(decl|attr)'
; RUN: cfgtool opt %s --dialect=15 -S --stats | grep -E '^(decl|attr)'
; RUN: cfgtool opt %s --dialect=7 -S | grep -E '^(decl|attr)'
declare void @a(ptr noundef captures(none) dead_on_return, ptr captures(address) dead_on_return(4)) #0
declare range(i32 0, 9) i32 @b() #1
declare void @c() #2
declare void @spins() #3

attributes #0 = { willreturn uwtable(sync) memory(argmem: read) "frame-pointer"="all" }
attributes #1 = { memory(argmem: write, errnomem: write) denormal_fpenv(preservesign) nooutline }
attributes #2 = { memory(target_mem0: readwrite) null_pointer_is_valid "uniform-work-group-size" }
attributes #3 = { nounwind memory(none) }

; OUTPUT:
;> declare void @a(ptr noundef captures(none) dead_on_return, ptr captures(address)) #0
;> declare range(i32 0, 9) i32 @b() #1
;> declare void @c() #2
;> declare void @spins() #3
;> attributes #0 = { willreturn uwtable(sync) memory(argmem: read) "frame-pointer"="all" }
;> attributes #1 = { memory(argmem: write, errnomem: write) "denormal-fp-math"="preserve-sign,preserve-sign" "nooutline" }
;> attributes #2 = { null_pointer_is_valid memory(target_mem0: readwrite) "uniform-work-group-size"="true" }
;> attributes #3 = { nounwind memory(none) }
;> declare void @a(ptr noundef nocapture, ptr) #0
;> declare range(i32 0, 9) i32 @b() #1
;> declare void @c() #2
;> declare void @spins() #3
;> attributes #0 = { willreturn uwtable(sync) memory(argmem: read) "frame-pointer"="all" }
;> attributes #1 = { memory(write, inaccessiblemem: none) "denormal-fp-math"="preserve-sign,preserve-sign" "nooutline" }
;> attributes #2 = { null_pointer_is_valid memory(inaccessiblemem: readwrite) "uniform-work-group-size"="true" }
;> attributes #3 = { nounwind memory(none) }
;> stat: convert: 0 constructs expanded
;> stat: convert: 6 hints dropped
;> stat: convert: 0 locations optimised out
;> stat: convert: 0 pointer casts made
;> declare void @a(ptr noundef nocapture, ptr) #0
;> declare i32 @b() #1
;> declare void @c() #2
;> declare void @spins() #3
;> attributes #0 = { willreturn uwtable(sync) readonly argmemonly "frame-pointer"="all" }
;> attributes #1 = { writeonly "denormal-fp-math"="preserve-sign,preserve-sign" "nooutline" }
;> attributes #2 = { null_pointer_is_valid inaccessiblememonly "uniform-work-group-size"="true" }
;> attributes #3 = { nounwind readnone }
;> declare void @a(i8* nocapture, i8*) #0
;> declare i32 @b() #1
;> declare void @c() #2
;> declare void @spins() #3
;> attributes #0 = { uwtable readonly argmemonly "no-frame-pointer-elim"="true" }
;> attributes #1 = { "nooutline" "denormal-fp-math"="preserve-sign" }
;> attributes #2 = { "null-pointer-is-valid"="true" "uniform-work-group-size"="true" }
;> attributes #3 = { nounwind }
