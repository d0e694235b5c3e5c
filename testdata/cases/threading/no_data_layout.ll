; A stored state is followed only in the functions whose names begin with `known`. The module has no
; data layout.
; RUN: cfgtool opt %s --passes=jump-threading --remarks -o /dev/null

define i32 @padded(ptr %p, i1 %c) {
entry:
  %at = getelementptr i8, ptr %p, i64 12
  %field = getelementptr { i8, i64 }, ptr %p, i64 0, i32 1
  br i1 %c, label %set, label %join
set:
  store i32 1, ptr %at
  store i64 0, ptr %field
  br label %join
join:
  %state = load i32, ptr %at
  %is_one = icmp eq i32 %state, 1
  br i1 %is_one, label %one, label %other
one:
  ret i32 1
other:
  ret i32 0
}

define i32 @after_pointer(ptr %p, i1 %c) {
entry:
  %at = getelementptr i8, ptr %p, i64 4
  %field = getelementptr ptr, ptr %p, i64 1
  br i1 %c, label %set, label %join
set:
  store i32 1, ptr %at
  store i32 0, ptr %field
  br label %join
join:
  %state = load i32, ptr %at
  %is_one = icmp eq i32 %state, 1
  br i1 %is_one, label %one, label %other
one:
  ret i32 1
other:
  ret i32 0
}

define i32 @known_unpadded(ptr %p, i1 %c) {
entry:
  %field = getelementptr { i32, i32 }, ptr %p, i64 0, i32 1
  br i1 %c, label %set, label %join
set:
  store i32 1, ptr %p
  store i32 0, ptr %field
  br label %join
join:
  %state = load i32, ptr %p
  %is_one = icmp eq i32 %state, 1
  br i1 %is_one, label %one, label %other
one:
  ret i32 1
other:
  ret i32 0
}

; OUTPUT:
;> remark: jump-threading: @known_unpadded: applied: threaded 1 branch
