#include "benchmarks/growth_shapes.h"

#include <cstddef>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace cfgkit::benchmarks {
namespace {

// In a kernel, `%same` and `@mix` are uniform, and `@get` and `@ask` are not.
constexpr const char* kDeclarations = R"(
declare i32 @get(i32)
declare i32 @mix(i32) nodivergencesource
declare i1 @ask(i32)
declare void @use(i32)
declare i32 @setjmp(i32) returns_twice
declare i32 @personality(...)
)";

// C++ objects that have destructors.
constexpr GrowthShape kDestructors = {"destructors", R"(
$F personality ptr @personality {
  br label %make0
$(make$I:
  %object$I = invoke i32 @get(i32 $I) to label %make$J unwind label %pad$I
$)make$N:
  invoke void @use(i32 0) to label %done unwind label %last_pad
done:
$<  call void @use(i32 %object$I)
$)  ret void
last_pad:
  %held$N = landingpad { ptr, i32 } cleanup
  br label %undo$N
$<undo$J:
  call void @use(i32 %object$I)
  br label %hold$I
pad$I:
  %caught$I = landingpad { ptr, i32 } cleanup
  br label %hold$I
hold$I:
  %held$I = phi { ptr, i32 } [ %caught$I, %pad$I ], [ %held$J, %undo$J ]
  br label %undo$I
$)undo0:
  resume { ptr, i32 } %held0
})"};

// `goto fail` at each step. Success takes its results past all the clean-up.
constexpr GrowthShape kCleanUpLadder = {"clean_up_ladder", R"(
$F {
  br label %try0
$(try$I:
  %works$I = call i1 @ask(i32 $I)
  br i1 %works$I, label %try$J, label %undo$I
$)try$N:
$(  %made$I = call i32 @get(i32 $I)
$)  %keeps = call i1 @ask(i32 -1)
  br i1 %keeps, label %end, label %undo$N
$<undo$J:
  call void @use(i32 $I)
  br label %undo$I
$)undo0:
  br label %end
end:
$(  %result$I = phi i32 [ %made$I, %try$N ], [ -1, %undo0 ]
$)$(  call void @use(i32 %result$I)
$)  ret void
})"};

// The innermost of a nest of loops takes its results out of them all.
constexpr GrowthShape kResultsOfNest = {"results_of_nest", R"(
$F {
  br label %loop0
$(loop$I:
  call void @use(i32 $I)
  br label %loop$J
$)loop$N:
$(  %made$I = call i32 @get(i32 $I)
$)  %found = call i1 @ask(i32 -1)
  br i1 %found, label %end, label %after$N
$<after$J:
  %again$I = call i1 @ask(i32 $I)
  br i1 %again$I, label %loop$I, label %after$I
$)after0:
  br label %end
end:
$(  %result$I = phi i32 [ %made$I, %loop$N ], [ -1, %after0 ]
$)$(  call void @use(i32 %result$I)
$)  ret void
})"};

// A search in a nest of counted loops.
constexpr GrowthShape kSearchInNest = {"search_in_nest", R"(
$F {
  br label %before0
$(before$I:
  br label %loop$I
loop$I:
  %index$I = phi i32 [ 0, %before$I ], [ %next$I, %after$J ]
  br label %before$J
$)before$N:
  %found = call i1 @ask(i32 0)
  br i1 %found, label %report, label %after$N
$<after$J:
  %next$I = add i32 %index$I, 1
  %again$I = icmp ne i32 %next$I, %same
  br i1 %again$I, label %loop$I, label %after$I
$)report:
$(  call void @use(i32 %index$I)
$)  br label %after0
after0:
  ret void
})"};

constexpr GrowthShape kPlainNest = {"plain_nest", R"(
$F {
  br label %loop0
$(loop$I:
  br label %loop$J
$)loop$N:
  br label %after$N
$<after$J:
  %again$I = call i1 @ask(i32 $I)
  br i1 %again$I, label %loop$I, label %after$I
$)after0:
  ret void
})"};

