; Element 1 of a <4 x i24> is at byte 3, not 4, so only the second function knows its state.
; RUN: cfgtool opt %s --passes=jump-threading --remarks -o /dev/null
target datalayout = "e-i64:64"

define i32 @vector(ptr %p, i1 %c) {
entry:
  %at = getelementptr i8, ptr %p, i64 3
  %element = getelementptr <4 x i24>, ptr %p, i64 0, i64 1
  br i1 %c, label %set, label %join
set:
  store i8 1, ptr %at
  store i8 0, ptr %element
  br label %join
join:
  %state = load i8, ptr %at
  %is_one = icmp eq i8 %state, 1
  br i1 %is_one, label %one, label %other
one:
  ret i32 1
other:
  ret i32 0
}

define i32 @array(ptr %p, i1 %c) {
entry:
  %at = getelementptr i8, ptr %p, i64 3
  %element = getelementptr [4 x i24], ptr %p, i64 0, i64 1
  br i1 %c, label %set, label %join
set:
  store i8 1, ptr %at
  store i8 0, ptr %element
  br label %join
join:
  %state = load i8, ptr %at
  %is_one = icmp eq i8 %state, 1
  br i1 %is_one, label %one, label %other
one:
  ret i32 1
other:
  ret i32 0
}

; OUTPUT:
;> remark: jump-threading: @array: applied: threaded 1 branch
