; Calls by name, through an alias and through a pointer. Inline assembly is no callee.
; RUN: cfgtool analyze %s --show=calls
; RUN: cfgtool analyze %s --show=calls --function=odd

@table = global ptr @leaf
@other_name = alias void (), ptr @odd

declare void @external()

define void @main(ptr %callback) {
  call void @even()
  call void %callback()
  call void @external()
  call void @even()
  ret void
}

define void @even() {
  call void @other_name()
  ret void
}

define void @odd() {
  call void @even()
  ret void
}

define void @leaf() {
  call void asm "", ""()
  ret void
}

; OUTPUT:
;> @main
;>   calls: callees @even @external; calls indirectly
;> @even
;>   calls: callees @odd; callers @main @odd; recursive
;> @odd
;>   calls: callees @even; callers @even; address taken; recursive
;> @leaf
;>   calls: address taken
;> @odd
;>   calls: callees @even; callers @even; address taken; recursive