constexpr GrowthShape kContinues = {"continues", R"(
$F {
  br label %step0
$(step$I:
  %applies$I = call i1 @ask(i32 $I)
  br i1 %applies$I, label %act$I, label %step$J
act$I:
  %restarts$I = call i1 @ask(i32 -1)
  br i1 %restarts$I, label %step0, label %step$J
$)step$N:
  ret void
})"};

constexpr GrowthShape kFallThrough = {"fall_through", R"(
$F {
start:
  %choice = call i32 @get(i32 0)
  switch i32 %choice, label %case0 [ $(i32 $I, label %case$J $)]
case0:
  %sum0 = call i32 @get(i32 1)
$(  br label %case$J
case$J:
  %so_far$I = phi i32 [ 0, %start ], [ %sum$I, %case$I ]
  %sum$J = call i32 @get(i32 %so_far$I)
$)  ret void
})"};

// A coroutine that is resumed anywhere in its loop.
constexpr GrowthShape kGenerator = {"generator", R"(
$F {
start:
  switch i32 %same, label %end [ $(i32 $I, label %resume$J $)]
resume0:
  %state0 = call i32 @mix(i32 %state$N)
  %goes_on0 = icmp ne i32 %state0, 0
$(  br i1 %goes_on$I, label %resume$J, label %end
resume$J:
  %before$I = phi i32 [ %same, %start ], [ %state$I, %resume$I ]
  %state$J = call i32 @mix(i32 %before$I)
  %goes_on$J = icmp ne i32 %state$J, $J
$)  br label %resume0
end:
  ret void
})"};

// Values that live across a `setjmp` in a loop, and across others that die at once.
constexpr GrowthShape kValuesAcrossSetjmp = {"values_across_setjmp", R"(
$F {
  br label %loop
loop:
$(  %brief$I = call i32 @get(i32 $I)
  call i32 @setjmp(i32 $I)
  call void @use(i32 %brief$I)
$)$(  %lasting$I = call i32 @get(i32 $I)
$)  %jumped = call i32 @setjmp(i32 -1)
  br label %step0
$(step$I:
  %applies$I = call i1 @ask(i32 $I)
  br i1 %applies$I, label %act$I, label %step$J
act$I:
  call void @use(i32 %lasting$I)
  br label %step$J
$)step$N:
  switch i32 %jumped, label %loop [ i32 1, label %left i32 2, label %right ]
left:
  br label %right
right:
  br label %left
})"};

// Unoptimised code: each variable may be assigned once more, long before it is read.
constexpr GrowthShape kVariables = {"variables", R"(
$F {
$(  %variable$I = alloca i32
  store i32 0, ptr %variable$I
$)  br label %step0
$(step$I:
  %applies$I = call i1 @ask(i32 $I)
  br i1 %applies$I, label %assign$I, label %step$J
assign$I:
  store i32 %same, ptr %variable$I
  br label %step$J
$)step$N:
$(  %final$I = load i32, ptr %variable$I
  call void @use(i32 %final$I)
$)  ret void
})"};

constexpr GrowthShape kVariablesWithDebugInfo = {"variables_with_debug_info", R"(
$F !dbg !1 {
$(  %variable$I = alloca i32
    #dbg_declare(ptr %variable$I, !10$I, !DIExpression(), !2)
  store i32 0, ptr %variable$I
$)  br label %loop
loop:
$(  %old$I = load i32, ptr %variable$I
  %new$I = add i32 %old$I, %same
  store i32 %new$I, ptr %variable$I
$)  br label %loop
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: FullDebug)
!1 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!2 = !DILocation(line: 1, scope: !1)
!3 = !DIFile(filename: "variables.c", directory: "")
!4 = !{i32 2, !"Debug Info Version", i32 3}
$(!10$I = !DILocalVariable(name: "variable$I", scope: !1)
$))"};

// A pointer to a pointer to a pointer.
constexpr GrowthShape kChainOfSlots = {"chain_of_slots", R"(
$F {
  %slot0 = alloca i32
  store i32 %same, ptr %slot0
$(  %slot$J = alloca ptr
  store ptr %slot$I, ptr %slot$J
$)  %top = alloca ptr
  store ptr %slot$N, ptr %top
  %address$N = load ptr, ptr %top
$<  %address$I = load ptr, ptr %address$J
$)  %value = load i32, ptr %address0
  call void @use(i32 %value)
  ret void
})"};

