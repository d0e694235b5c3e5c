; Every attribute of LLVM 22 but hybrid_patchable, which LLVM 22 writes and then cannot read.

source_filename = "attributes"

%struct = type { i32 }

@variable = global i32 0 #0

; Function Attrs: alwaysinline
declare void @function0(i32, i32) #1

; Function Attrs: inlinehint minsize optsize
declare void @function1(i32, i32) #2

; Function Attrs: naked
declare void @function2(i32, i32) #3

; Function Attrs: nobuiltin noduplicate noimplicitfloat noredzone noreturn nounwind nonlazybind
declare void @function3(i32, i32) #4

; Function Attrs: noinline optnone
declare void @function4(i32, i32) #5

; Function Attrs: returns_twice ssp alignstack(16) uwtable
declare void @function5(i32, i32) #6

; Function Attrs: sspreq uwtable(sync)
declare void @function6(i32, i32) #7

; Function Attrs: safestack shadowcallstack sspstrong
declare void @function7(i32, i32) #8

; Function Attrs: sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memtag sanitize_memory sanitize_numerical_stability sanitize_thread sanitize_type
declare void @function8(i32, i32) #9

; Function Attrs: sanitize_realtime
declare void @function9(i32, i32) #10

; Function Attrs: sanitize_realtime_blocking
declare void @function10(i32, i32) #11

; Function Attrs: cold convergent nocf_check norecurse optforfuzzing speculatable strictfp
declare void @function11(i32, i32) #12

; Function Attrs: jumptable
declare void @function12(i32, i32) unnamed_addr #13

; Function Attrs: hot mustprogress nocallback nofree nomerge noprofile nosync null_pointer_is_valid speculative_load_hardening willreturn
declare void @function13(i32, i32) #14

; Function Attrs: disable_sanitizer_instrumentation fn_ret_thunk_extern nosanitize_bounds nosanitize_coverage presplitcoroutine skipprofile
declare void @function14(i32, i32) #15

; Function Attrs: coro_only_destroy_when_complete nocreateundeforpoison nodivergencesource optdebug
declare void @function15(i32, i32) #16

; Function Attrs: allockind("alloc,uninitialized,aligned") allocsize(0) vscale_range(2,16)
declare void @function16(i32, i32) #17

; Function Attrs: allocsize(0,1) memory(none)
declare void @function17(i32, i32) #18

; Function Attrs: memory(read, argmem: readwrite, errnomem: write)
declare void @function18(i32, i32) #19

; Function Attrs: memory(inaccessiblemem: write, target_mem0: read)
declare void @function19(i32, i32) #20

declare void @function20(i32, i32) #21

declare zeroext i8 @integers(i8 signext, i8 noext, i32 inreg noundef, i32 allocalign, i8 returned)

declare noalias nonnull align 8 dereferenceable(8) ptr @pointers(ptr nest, ptr readnone, ptr readonly, ptr writeonly, ptr dereferenceable_or_null(4294967296), ptr allocptr nofree, ptr dead_on_unwind writable, ptr dead_on_return)

declare void @types(ptr sret(%struct), ptr byval([4 x i16]) alignstack(8), ptr byref(i7), ptr inalloca(<{ i8 }>))

declare void @set_aside(ptr preallocated(%struct))

declare void @swift(ptr swiftself, ptr swifterror, ptr swiftasync)

declare void @captures(ptr captures(none), ptr captures(address), ptr captures(address_is_null, read_provenance), ptr captures(ret: address, provenance))

declare range(i32 -1, 5) i32 @ranges(i128 range(i128 -18446744073709551617, 18446744073709551616), ptr initializes((0, 4), (8, 12)), float nofpclass(nan pinf nzero))

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
declare void @llvm.prefetch.p0(ptr readonly captures(none), i32 immarg, i32 immarg, i32 immarg) #22

define void @calls(ptr %p) {
  %r = call noundef zeroext i8 @integers(i8 signext 1, i8 2, i32 3, i32 4, i8 5) #23
  call void asm "", "=*m"(ptr elementtype(i64) %p)
  ret void
}

attributes #0 = { "key"="value" }
attributes #1 = { alwaysinline }
attributes #2 = { inlinehint minsize optsize }
attributes #3 = { naked }
attributes #4 = { nobuiltin noduplicate noimplicitfloat noredzone noreturn nounwind nonlazybind }
attributes #5 = { noinline optnone }
attributes #6 = { returns_twice ssp alignstack=16 uwtable }
attributes #7 = { sspreq uwtable(sync) }
attributes #8 = { safestack shadowcallstack sspstrong }
attributes #9 = { sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memtag sanitize_memory sanitize_numerical_stability sanitize_thread sanitize_type }
attributes #10 = { sanitize_realtime }
attributes #11 = { sanitize_realtime_blocking }
attributes #12 = { cold convergent nocf_check norecurse optforfuzzing speculatable strictfp }
attributes #13 = { jumptable }
attributes #14 = { hot mustprogress nocallback nofree nomerge noprofile nosync null_pointer_is_valid speculative_load_hardening willreturn }
attributes #15 = { disable_sanitizer_instrumentation fn_ret_thunk_extern nosanitize_bounds nosanitize_coverage presplitcoroutine skipprofile }
attributes #16 = { coro_only_destroy_when_complete nocreateundeforpoison nodivergencesource optdebug }
attributes #17 = { allockind("alloc,uninitialized,aligned") allocsize(0) vscale_range(2,16) }
attributes #18 = { allocsize(0,1) memory(none) }
attributes #19 = { memory(read, argmem: readwrite, errnomem: write) }
attributes #20 = { memory(inaccessiblemem: write, target_mem0: read) }
attributes #21 = { "flag" "key"="a \22quoted\22 value \C3\A9" }
attributes #22 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) }
attributes #23 = { builtin coro_elide_safe }
