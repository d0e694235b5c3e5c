; A block that takes over the address of a named one has a name, since older assemblers confuse the
; two kinds.
; RUN: cfgtool structurize %s --target=simt -S | grep '^@targets'
@targets = global [3 x ptr] [ptr blockaddress(@f, %x), ptr blockaddress(@f, %y), ptr blockaddress(@f, %z)]

define i32 @f(ptr %p, ptr %q) {
entry:
  indirectbr ptr %p, [label %x, label %y]
x:
  indirectbr ptr %q, [label %x, label %y, label %z]
y:
  ret i32 1
z:
  ret i32 0
}

; OUTPUT:
;> @targets = global [3 x ptr] [ptr blockaddress(@f, %x), ptr blockaddress(@f, %y.indirect), ptr blockaddress(@f, %z.indirect)]
