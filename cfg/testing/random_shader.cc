#include "cfg/testing/random_shader.h"

#include <random>
#include <set>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "cfg/testing/random_tokens.h"

namespace cfgkit::testing {
namespace shader_drafting {
namespace {

using absl::StrCat;

constexpr uint32_t kVariables = 3;
// Each lane's words are its variables as it returns, and one that it writes on the way.
constexpr uint32_t kWordsPerLane = kVariables + 1;
constexpr uint32_t kDeepestStatement = 4;

constexpr const char* kHandle = R"(target("spirv.VulkanBuffer", [0 x i32], 12, 1))";
constexpr const char* kBind =
    "@llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0i32_12_1t";
constexpr const char* kAddress =
    "@llvm.spv.resource.getpointer.p11.tspirv.VulkanBuffer_a0i32_12_1t";

// $0 to $2 are those three, $3 is the number of lanes, and $4 the body.
constexpr const char* kModule = R"(target triple = "spirv-unknown-vulkan1.3-compute"
@name = private constant [2 x i8] c"b\00"
define void @f() convergent "hlsl.numthreads"="$3,1,1" "hlsl.shader"="compute" {
entry:
$4}
declare $0 $1(i32, i32, i32, i32, ptr) nosync nounwind willreturn memory(none)
declare ptr addrspace(11) $2($0, i32) nosync nounwind willreturn memory(none)
declare i32 @llvm.spv.thread.id.i32(i32) nosync nounwind willreturn memory(none)
declare <4 x i32> @llvm.spv.wave.ballot(i1) convergent
declare i32 @llvm.spv.wave.reduce.sum.i32(i32) convergent
declare i1 @llvm.spv.wave.any(i1) convergent
)";

class ShaderWriter {
 public:
  ShaderWriter(uint32_t seed, bool has_tokens) : random_(seed), has_tokens_(has_tokens) {}

  std::string Write() {
    statements_left_ = 6 + Below(20);
    if (has_tokens_) token_ = Define("call token @llvm.experimental.convergence.entry()");
    lane_ = Define("call i32 @llvm.spv.thread.id.i32(i32 0)");
    input_ = Bind(0);
    output_ = Bind(1);
    for (uint32_t index = 0; index < kVariables; ++index) {
      variables_.push_back(NewSlot());
      Store(Input(Define(StrCat("add i32 ", lane_, ", ", index * kShaderLanes))),
            variables_.back());
    }
    own_word_ = OutputAddress(kVariables);
    while (is_reachable_ && statements_left_ > 0) WriteStatement(0);
    if (is_reachable_) WriteReturn();
    return absl::Substitute(kModule, kHandle, kBind, kAddress, kShaderLanes, slots_ + text_) +
           (has_tokens_ ? drafting::TokenWriter::kDeclarations : "");
  }

 private:
  uint32_t Below(size_t bound) { return random_() % bound; }
  bool OneIn(uint32_t count) { return Below(count) == 0; }

  // ---- Instructions and blocks ----

  void Emit(const std::string& text) { absl::StrAppend(&text_, "  ", text, "\n"); }
  std::string Define(const std::string& text) {
    std::string name = StrCat("%v", next_name_++);
    Emit(StrCat(name, " = ", text));
    return name;
  }
  std::string NewSlot() {
    std::string name = StrCat("%slot", next_name_++);
    absl::StrAppend(&slots_, "  ", name, " = alloca i32\n");
    return name;
  }
  std::string Load(const std::string& slot) { return Define("load i32, ptr " + slot); }
  void Store(const std::string& value, const std::string& slot) {
    Emit(StrCat("store i32 ", value, ", ptr ", slot));
  }

  std::string NewLabel(const char* kind) { return StrCat(kind, next_name_++); }
  std::string To(const std::string& label) {
    targets_.insert(label);
    return "label %" + label;
  }
  void Terminate(const std::string& text) {
    Emit(text);
    is_reachable_ = false;
  }
  void Jump(const std::string& label) {
    if (is_reachable_) Terminate("br " + To(label));
  }
  void Branch(const std::string& condition, const std::string& yes, const std::string& no) {
    Terminate(StrCat("br i1 ", condition, ", ", To(yes), ", ", To(no)));
  }
  // Falls into the block. Returns false, and leaves it out, if nothing leads there.
  bool Begin(const std::string& label) {
    Jump(label);
    is_reachable_ = targets_.contains(label);
    if (is_reachable_) absl::StrAppend(&text_, label, ":\n");
    return is_reachable_;
  }

