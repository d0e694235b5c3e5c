; A call that is part of a profiled allocation's stack.
source_filename = "memprof.c"
target triple = "x86_64-unknown-linux-gnu"

declare void @allocate()

define void @f() {
  call void @allocate(), !callsite !{i64 42}
  ret void
}
