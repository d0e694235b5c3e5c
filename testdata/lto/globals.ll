; What keeps a global from being imported, dropped or hidden.
source_filename = "globals.c"
target triple = "x86_64-unknown-linux-gnu"
module asm "in_asm: ret"

$shared = comdat any

@plain = global i32 0
@array = protected global [4 x i32] zeroinitializer
@shared = linkonce_odr local_unnamed_addr global i32 0, comdat
@hideable = linkonce_odr local_unnamed_addr constant i32 0
@replaceable = weak global ptr @plain
@in_section = internal global i32 0, section "s"
@names_section = global ptr @in_section
@kept = internal global i32 0
@labels = internal constant [1 x ptr] [ptr blockaddress(@jumps, %target)]
@llvm.used = appending global [1 x ptr] [ptr @kept], section "llvm.metadata"
@relative = constant [2 x i32] [i32 0, i32 trunc (i64 sub (
    i64 ptrtoint (ptr dso_local_equivalent @empty to i64),
    i64 ptrtoint (ptr getelementptr (i8, ptr @relative, i32 4) to i64)) to i32)],
    !type !{i64 4, !"T"}, !vcall_visibility !{i64 2}

@second = alias void (), ptr @empty
@third = alias void (), ptr @second
@element = alias i32, ptr getelementptr (i8, ptr @array, i32 4)
@local_alias = internal alias i32, ptr @in_section
@chosen = ifunc void (), ptr @resolver

declare void @elsewhere()
declare void @in_asm()

define void @empty() { ret void }
define internal ptr @resolver() { ret ptr @empty }
define available_externally void @copy() prefix ptr @plain { ret void }
define noalias ptr @promises() alwaysinline memory(read) { ret ptr null }

define void @calls_alias() {
  call void @third()
  tail call void @third()
  ret void
}

define void @calls_asm_local() {
  call void @in_asm()
  unreachable
}

define void @calls_one_of(ptr %pointer) {
  call void %pointer(), !callees !{ptr @empty, ptr @elsewhere}
  ret void
}

define void @has_asm() {
  call void asm "nop", ""()
  ret void
}

define void @jumps(ptr %address) {
  indirectbr ptr %address, [label %target]
target:
  ret void
}

define void @accesses() {
  load volatile i32, ptr @plain
  load atomic i32, ptr getelementptr (i8, ptr @array, i32 4) acquire, align 4
  store ptr @shared, ptr @replaceable
  ret void
}

define i32 @reads_kept() {
  %value = load i32, ptr @kept
  ret i32 %value
}
