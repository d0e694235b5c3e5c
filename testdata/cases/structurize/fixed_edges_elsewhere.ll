; A callbr or funclet is no obstacle to a cycle that does not touch its edges, even one inside the funclet.
; RUN: cfgtool opt %s --passes=fix-irreducible --verify-each --allow-unstructured -S | grep -E '^define|^guard'
declare i1 @test()
declare i32 @__CxxFrameHandler3(...)

define void @assembly(i1 %c) {
entry: callbr void asm sideeffect "", "!i"() to label %join [label %jumped]
jumped: br label %join
join: br i1 %c, label %a, label %b
a: br label %b
b: %again = call i1 @test()
  br i1 %again, label %a, label %end
end: ret void
}

define void @assembly_in_the_way() {
entry: callbr void asm sideeffect "", "!i"() to label %a [label %b]
a: br label %b
b: br label %a
}

define void @in_funclet(i1 %c) personality ptr @__CxxFrameHandler3 {
entry: %r = invoke i1 @test() to label %end unwind label %pad
pad: %cleanup = cleanuppad within none []
  br i1 %c, label %a, label %b
a: br label %b
b: %again = call i1 @test() [ "funclet"(token %cleanup) ]
  br i1 %again, label %a, label %done
done: cleanupret from %cleanup unwind to caller
end: ret void
}

; OUTPUT:
;> cfgtool: warning: fix-irreducible: @assembly_in_the_way: left as it is: the edges of a callbr cannot be split
;> define void @assembly(i1 %c) {
;> guard:                                            ; preds = %b, %join
;> define void @assembly_in_the_way() {
;> define void @in_funclet(i1 %c) personality ptr @__CxxFrameHandler3 {
;> guard:                                            ; preds = %b, %pad