  // ---- Values ----

  std::string Bind(uint32_t binding) {
    return Define(StrCat("call ", kHandle, " ", kBind, "(i32 0, i32 ", binding,
                         ", i32 1, i32 0, ptr @name)"));
  }
  std::string Address(const std::string& buffer, const std::string& index) {
    return Define(StrCat("call ptr addrspace(11) ", kAddress, "(", kHandle, " ", buffer, ", i32 ",
                         index, ")"));
  }
  std::string Input(const std::string& index) {
    return Define("load i32, ptr addrspace(11) " + Address(input_, index));
  }
  std::string OutputAddress(uint32_t word) {
    return Address(output_, Define(StrCat("add i32 ", lane_, ", ", word * kShaderLanes)));
  }
  std::string Bundle() const {
    return has_tokens_ ? StrCat(" [ \"convergencectrl\"(token ", token_, ") ]") : "";
  }

  // From 0 to 3. Some are uniform, and most change from one iteration to the next.
  std::string SmallNumber() {
    std::string value =
        OneIn(5) ? Input(StrCat(Below(kShaderLanes))) : Load(variables_[Below(kVariables)]);
    if (!counters_.empty()) {
      const std::string counter = Load(counters_[Below(counters_.size())]);
      value = Define(StrCat("add i32 ", value, ", ", counter));
    }
    const std::string mixed = Define(StrCat("mul i32 ", value, ", ", random_() >> 1 | 1));
    return Define(StrCat("lshr i32 ", mixed, ", 30"));
  }
  std::string Condition() {
    const std::string number = SmallNumber();
    return Define(StrCat("icmp ule i32 ", number, ", ", Below(3)));
  }

  std::string SubgroupValue() {
    if (OneIn(4)) {
      const std::string value = Load(variables_[Below(kVariables)]);
      return Define(StrCat("call i32 @llvm.spv.wave.reduce.sum.i32(i32 ", value, ")", Bundle()));
    }
    const std::string vote = OneIn(3) ? Condition() : "true";
    const std::string ballot =
        Define(StrCat("call <4 x i32> @llvm.spv.wave.ballot(i1 ", vote, ")", Bundle()));
    return Define(StrCat("extractelement <4 x i32> ", ballot, ", i64 0"));
  }

  // ---- Statements ----

  void MixIn(const std::string& value) {
    const std::string& variable = variables_[Below(kVariables)];
    const std::string scaled = Define(StrCat("mul i32 ", Load(variable), ", 257"));
    Store(Define(StrCat("add i32 ", scaled, ", ", value)), variable);
  }

  void WriteReturn() {
    for (uint32_t index = 0; index < kVariables; ++index) {
      const std::string value = Load(variables_[index]);
      Emit(StrCat("store i32 ", value, ", ptr addrspace(11) ", OutputAddress(index)));
    }
    Terminate("ret void");
  }

  void WriteJump() {
    if (!OneIn(4)) MixIn(SubgroupValue());
    if (jumps_.empty() || OneIn(5)) return WriteReturn();
    Jump(OneIn(2) ? jumps_.back() : jumps_[Below(jumps_.size())]);
  }

  void WriteBody(uint32_t depth, bool may_jump) {
    const std::string outer_word = own_word_;
    if (OneIn(4)) own_word_ = OutputAddress(kVariables);
    for (uint32_t count = 1 + Below(3); count > 0 && is_reachable_; --count) {
      WriteStatement(depth + 1);
    }
    if (is_reachable_ && may_jump && OneIn(counters_.empty() ? 5 : 2)) WriteJump();
    own_word_ = outer_word;
  }

  void WriteIf(uint32_t depth) {
    const std::string then = NewLabel("then");
    const std::string end = NewLabel("endif");
    const std::string otherwise = OneIn(2) ? NewLabel("else") : end;
    while (OneIn(3)) {  // `&&` and `||`
      const std::string rest = NewLabel("rest");
      const std::string condition = Condition();
      Branch(condition, rest, OneIn(2) ? then : otherwise);
      Begin(rest);
    }
    std::string condition = Condition();
    if (OneIn(6)) {
      condition = Define(StrCat("call i1 @llvm.spv.wave.any(i1 ", condition, ")", Bundle()));
    }
    Branch(condition, then, otherwise);
    Begin(then);
    WriteBody(depth, /*may_jump=*/true);
    Jump(end);
    if (otherwise != end && Begin(otherwise)) WriteBody(depth, /*may_jump=*/OneIn(2));
    Begin(end);
  }

