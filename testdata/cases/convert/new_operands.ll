; Hints that LLVM 7 has, but not so large or not in that place; and a read of the warp's mask.
; RUN: cfgtool opt %s --dialect=7 -S | grep -E 'define|inttoptr|call|convergent'
define i32 @f(ptr align 4294967296 %p, i64 %address) {
  %q = inttoptr i64 %address to ptr, !dereferenceable !{i64 8}
  %mask = call i32 @llvm.nvvm.activemask()
  ret i32 %mask
}

; OUTPUT:
;> define i32 @f(i8* align 536870912 %p, i64 %address) {
;>   %q = inttoptr i64 %address to i8*
;>   %mask = call i32 asm sideeffect "activemask.b32 $0;", "=r"() #0
;> attributes #0 = { convergent }
