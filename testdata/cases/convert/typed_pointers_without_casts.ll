; Where no cast is allowed, both sides get one type: musttail, swifterror, an invoke's result in a
; phi, the phis of a catchswitch, and aggregates that are values.
; RUN: cfgtool opt %s --dialect=14 -S

%A = type { i32, [2 x ptr] }
%B = type { i64, i64 }

declare i32 @personality(...)
declare ptr @make()
declare swiftcc void @may_fail(ptr swifterror)

define ptr @returns_a(ptr %a) {
  %field = getelementptr %A, ptr %a, i64 0, i32 1, i64 1
  %b = load ptr, ptr %field
  %unused = getelementptr %B, ptr %b, i64 1
  ret ptr %a
}

define ptr @forwards(ptr %b, i1 %c) {
  br i1 %c, label %own, label %other
own:
  %next = getelementptr %B, ptr %b, i64 1
  ret ptr %next
other:
  %result = musttail call ptr @forwards(ptr %b, i1 true)
  ret ptr %result
}

define swiftcc i64 @catches() {
  %error = alloca swifterror ptr
  %b = alloca %B
  store ptr %b, ptr %error
  call swiftcc void @may_fail(ptr swifterror %error)
  %thrown = load ptr, ptr %error
  %code = getelementptr %B, ptr %thrown, i64 0, i32 1
  %value = load i64, ptr %code
  ret i64 %value
}

define i64 @invokes(ptr %b, i1 %c) personality ptr @personality {
entry:
  %other = getelementptr %B, ptr %b, i64 1
  br i1 %c, label %try, label %join
try:
  %made = invoke ptr @returns_a(ptr null) to label %join unwind label %pad
join:
  %either = phi ptr [ %other, %entry ], [ %made, %try ]
  %at = getelementptr %B, ptr %either, i64 0, i32 1
  %value = load i64, ptr %at
  ret i64 %value
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr @make
  %exception = extractvalue { ptr, i32 } %caught, 0
  store i32 0, ptr %exception
  resume { ptr, i32 } %caught
}

define void @funclets(ptr %a, ptr %b) personality ptr @personality {
entry:
  %x = getelementptr %A, ptr %a, i64 1
  %y = getelementptr %B, ptr %b, i64 1
  %made = invoke ptr @make() to label %again unwind label %dispatch
again:
  store float 0.0, ptr %made
  store double 0.0, ptr %made
  invoke ptr @make() to label %exit unwind label %dispatch
dispatch:
  %which = phi ptr [ %x, %entry ], [ %y, %again ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %same = phi ptr [ %which, %dispatch ]
  %pad = catchpad within %switch [ptr null]
  store i16 0, ptr %which
  store i64 0, ptr %same
  catchret from %pad to label %exit
exit:
  ret void
}

define [2 x ptr] @extracts(%A %whole) {
  %pointers = extractvalue %A %whole, 1
  ret [2 x ptr] %pointers
}

; OUTPUT:
;> %A = type { i32, [2 x i8*] }
;> %B = type { i64, i64 }
;>
;> declare i32 @personality(...)
;>
;> declare float* @make()
;>
;> declare swiftcc void @may_fail(i8** swifterror)
;>
;> define %B* @returns_a(%A* %a) {
;>   %1 = bitcast %A* %a to %B*
;>   %field = getelementptr %A, %A* %a, i64 0, i32 1, i64 1
;>   %2 = bitcast i8** %field to %B**
;>   %b = load %B*, %B** %2
;>   %unused = getelementptr %B, %B* %b, i64 1
;>   ret %B* %1
;> }
;>
;> define %B* @forwards(%B* %b, i1 %c) {
;>   br i1 %c, label %own, label %other
;>
;> own:                                              ; preds = %0
;>   %next = getelementptr %B, %B* %b, i64 1
;>   ret %B* %next
;>
;> other:                                            ; preds = %0
;>   %result = musttail call %B* @forwards(%B* %b, i1 true)
;>   ret %B* %result
;> }
;>
;> define swiftcc i64 @catches() {
;>   %error = alloca swifterror i8*
;>   %b = alloca %B
;>   %1 = bitcast %B* %b to i8*
;>   store i8* %1, i8** %error
;>   call swiftcc void @may_fail(i8** swifterror %error)
;>   %thrown = load i8*, i8** %error
;>   %2 = bitcast i8* %thrown to %B*
;>   %code = getelementptr %B, %B* %2, i64 0, i32 1
;>   %value = load i64, i64* %code
;>   ret i64 %value
;> }
;>
;> define i64 @invokes(%B* %b, i1 %c) personality i32 (...)* @personality {
;> entry:
;>   %other = getelementptr %B, %B* %b, i64 1
;>   br i1 %c, label %try, label %join
;>
;> try:                                              ; preds = %entry
;>   %made = invoke %B* @returns_a(%A* null)
;>           to label %join unwind label %pad
;>
;> join:                                             ; preds = %try, %entry
;>   %either = phi %B* [ %other, %entry ], [ %made, %try ]
;>   %at = getelementptr %B, %B* %either, i64 0, i32 1
;>   %value = load i64, i64* %at
;>   ret i64 %value
;>
;> pad:                                              ; preds = %try
;>   %caught = landingpad { i8*, i32 }
;>           cleanup
;>           catch float* ()* @make
;>   %exception = extractvalue { i8*, i32 } %caught, 0
;>   %0 = bitcast i8* %exception to i32*
;>   store i32 0, i32* %0
;>   resume { i8*, i32 } %caught
;> }
;>
;> define void @funclets(%A* %a, %B* %b) personality i32 (...)* @personality {
;> entry:
;>   %x = getelementptr %A, %A* %a, i64 1
;>   %0 = bitcast %A* %x to i8*
;>   %y = getelementptr %B, %B* %b, i64 1
;>   %1 = bitcast %B* %y to i8*
;>   %made = invoke float* @make()
;>           to label %again unwind label %dispatch
;>
;> again:                                            ; preds = %entry
;>   store float 0.000000e+00, float* %made
;>   %2 = bitcast float* %made to double*
;>   store double 0.000000e+00, double* %2
;>   %3 = invoke float* @make()
;>           to label %exit unwind label %dispatch
;>
;> dispatch:                                         ; preds = %again, %entry
;>   %which = phi i8* [ %0, %entry ], [ %1, %again ]
;>   %switch = catchswitch within none [label %handler] unwind to caller
;>
;> handler:                                          ; preds = %dispatch
;>   %same = phi i8* [ %which, %dispatch ]
;>   %pad = catchpad within %switch [i8* null]
;>   %4 = bitcast i8* %same to i64*
;>   %5 = bitcast i8* %which to i16*
;>   store i16 0, i16* %5
;>   store i64 0, i64* %4
;>   catchret from %pad to label %exit
;>
;> exit:                                             ; preds = %handler, %again
;>   ret void
;> }
;>
;> define [2 x i8*] @extracts(%A %whole) {
;>   %pointers = extractvalue %A %whole, 1
;>   ret [2 x i8*] %pointers
;> }