  void WriteSwitch(uint32_t depth) {
    const std::string end = NewLabel("endswitch");
    const std::vector<std::string> cases = {NewLabel("case"), NewLabel("case"), NewLabel("case")};
    std::string text = StrCat("switch i32 ", SmallNumber(), ", ");
    absl::StrAppend(&text, To(OneIn(2) ? end : cases.back()), " [");
    for (uint32_t value = 0; value < cases.size(); ++value) {
      absl::StrAppend(&text, " i32 ", value, ", ",
                      To(cases[OneIn(4) ? Below(cases.size()) : value]));
    }
    Terminate(text + " ]");
    jumps_.push_back(end);
    for (const std::string& label : cases) {
      if (Begin(label)) WriteBody(depth, /*may_jump=*/OneIn(2));
      if (!OneIn(3)) Jump(end);
    }
    jumps_.pop_back();
    Begin(end);
  }

  void WriteLoop(uint32_t depth) {
    const std::string header = NewLabel("loop");
    const std::string body = NewLabel("body");
    const std::string latch = NewLabel("latch");
    const std::string end = NewLabel("endloop");
    const std::string bound = Define(StrCat("add i32 ", SmallNumber(), ", 1"));
    const std::string outer_token = token_;
    const bool tests_first = OneIn(2);
    counters_.push_back(NewSlot());
    Store("0", counters_.back());
    Begin(header);
    if (has_tokens_) token_ = Define("call token @llvm.experimental.convergence.loop()" + Bundle());
    const std::string count = Define(StrCat("add i32 ", Load(counters_.back()), ", 1"));
    Store(count, counters_.back());
    const std::string goes_on = Define(StrCat("icmp ule i32 ", count, ", ", bound));
    if (tests_first) Branch(goes_on, body, end);
    Begin(body);
    jumps_.push_back(tests_first && OneIn(2) ? header : latch);
    jumps_.push_back(end);
    WriteBody(depth, /*may_jump=*/OneIn(8));
    if (Begin(latch) && !tests_first) Branch(goes_on, header, end);
    Jump(header);
    jumps_.resize(jumps_.size() - 2);
    counters_.pop_back();
    token_ = outer_token;
    Begin(end);
  }

  void WriteStatement(uint32_t depth) {
    const bool may_nest = statements_left_-- > 0 && depth < kDeepestStatement;
    const uint32_t kind = may_nest ? Below(10) : Below(3);
    if (kind < 2) return MixIn(SubgroupValue());
    if (kind < 3) {
      const std::string value = Load(variables_[Below(kVariables)]);
      return Emit(StrCat("store i32 ", value, ", ptr addrspace(11) ", own_word_));
    }
    if (kind < (counters_.empty() ? 7 : 5)) return WriteLoop(depth);
    if (kind < 9) return WriteIf(depth);
    WriteSwitch(depth);
  }

  std::mt19937 random_;
  const bool has_tokens_;
  int64_t statements_left_ = 0;
  uint32_t next_name_ = 0;
  std::string slots_;
  std::string text_;
  std::set<std::string> targets_;
  bool is_reachable_ = true;

  std::string lane_;
  std::string input_;
  std::string output_;
  std::vector<std::string> variables_;

  // Of the statements round the one in hand.
  std::string token_;
  std::string own_word_;
  std::vector<std::string> counters_;
  std::vector<std::string> jumps_;
};

}  // namespace
}  // namespace shader_drafting

std::string RandomShader(uint32_t seed, bool has_tokens) {
  return shader_drafting::ShaderWriter(seed, has_tokens).Write();
}

LockStepOptions ShaderOptions(uint32_t seed) {
  Buffers buffers(2, std::vector<uint32_t>(size_t{kShaderLanes} * shader_drafting::kWordsPerLane));
  std::mt19937 random(~seed);
  for (uint32_t& word : buffers.front()) word = random();
  return {.lanes = kShaderLanes, .limits = {.calls = SIZE_MAX}, .buffers = buffers};
}

}  // namespace cfgkit::testing
