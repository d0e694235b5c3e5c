; What jump-threading learns from phis, earlier branches and stores.
; RUN: cfgtool opt %s --passes=jump-threading -S
@object = global i32 0
declare void @yes()
declare void @no()

define void @phi_of_pointers(i1 %c) {
entry:
  br i1 %c, label %none, label %join
none:
  call void @no()
  br label %join
join:
  %p = phi ptr [ null, %none ], [ @object, %entry ]
  %found = icmp ne ptr %p, null
  br i1 %found, label %then, label %exit
then:
  call void @yes()
  br label %exit
exit:
  ret void
}

define i32 @range_and_relation(i32 %a, i32 %b) {
entry:
  %small = icmp ult i32 %a, 10
  %less = icmp slt i32 %a, %b
  %both = select i1 %small, i1 %less, i1 false
  br i1 %both, label %range, label %other
range:
  %shifted = add i32 %a, 5
  %fits = icmp ult i32 %shifted, 15
  br i1 %fits, label %relation, label %other
relation:
  %greater = icmp sge i32 %b, %a
  br i1 %greater, label %always, label %other
always:
  ret i32 1
other:
  ret i32 0
}

define void @stored_flag(i1 %c, ptr %flag) {
entry:
  br i1 %c, label %set, label %join
set:
  store i8 1, ptr %flag
  br label %join
join:
  %value = load i8, ptr %flag
  %is_set = trunc i8 %value to i1
  br i1 %is_set, label %then, label %exit
then:
  call void @yes()
  br label %exit
exit:
  ret void
}

define void @computed_goto(i1 %c, ptr %address) {
entry:
  br i1 %c, label %known, label %jump
known:
  call void @no()
  br label %jump
jump:
  %target = phi ptr [ blockaddress(@computed_goto, %first), %known ], [ %address, %entry ]
  indirectbr ptr %target, [label %first, label %second]
first:
  call void @yes()
  ret void
second:
  ret void
}

; OUTPUT:
;> @object = global i32 0
;>
;> declare void @yes()
;>
;> declare void @no()
;>
;> define void @phi_of_pointers(i1 %c) {
;> entry:
;>   br i1 %c, label %none, label %then
;>
;> none:                                             ; preds = %entry
;>   call void @no()
;>   br label %exit
;>
;> then:                                             ; preds = %entry
;>   call void @yes()
;>   br label %exit
;>
;> exit:                                             ; preds = %then, %none
;>   ret void
;> }
;>
;> define i32 @range_and_relation(i32 %a, i32 %b) {
;> entry:
;>   %small = icmp ult i32 %a, 10
;>   %less = icmp slt i32 %a, %b
;>   %both = select i1 %small, i1 %less, i1 false
;>   br i1 %both, label %always, label %other
;>
;> always:                                           ; preds = %entry
;>   ret i32 1
;>
;> other:                                            ; preds = %entry
;>   ret i32 0
;> }
;>
;> define void @stored_flag(i1 %c, ptr %flag) {
;> entry:
;>   br i1 %c, label %set, label %join
;>
;> set:                                              ; preds = %entry
;>   store i8 1, ptr %flag
;>   br label %then
;>
;> join:                                             ; preds = %entry
;>   %value = load i8, ptr %flag
;>   %is_set = trunc i8 %value to i1
;>   br i1 %is_set, label %then, label %exit
;>
;> then:                                             ; preds = %join, %set
;>   call void @yes()
;>   br label %exit
;>
;> exit:                                             ; preds = %then, %join
;>   ret void
;> }
;>
;> define void @computed_goto(i1 %c, ptr %address) {
;> entry:
;>   br i1 %c, label %known, label %jump
;>
;> known:                                            ; preds = %entry
;>   call void @no()
;>   br label %first
;>
;> jump:                                             ; preds = %entry
;>   indirectbr ptr %address, [label %first, label %second]
;>
;> first:                                            ; preds = %jump, %known
;>   call void @yes()
;>   ret void
;>
;> second:                                           ; preds = %jump
;>   ret void
;> }