// `if (a && b)` through a phi, in whose block a value is made that lives to the end.
constexpr GrowthShape kShortCircuits = {"short_circuits", R"(
$F {
  br label %first0
$(first$I:
  %a$I = call i1 @ask(i32 $I)
  br i1 %a$I, label %second$I, label %test$I
second$I:
  %b$I = call i1 @ask(i32 -1)
  br label %test$I
test$I:
  %both$I = phi i1 [ false, %first$I ], [ %b$I, %second$I ]
  %lasting$I = xor i32 %same, $I
  br i1 %both$I, label %yes$I, label %no$I
yes$I:
  call void @use(i32 1)
  br label %first$J
no$I:
  call void @use(i32 0)
  br label %first$J
$)first$N:
$(  call void @use(i32 %lasting$I)
$)  ret void
})"};

// CUDA kernels, each with a loop that has two entries.
constexpr GrowthShape kAnnotatedKernels = {"annotated_kernels", R"(
target triple = "nvptx64-nvidia-cuda"
$(define void @kernel$I(i1 %side) {
  br i1 %side, label %left, label %right
left:
  br i1 %side, label %right, label %end
right:
  br label %left
end:
  ret void
}
!1$I = !{ptr @kernel$I, !"kernel", i32 1}
$)!0 = !{}
!nvvm.annotations = !{$(!1$I, $)!0}
)"};

constexpr std::string_view kSimt = "structurizecfg<simt>";
constexpr std::string_view kSkipUniform = "structurizecfg<simt;skip-uniform>";

constexpr GrowthCase kCases[] = {
    {kDestructors, kSimt},
    {kCleanUpLadder, "structurizecfg<r600>"},
    {kCleanUpLadder, kSimt},
    {kResultsOfNest, kSimt},
    {kFallThrough, kSimt},
    {kGenerator, "structurizecfg", /*is_kernel=*/true},
    {kValuesAcrossSetjmp, "structurizecfg"},
    {kSearchInNest, kFindRegions},
    {kSearchInNest, kSkipUniform, /*is_kernel=*/true},
    {kPlainNest, kFindRegions},
    {kContinues, kFindRegions},
    {kVariables, "mem2reg"},
    {kVariablesWithDebugInfo, "mem2reg"},
    {kChainOfSlots, "mem2reg"},
    {kShortCircuits, "jump-threading"},
    {kAnnotatedKernels, "structurizecfg"},
    {kAnnotatedKernels, "openmp-kernel"},
};

}  // namespace

std::span<const GrowthCase> GrowthCases() { return kCases; }

std::string Expand(const GrowthCase& growth, uint32_t size) {
  const std::string pattern =
      absl::StrReplaceAll(std::string(growth.shape.pattern),
                          {{"$N", absl::StrCat(size)},
                           {"$F", growth.is_kernel ? "define amdgpu_kernel void @f(i32 %same)"
                                                   : "define void @f(i32 %same)"}});
  std::string text = growth.is_kernel ? "target triple = \"amdgcn-amd-amdhsa\"\n" : "";
  size_t done = 0;
  // Only what is repeated has a `$` now.
  for (size_t open = 0; (open = pattern.find('$', done)) != std::string::npos;) {
    const size_t close = pattern.find("$)", open);
    const std::string repeated = pattern.substr(open + 2, close - open - 2);
    text.append(pattern, done, open - done);
    for (uint32_t step = 0; step < size; ++step) {
      const uint32_t index = pattern[open + 1] == '<' ? size - 1 - step : step;
      text += absl::StrReplaceAll(repeated,
                                  {{"$I", absl::StrCat(index)}, {"$J", absl::StrCat(index + 1)}});
    }
    done = close + 2;
  }
  return text + pattern.substr(done) + kDeclarations;
}

}  // namespace cfgkit::benchmarks
