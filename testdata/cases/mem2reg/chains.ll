; A slot whose address is kept in other slots is promoted with them, unless the address meets another
; or gets away.
; RUN: cfgtool opt %s --passes=mem2reg -S
declare void @keep(ptr)

define i32 @through_a_join(i1 %c) {
entry:
  %x = alloca i32
  %p = alloca ptr
  %pp = alloca ptr
  store ptr null, ptr %p
  store ptr %p, ptr %pp
  br i1 %c, label %left, label %right
left:
  %p1 = load ptr, ptr %pp
  store ptr %x, ptr %p1
  store i32 1, ptr %x
  br label %join
right:
  store ptr %x, ptr %p
  %x1 = load ptr, ptr %p
  store i32 2, ptr %x1
  br label %join
join:
  %p2 = load ptr, ptr %pp
  %x2 = load ptr, ptr %p2
  %result = load i32, ptr %x2
  ret i32 %result
}

define i32 @meets_another(i1 %c) {
entry:
  %x = alloca i32
  %y = alloca i32
  %p = alloca ptr
  store i32 1, ptr %x
  store i32 2, ptr %y
  store ptr %x, ptr %p
  br i1 %c, label %other, label %join
other:
  store ptr %y, ptr %p
  br label %join
join:
  %either = load ptr, ptr %p
  %result = load i32, ptr %either
  ret i32 %result
}

define i32 @only_one_gets_away() {
  %x = alloca i32
  %y = alloca i32
  %itself = alloca ptr
  %p = alloca ptr
  store ptr %itself, ptr %itself
  store ptr %x, ptr %p
  %x1 = load ptr, ptr %p
  call void @keep(ptr %x1)
  store ptr %y, ptr %p
  %y1 = load ptr, ptr %p
  store i32 3, ptr %y1
  %result = load i32, ptr %y
  ret i32 %result
}

; OUTPUT:
;> declare void @keep(ptr)
;>
;> define i32 @through_a_join(i1 %c) {
;> entry:
;>   br i1 %c, label %left, label %right
;>
;> left:                                             ; preds = %entry
;>   br label %join
;>
;> right:                                            ; preds = %entry
;>   br label %join
;>
;> join:                                             ; preds = %right, %left
;>   %x = phi i32 [ 1, %left ], [ 2, %right ]
;>   ret i32 %x
;> }
;>
;> define i32 @meets_another(i1 %c) {
;> entry:
;>   %x = alloca i32
;>   %y = alloca i32
;>   store i32 1, ptr %x
;>   store i32 2, ptr %y
;>   br i1 %c, label %other, label %join
;>
;> other:                                            ; preds = %entry
;>   br label %join
;>
;> join:                                             ; preds = %other, %entry
;>   %p = phi ptr [ %x, %entry ], [ %y, %other ]
;>   %result = load i32, ptr %p
;>   ret i32 %result
;> }
;>
;> define i32 @only_one_gets_away() {
;>   %x = alloca i32
;>   %itself = alloca ptr
;>   store ptr %itself, ptr %itself
;>   call void @keep(ptr %x)
;>   ret i32 3
;> }
