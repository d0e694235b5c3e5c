; A stored state is followed to its load in each function whose name says so, and in no other.
; RUN: cfgtool opt %s --passes=dfa-jump-threading --remarks -S -o /dev/null 2>&1 | cut -d: -f3,4
declare void @unknown(ptr)
declare void @borrow(ptr captures(none))
declare void @reads(ptr) nosync memory(read)
declare void @waits(ptr) memory(argmem: readwrite)
declare void @watches(ptr) memory(read)
@turn = global i32 0
@state = global i32 0
declare void @setjmp() returns_twice

define void @threaded_next_field(ptr %ctx, ptr %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  %q = getelementptr i8, ptr %ctx, i64 4
  store i32 0, ptr %q
  br label %head
exit:
  ret void
}

define void @threaded_array_after_it(ptr %ctx, i64 %i) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  %array = getelementptr inbounds i8, ptr %ctx, i64 4
  %q = getelementptr inbounds nuw i8, ptr %array, i64 %i
  store i8 0, ptr %q
  br label %head
exit:
  ret void
}

define void @threaded_restrict(ptr %ctx, ptr noalias %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  store i32 0, ptr %p
  br label %head
exit:
  ret void
}

define void @threaded_private_across_call(ptr %p) {
entry:
  %ctx = alloca i32
  call void @borrow(ptr %ctx)
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  call void @unknown(ptr %p)
  br label %head
exit:
  ret void
}

define void @threaded_other_type(ptr %ctx, ptr %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  store i16 0, ptr %p, !tbaa !1
  br label %head
exit:
  ret void
}

define void @threaded_other_field_by_type(ptr %ctx, ptr %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  store i32 0, ptr %p, !tbaa !2
  br label %head
exit:
  ret void
}

define void @threaded_reading_call(ptr %ctx, ptr %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  call void @reads(ptr %ctx)
  br label %head
exit:
  ret void
}

define void @kept_across_synchronisation() {
entry:
  br label %head
head:
  %now = load i32, ptr @state
  switch i32 %now, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr @state
  call void @waits(ptr @turn)
  br label %head
exit:
  ret void
}

define void @kept_across_a_reader_that_may_wait() {
entry:
  br label %head
head:
  %now = load i32, ptr @state
  switch i32 %now, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr @state
  call void @watches(ptr @turn)
  br label %head
exit:
  ret void
}

define void @threaded_across_nosync() {
entry:
  br label %head
head:
  %now = load i32, ptr @state
  switch i32 %now, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr @state
  call void @waits(ptr @turn) nosync
  br label %head
exit:
  ret void
}

define void @threaded_private_across_synchronisation() {
entry:
  %slot = alloca i32
  br label %head
head:
  %now = load i32, ptr %slot
  switch i32 %now, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %slot
  call void @waits(ptr @turn)
  br label %head
exit:
  ret void
}

define void @kept_across_a_suspension(ptr noalias %ctx) presplitcoroutine {
entry:
  br label %head
head:
  %now = load i32, ptr %ctx
  switch i32 %now, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  br label %head
exit:
  ret void
}

define void @kept_overlapping_byte(ptr %ctx, ptr %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  %q = getelementptr i8, ptr %ctx, i64 3
  store i8 0, ptr %q
  br label %head
exit:
  ret void
}

define void @kept_overlapping_from_below(ptr %ctx) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx
  %q = getelementptr i8, ptr %ctx, i64 -3
  store i32 0, ptr %q
  br label %head
exit:
  ret void
}

define void @threaded_field_before_it(ptr %ctx) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx
  %q = getelementptr i8, ptr %ctx, i64 -4
  store i32 0, ptr %q
  br label %head
exit:
  ret void
}

define void @kept_overlapping_despite_its_type(ptr %ctx) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  store i16 0, ptr %ctx, !tbaa !1
  br label %head
exit:
  ret void
}

define void @kept_any_index(ptr %ctx, i64 %i) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  %array = getelementptr inbounds i8, ptr %ctx, i64 4
  %q = getelementptr inbounds i8, ptr %array, i64 %i
  store i8 0, ptr %q
  br label %head
