; A value that lives across `setjmp` gets a slot, which on AMDGCN is in address space 5.
; RUN: cfgtool structurize %s --target=simt --verify-each -S | grep alloca
target triple = "amdgcn-amd-amdhsa"

declare i32 @setjmp(ptr) returns_twice
declare void @use(i32)

define void @f(ptr %buffer, i1 %c, i32 %n) {
entry:
  br i1 %c, label %a, label %b
a:
  %kept = add i32 %n, 1
  %again = call i32 @setjmp(ptr %buffer)
  %first = icmp eq i32 %again, 0
  br i1 %first, label %b, label %out
b:
  call void @use(i32 0)
  br label %a
out:
  call void @use(i32 %kept)
  ret void
}

; OUTPUT:
;>   %kept = alloca i32, align 4, addrspace(5)
;>   %kept.1 = alloca i32, align 4, addrspace(5)
