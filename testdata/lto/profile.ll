; Hot and cold calls, and a callee that only the profile knows.
source_filename = "profile.c"
target triple = "x86_64-unknown-linux-gnu"

declare void @often()
declare void @seldom()

define void @f(i1 %c, ptr %pointer) !prof !{!"function_entry_count", i64 2000} {
  br i1 %c, label %hot, label %cold, !prof !{!"branch_weights", i32 2000, i32 0}
hot:
  call void @often()
  call void %pointer(), !prof !{!"VP", i32 0, i64 2000, i64 1234567890123, i64 2000}
  ret void
cold:
  call void @seldom()
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"ProfileSummary", !{
    !{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 10000}, !{!"MaxCount", i64 10},
    !{!"MaxInternalCount", i64 1}, !{!"MaxFunctionCount", i64 1000}, !{!"NumCounts", i64 3},
    !{!"NumFunctions", i64 3}, !{!"DetailedSummary", !{
        !{i32 10000, i64 100, i32 1}, !{i32 999000, i64 100, i32 1}, !{i32 999999, i64 1, i32 2}}}}}
