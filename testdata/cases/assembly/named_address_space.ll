; RUN: cfgtool dump %s | grep '^@'
target datalayout = "e-p2(global):32:32"
@g = addrspace("global") global i32 0

; OUTPUT:
;> @g = addrspace(2) global i32 0