exit:
  ret void
}

define void @kept_plain_int(ptr %ctx, ptr %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  store i32 0, ptr %p, !tbaa !3
  br label %head
exit:
  ret void
}

define void @kept_char(ptr %ctx, ptr %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  store i8 0, ptr %p, !tbaa !4
  br label %head
exit:
  ret void
}

define void @kept_escaped(ptr %p) {
entry:
  %ctx = alloca i32
  call void @unknown(ptr %ctx)
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  call void @unknown(ptr %p)
  br label %head
exit:
  ret void
}

define void @kept_lent(ptr noalias %ctx) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  call void @borrow(ptr %ctx)
  br label %head
exit:
  ret void
}

define void @kept_volatile(ptr %ctx, ptr %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  store volatile i32 1, ptr %ctx
  br label %head
exit:
  ret void
}

define void @kept_atomic(ptr %ctx, ptr %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  store atomic i32 1, ptr %ctx unordered, align 4
  br label %head
exit:
  ret void
}

define void @kept_acquire(ptr %ctx, ptr noalias %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  %flag = load atomic i32, ptr %p acquire, align 4
  br label %head
exit:
  ret void
}

define void @kept_returns_twice(ptr noalias %ctx) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !tbaa !0
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx, !tbaa !0
  call void @setjmp()
  br label %head
exit:
  ret void
}

define void @kept_moving_base(ptr %first) {
entry:
  br label %head
head:
  %ctx = phi ptr [ %first, %entry ], [ %next, %arm ]
  %state = load i32, ptr %ctx
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx
  %next = getelementptr i32, ptr %ctx, i64 1
  br label %head
exit:
  ret void
}

define void @kept_volatile_load(ptr %ctx) {
entry:
  br label %head
head:
  %state = load volatile i32, ptr %ctx
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx
  br label %head
exit:
  ret void
}

define void @threaded_other_scope(ptr %ctx, ptr %p) {
entry:
  br label %head
head:
  %state = load i32, ptr %ctx, !alias.scope !10
  switch i32 %state, label %exit [ i32 0, label %arm ]
arm:
  store i32 1, ptr %ctx
  store i32 0, ptr %p, !noalias !10
  br label %head
exit:
  ret void
}

!0 = !{!5, !6, i64 0}
!1 = !{!7, !7, i64 0}
!2 = !{!5, !6, i64 4}
!3 = !{!6, !6, i64 0}
!4 = !{!8, !8, i64 0}
!5 = !{!"context", !6, i64 0, !6, i64 4}
!6 = !{!"int", !8, i64 0}
!7 = !{!"short", !8, i64 0}
!8 = !{!"omnipotent char", !9, i64 0}
!9 = !{!"root"}
!10 = !{!11}
!11 = distinct !{!11, !12}
!12 = distinct !{!12}

; OUTPUT:
;>  @threaded_next_field: applied
;>  @threaded_array_after_it: applied
;>  @threaded_restrict: applied
;>  @threaded_private_across_call: applied
;>  @threaded_other_type: applied
;>  @threaded_other_field_by_type: applied
;>  @threaded_reading_call: applied
;>  @kept_across_synchronisation: missed
;>  @kept_across_a_reader_that_may_wait: missed
;>  @threaded_across_nosync: applied
;>  @threaded_private_across_synchronisation: applied
;>  @kept_across_a_suspension: missed
;>  @kept_overlapping_byte: missed
;>  @kept_overlapping_from_below: missed
;>  @threaded_field_before_it: applied
;>  @kept_overlapping_despite_its_type: missed
;>  @kept_any_index: missed
;>  @kept_plain_int: missed
;>  @kept_char: missed
;>  @kept_escaped: missed
;>  @kept_lent: missed
;>  @kept_volatile: missed
;>  @kept_atomic: missed
;>  @kept_acquire: missed
;>  @kept_returns_twice: missed
;>  @kept_moving_base: missed
;>  @kept_volatile_load: missed
;>  @threaded_other_scope: applied
