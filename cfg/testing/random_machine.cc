#include "cfg/testing/random_machine.h"

#include <random>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"

namespace cfgkit::testing {
namespace {

using absl::StrCat;

constexpr uint32_t kIterations = 24;
constexpr uint32_t kLongestChain = 8;

// `%other` points into the structure for odd arguments, unless `%ctx` is noalias.
constexpr char kSurroundings[] = R"(
@ctx = global [8 x i32] zeroinitializer
@spare = global [8 x i32] zeroinitializer
declare i32 @next() nosync memory(inaccessiblemem: readwrite)
declare void @show(i32, i32) nosync memory(inaccessiblemem: readwrite)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

define void @poke(ptr captures(none) %p) memory(argmem: write) {
  store i32 1, ptr %p
  ret void
}
define void @poke_global() {
  store i32 2, ptr @$0
  ret void
}
define void @callback(ptr %p, i32 %chance) {
  %meddles = icmp eq i32 %chance, 0
  %old = load i32, ptr %p
  %new = select i1 %meddles, i32 1, i32 %old
  store i32 %new, ptr %p
  ret void
}
@handler = global ptr @callback
define i32 @peek(ptr readonly %p) memory(argmem: read) {
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @f(i32 %a, i32 %b) {
  %odd = trunc i32 %a to i1
  %other = select i1 %odd, ptr @$0, ptr @spare
  %result = call i32 @run(ptr @ctx, ptr %other, i32 %b)
  ret i32 %result
}

!0 = distinct !{!0}
!1 = !{!"branch_weights", i32 3, i32 1}
!2 = !{!"root"}
!3 = !{!"char", !2, i64 0}
!4 = !{!"int", !3, i64 0}
!5 = !{!"short", !3, i64 0}
!6 = !{!3, !3, i64 0}
!7 = !{!4, !4, i64 0}
!8 = !{!5, !5, i64 0}
)";

class MachineWriter {
 public:
  MachineWriter(uint32_t seed, const MachineOptions& options) : random_(seed), options_(options) {}

  std::string Write() {
    const bool is_noalias = OneIn(2);
    text_ = absl::Substitute(kSurroundings, is_noalias ? "spare" : "ctx");
    Line("define i32 @run(ptr ", is_noalias ? "noalias " : "", "%ctx, ptr %other, i32 %start) {");
    WriteEntry();
    Line("head:");
    Line("store i32 ", Value("call i32 @next()"), ", ptr %input");
    Line("br label %dispatch0");
    for (machine_ = 0; machine_ < options_.machines; ++machine_) {
      WriteDispatch();
      for (uint32_t state = 0; state < options_.states; ++state) WriteArm(state);
    }
    WriteLatch();
    return std::move(text_);
  }

 private:
  uint32_t Below(uint32_t bound) { return random_() % bound; }
  bool OneIn(uint32_t ways) { return Below(ways) == 0; }

  template <typename... Pieces>
  void Line(const Pieces&... pieces) {
    absl::StrAppend(&text_, pieces..., "\n");
  }
  // Writes an instruction, and returns its name. No two arguments of a call may both draw numbers
  // or write, as their order is unspecified.
  template <typename... Pieces>
  std::string Value(const Pieces&... pieces) {
    std::string name = StrCat("%v", names_++);
    Line(name, " = ", pieces...);
    return name;
  }

  std::string Arm(uint32_t state) const { return StrCat("arm", machine_, ".", state); }
  std::string State() { return Value("load i32, ptr %state", machine_, ", !tbaa !7"); }
  void SetState(const std::string& value) {
    Line("store i32 ", value, ", ptr %state", machine_, ", !tbaa !7");
  }
  // Now and then one that no case has.
  std::string AnyState() { return StrCat(Below(options_.states + (OneIn(8) ? 1 : 0))); }

  std::string Condition() {
    const std::string input = Value("load i32, ptr %input");
    return Value("icmp ne i32 ", Value("and i32 ", input, ", ", 1 << Below(16)), ", 0");
  }

  // It is poison in the last iteration, after which a sole machine never dispatches again.
  std::string LateCondition() {
    const std::string count = Value("load i32, ptr %count");
    return Value("trunc i32 ", Value("sub nuw i32 ", kIterations - 2, ", ", count), " to i1");
  }

  std::string Choice(int depth) {
    if (depth == 0 || OneIn(3)) return OneIn(6) ? State() : AnyState();
    const std::string if_true = Choice(depth - 1);
    const std::string if_false = Choice(depth - 1);
    const std::string condition = OneIn(8) ? LateCondition() : Condition();
    return Value("select i1 ", condition, ", i32 ", if_true, ", i32 ", if_false,
                 OneIn(3) ? ", !prof !1" : "");
  }

  void WriteTransition() {
    switch (Below(12)) {
      case 0:
        return;
      case 1:
        return SetState(Value("urem i32 ", Value("load i32, ptr %input"), ", ", options_.states));
      case 2:
        return SetState(Value("add i32 ", State(), ", 1"));
      case 3: {
        const std::string bit = Value("zext i1 ", Condition(), " to i32");
        return SetState(Value("add i32 ", bit, ", ", AnyState()));
      }
      default:
        return SetState(Choice(Below(3)));
    }
  }

