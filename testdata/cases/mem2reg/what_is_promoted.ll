; RUN: cfgtool opt %s --passes=mem2reg -S
declare void @llvm.lifetime.start.p0(ptr)
declare void @keep(ptr)

define i32 @through_a_promoted_pointer() {
  %x = alloca i32
  %p = alloca ptr
  call void @llvm.lifetime.start.p0(ptr %x)
  store ptr %x, ptr %p
  %address = load ptr, ptr %p
  store i32 7, ptr %address
  %value = load i32, ptr %x
  ret i32 %value
}

define i32 @unwritten_is_undef(i1 %c) {
entry:
  %x = alloca i32
  br i1 %c, label %then, label %join
then:
  store i32 1, ptr %x
  br label %join
dead:
  store i32 %own, ptr %x
  %own = load i32, ptr %x
  br label %join
join:
  %value = load i32, ptr %x
  ret i32 %value
}

define i8 @none_of_these() {
  %escapes = alloca i32
  %volatile = alloca i32
  %in_part = alloca i32
  call void @keep(ptr %escapes)
  store volatile i32 1, ptr %volatile
  %byte = load i8, ptr %in_part
  ret i8 %byte
}

; OUTPUT:
;> declare void @llvm.lifetime.start.p0(ptr)
;>
;> declare void @keep(ptr)
;>
;> define i32 @through_a_promoted_pointer() {
;>   ret i32 7
;> }
;>
;> define i32 @unwritten_is_undef(i1 %c) {
;> entry:
;>   br i1 %c, label %then, label %join
;>
;> then:                                             ; preds = %entry
;>   br label %join
;>
;> dead:                                             ; No predecessors!
;>   br label %join
;>
;> join:                                             ; preds = %dead, %then, %entry
;>   %x = phi i32 [ undef, %entry ], [ 1, %then ], [ poison, %dead ]
;>   ret i32 %x
;> }
;>
;> define i8 @none_of_these() {
;>   %escapes = alloca i32
;>   %volatile = alloca i32
;>   %in_part = alloca i32
;>   call void @keep(ptr %escapes)
;>   store volatile i32 1, ptr %volatile
;>   %byte = load i8, ptr %in_part
;>   ret i8 %byte
;> }