  void WriteInterference() {
    const std::string small = Value("and i32 ", Value("load i32, ptr %input"), ", 3");
    const std::string pointer = OneIn(2) ? "%other" : "%ctx";
    switch (Below(9)) {
      case 0:
        return Line("store i32 ", small, ", ptr ", pointer, ", !tbaa !7");
      case 1: {
        const std::string byte = Value("getelementptr i8, ptr ", pointer, ", i32 ", Below(10));
        return Line("store i8 1, ptr ", byte, ", !tbaa !6");
      }
      case 2: {
        const std::string field =
            Value("getelementptr inbounds i32, ptr ", pointer, ", i32 ", Below(3));
        return Line("store i32 0, ptr ",
                    Value("getelementptr inbounds nuw i32, ptr ", field, ", i32 ", small));
      }
      case 3:
        return Line("store i16 9, ptr ", Value("getelementptr i8, ptr ", pointer, ", i32 30"),
                    ", !tbaa !8");
      case 4:
        return Line("call void @poke(ptr ", pointer, ")");
      case 5:
        return Line("call void @poke_global()");
      case 6:
        return Line("call void @show(i32 -1, i32 ", Value("call i32 @peek(ptr %ctx)"), ")");
      case 7:
        return Line("store ",
                    OneIn(2) ? "atomic i32 0, ptr %ctx monotonic" : "volatile i32 2, ptr %ctx",
                    ", align 4");
      default:
        return Line("call void @llvm.memset.p0.i32(ptr ", pointer, ", i8 0, i32 5, i1 false)");
    }
  }

  // One in four runs of it changes the state, which may be poison until then.
  void WriteCallback() {
    const std::string chance = Value("and i32 ", Value("load i32, ptr %input"), ", 3");
    const std::string callee = Value("load ptr, ptr @handler");
    const bool must_change = OneIn(8);
    if (must_change) SetState("poison");
    Line("call void ", callee, "(ptr %state", machine_, ", i32 ", must_change ? "0" : chance, ")");
  }

  std::string Onward() {
    if (OneIn(12)) return Arm(Below(options_.states));
    if (OneIn(40)) return "exit";
    const bool hands_over = machine_ + 1 < options_.machines && !OneIn(3);
    return hands_over ? StrCat("dispatch", machine_ + 1) : "latch";
  }

  void WriteEnding() {
    WriteTransition();
    if (options_.in_memory && OneIn(3)) WriteInterference();
    if (options_.calls_back && !OneIn(4)) WriteCallback();
    Line("br label %", Onward());
  }

  void WriteArm(uint32_t state) {
    Line(Arm(state), ":");
    const std::string sum = Value("add i32 ", Value("load i32, ptr %sum"), ", ", state);
    Line("store i32 ", sum, ", ptr %sum");
    Line("call void @show(i32 ", state, ", i32 ", OneIn(2) ? sum : State(), ")");
    if (OneIn(2)) {
      Line("br i1 ", Condition(), ", label %", Arm(state), ".yes, label %", Arm(state), ".no");
      Line(Arm(state), ".yes:");
      WriteEnding();
      Line(Arm(state), ".no:");
    }
    WriteEnding();
  }

  void WriteDispatch() {
    Line("dispatch", machine_, ":");
    std::string state = State();
    if (OneIn(4)) state = Value("zext i16 ", Value("trunc i32 ", state, " to i16"), " to i32");
    if (options_.states <= kLongestChain && OneIn(3)) {
      for (uint32_t each = 0; each < options_.states; ++each) {
        Line("br i1 ", Value("icmp eq i32 ", state, ", ", each), ", label %", Arm(each),
             ", label %not.", Arm(each));
        Line("not.", Arm(each), ":");
      }
      return Line("br label %", OneIn(2) ? Arm(0) : "latch");
    }
    Line("switch i32 ", state, ", label %", OneIn(2) ? Arm(0) : "latch", " [");
    for (uint32_t each = 0; each < options_.states; ++each) {
      Line("i32 ", each, ", label %", Arm(each));
    }
    Line("]");
  }

  void WriteEntry() {
    for (const char* variable : {"%input", "%sum", "%count"}) {
      Line(variable, " = alloca i32\nstore i32 0, ptr ", variable);
    }
    for (machine_ = 0; machine_ < options_.machines; ++machine_) {
      Line("%state", machine_, " = ",
           options_.in_memory ? StrCat("getelementptr inbounds i32, ptr %ctx, i32 ", machine_)
                              : "alloca i32");
      SetState(OneIn(3) ? "%start" : AnyState());
    }
    machine_ = 0;
    if (!OneIn(4)) return Line("br label %head");
    const std::string is_resumed = Value("trunc i32 %start to i1");
    Line("br i1 ", is_resumed, ", label %", Arm(Below(options_.states)), ", label %head");
  }

  void WriteLatch() {
    machine_ = 0;
    Line("latch:");
    const std::string count = Value("add i32 ", Value("load i32, ptr %count"), ", 1");
    Line("store i32 ", count, ", ptr %count");
    Line("br i1 ", Value("icmp ult i32 ", count, ", ", kIterations),
         ", label %head, label %exit, !llvm.loop !0");
    Line("exit:");
    Line("call void @show(i32 -2, i32 ", State(), ")");
    Line("ret i32 ", Value("load i32, ptr %sum"), "\n}");
  }

  std::mt19937 random_;
  MachineOptions options_;
  std::string text_;
  uint32_t names_ = 0;
  uint32_t machine_ = 0;  // The one being written.
};

}  // namespace

std::string RandomMachine(uint32_t seed, const MachineOptions& options) {
  return MachineWriter(seed, options).Write();
}

}  // namespace cfgkit::testing
