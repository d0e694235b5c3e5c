#include "cfg/testing/random_program.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "cfg/graph/dominators.h"
#include "cfg/testing/program_draft.h"
#include "cfg/testing/random_lifetimes.h"
#include "cfg/testing/random_tokens.h"
#include "cfg/testing/test_graphs.h"

namespace cfgkit::testing {
namespace drafting {
namespace {

using absl::StrAppend;
using absl::StrCat;

constexpr uint32_t kSlotCount = 3;

constexpr const char* kDeclarations = R"(
@memory = global i32 0
declare i32 @observe(i32, i32)
declare i32 @may_throw(i32)
declare void @exit(i32)
declare i32 @personality(...)
)";

constexpr const char* kKernelDeclarations = R"(
declare i32 @mix(i32, i32) nodivergencesource
declare i32 @vote(i32, i32) convergent nodivergencesource
)";

constexpr const char* kTailDeclarations = R"(
declare i32 @next(i32, i32)
declare tailcc i32 @next_tailcc(i32)
declare i32 @llvm.experimental.deoptimize.i32(...)
)";

// Each setjmp has a buffer, which holds 1 once it may be jumped to. $0 is the type of its address.
constexpr uint32_t kJumpBuffers = 4;
constexpr const char* kSetjmpDeclarations = R"(
@buffer0 = global i32 0
@buffer1 = global i32 0
@buffer2 = global i32 0
@buffer3 = global i32 0
declare i32 @setjmp($0) returns_twice
declare void @longjmp($0, i32) noreturn
define void @may_longjmp($0 %buffer, i32 %number) noinline {
  %armed = load i32, $0 %buffer, align 4
  %chance = and i32 %number, 48
  %jumps = icmp ult i32 %chance, %armed
  br i1 %jumps, label %jump, label %stay
jump:
  store i32 0, $0 %buffer, align 4
  call void @longjmp($0 %buffer, i32 1)
  unreachable
stay:
  ret void
}
)";

constexpr uint32_t kSharedMetadataCount = 5;
constexpr const char* kDebugInfo = R"(
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "random.c", directory: "")
!3 = !DISubroutineType(types: !{})
!4 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
)";

// The nodes that functions add to a module.
class MetadataText {
 public:
  std::string NextName() const { return StrCat("!", next_); }
  std::string Add(const std::string& node) {
    StrAppend(&text_, NextName(), " = ", node, "\n");
    return StrCat("!", next_++);
  }
  const std::string& text() const { return text_; }

 private:
  uint32_t next_ = kSharedMetadataCount;
  std::string text_;
};

std::string WholeModule(const std::string& functions, const ProgramOptions& options,
                        const MetadataText& metadata) {
  std::string text = options.kernel ? "target triple = \"nvptx64-nvidia-cuda\"\n" : "";
  StrAppend(&text, functions, kDeclarations);
  if (options.kernel) text += kKernelDeclarations;
  if (options.lifetimes) text += LifetimeWriter::Declarations(options.typed_pointers);
  if (options.setjmp)
    text += absl::Substitute(kSetjmpDeclarations, options.typed_pointers ? "i32*" : "ptr");
  if (options.tail_calls) text += kTailDeclarations;
  if (options.convergence_tokens) text += TokenWriter::kDeclarations;
  if (options.metadata && options.typed_pointers) {
    text += "declare void @llvm.dbg.value(metadata, metadata, metadata)\n";
  }
  if (options.metadata) text += kDebugInfo;
  return text + metadata.text();
}

class FunctionWriter : private Draft {
 public:
  FunctionWriter(std::string name, uint32_t seed, const ProgramOptions& options,
                 MetadataText& metadata)
      : Draft(seed, options), name_(std::move(name)), metadata_(metadata) {}

  std::string Write(const Graph& shape) {
    if (options.kernel) PlanKernel();
    catches_tokens_ = options.exceptions && OneIn(2);
    is_tailcc_ = options.tail_calls && OneIn(2);
    PlanBlocks(shape);
    dominators.Compute(graph);
    if (options.lifetimes) lifetimes_.emplace(static_cast<Draft&>(*this));
    if (options.convergence_tokens) tokens_.emplace(static_cast<Draft&>(*this));
    std::string text = Heading();
    for (Node node : dominators.preorder()) WriteBlock(node);
    for (Node node = 0; node < graph.size(); ++node) {
      if (!dominators.reachable(node)) WriteBlock(node);
    }
    for (Node node = 0; node < graph.size(); ++node) {
      StrAppend(&text, blocks[node].label, ":\n");
      for (const Phi& phi : blocks[node].phis) text += PhiText(node, phi);
      text += blocks[node].text;
    }
    return text + "}\n";
  }

 private:
  std::string Label(Node node) const { return "label %" + blocks[node].label; }
  std::string JumpBuffer(uint32_t number) const {
    return StrCat(PointerTo("i32"), " @buffer", number % kJumpBuffers);
  }
  std::string ExceptionType() const {
    return catches_tokens_ ? "token" : StrCat("{ ", PointerTo("i8"), ", i32 }");
  }

  std::string Heading() {
    std::string text =
        StrCat("define ", is_tailcc_ ? "tailcc " : "", options.kernel ? "ptx_kernel void " : "i32 ",
               name_, "(i32 %a, i32 %b)");
    if (tokens_) text += " convergent";
    if (options.invokes) StrAppend(&text, " personality ", PointerTo("i32 (...)"), " @personality");
    if (options.metadata) {
      const std::string scope = metadata_.Add(
          "distinct !DISubprogram(name: \"f\", file: !2, type: !3, spFlags: DISPFlagDefinition, "
          "unit: !0)");
      variable_ = metadata_.Add("!DILocalVariable(name: \"v\", scope: " + scope + ", type: !4)");
      line_ = metadata_.Add("!DILocation(line: 1, scope: " + scope + ")");
      location = ", !dbg " + line_;
      StrAppend(&text, " !dbg ", scope);
    }
    return text + " {\n";
  }

  void PlanKernel() {
    divergent_percent_ = 10 + Below(60);
    convergent_percent_ = 5 + Below(50);
    calls_in_headers_ = OneIn(2);
  }

  // So that a kernel's lanes do not loop for ever unseen, each back edge has a call at one end.
  bool NeedsCall(Node node) const {
    const DepthFirstSearch& search = dominators.search();
    const Graph& edges = calls_in_headers_ ? dominators.predecessors() : graph;
    return options.kernel && std::ranges::any_of(edges.successors(node), [&](Node other) {
             return calls_in_headers_ ? search.IsAncestor(node, other)
                                      : search.IsAncestor(other, node);
           });
  }

  std::string Show(const char* callee, const std::string& value) {
    std::string result =
        Define(kI32, StrCat("call i32 @", callee, "(i32 ", current, ", i32 ", value, ")"));
    return blocks[current].originals.emplace_back(std::move(result));
  }

  // Shows a value to a declared function, and returns its result.
  std::string Observe() {
    if (options.kernel && Below(100) < convergent_percent_) {
      const std::string bundle = tokens_ ? tokens_->Bundle() : "";
      Define(kI32, StrCat("call i32 @vote(i32 ", current, ", i32 0)", bundle));
    }
    const char* callee = options.kernel && Below(100) >= divergent_percent_ ? "mix" : "observe";
    std::string result = Show(callee, Pick(kI32));
    if (options.setjmp && OneIn(2)) {
      Emit(StrCat("call void @may_longjmp(", JumpBuffer(Below(kJumpBuffers)), ", i32 ", result,
                  ")"));
    }
    return result;
  }

  // Node N of `shape` becomes block N + 1. Landing pads, and what follows a longjmp, come last.
  void PlanBlocks(const Graph& shape) {
    blocks.push_back({"entry", {1}});
    for (Node node = 0; node < shape.size(); ++node) {
      Block& block = blocks.emplace_back(Block{StrCat("b", node)});
      for (Node to : shape.successors(node)) block.successors.push_back(to + 1);
    }
    std::vector<Node> pad_before(blocks.size(), kNoNode);
    for (Node node = 1; node <= shape.size(); ++node) {
      const size_t ways = blocks[node].successors.size();
      if (options.invokes && ways == 2 && OneIn(2)) {
        const Node handler = blocks[node].successors[1];
        if (pad_before[handler] == kNoNode) {
          pad_before[handler] = static_cast<Node>(blocks.size());
          blocks.push_back({"pad." + blocks[handler].label, {handler}, Ending::kPlain, true});
        }
        blocks[node].successors[1] = pad_before[handler];
        blocks[node].ending = Ending::kInvoke;
      } else if (options.indirect_branches && ways >= 1 && OneIn(3)) {
        blocks[node].ending = Ending::kIndirect;
      } else if (options.exceptions && ways == 1 && OneIn(2)) {
        blocks[node].ending = Ending::kInvoke;
        blocks[node].successors.push_back(static_cast<Node>(blocks.size()));
        blocks.push_back({.label = "cleanup." + blocks[node].label, .is_pad = true});
      } else if (options.setjmp && ways == 1 && !OneIn(4)) {
        blocks[node].ending = Ending::kSetjmp;
        blocks[node].successors.push_back(static_cast<Node>(blocks.size()));
        blocks.push_back({.label = "again." + blocks[node].label, .follows_longjmp = true});
      }
    }
    for (const Block& block : blocks) graph.AddNode(block.successors);
  }

  void PlanPhis(size_t predecessors) {
    Block& block = blocks[current];
    const uint32_t most_phis = predecessors > 1 ? 4 : predecessors * 2;
    for (uint32_t count = most_phis == 0 ? 0 : Below(most_phis); count > 0; --count) {
      Width width = OneIn(3) ? static_cast<Width>(Below(kAddress)) : kI32;
      if (lifetimes_ && OneIn(3)) width = kAddress;
      block.phis.push_back(
          {NewName(), width, OneIn(3) ? PhiInputs::kMostlyConstant : PhiInputs::kAny});
      block.values[width].push_back(block.phis.back().name);
    }
    if (options.setjmp && predecessors > 1) {
      block.phis.push_back({block.originals.emplace_back(NewName()), kI32, PhiInputs::kConstant});
    }
  }

  // A register that has changed since the setjmp is poison here, and so is only shown.
  void WriteAfterLongjmp() {
    for (Node node = dominators.parent(current); node != kNoNode; node = dominators.parent(node)) {
      for (const std::string& value : blocks[node].originals) Show("observe", value);
    }
    // One run thus comes back to several setjmps.
    for (uint32_t buffer = 0; buffer < kJumpBuffers; ++buffer) {
      Emit(StrCat("call void @may_longjmp(", JumpBuffer(buffer), ", i32 0)"));
    }
    Emit("ret i32 0");
  }

  void WriteBlock(Node node) {
    current = node;
    Block& block = blocks[node];
    if (block.follows_longjmp) return WriteAfterLongjmp();
    const std::span<const Node> predecessors = dominators.predecessors().successors(node);
    PlanPhis(predecessors.size());
    if (block.is_pad) {
      block.exception = Temporary(StrCat("landingpad ", ExceptionType(), " cleanup"));
      if (!catches_tokens_)
        Define(kI32, StrCat("extractvalue ", ExceptionType(), " ", block.exception, ", 1"));
    } else if (predecessors.size() == 1 && !blocks[predecessors[0]].invoke_result.empty()) {
      block.values[kI32].push_back(blocks[predecessors[0]].invoke_result);
    }
    if (tokens_) tokens_->WriteBlock();
    if (lifetimes_) lifetimes_->WriteBlock();
    for (uint32_t slot = 0; node == 0 && options.stack_slots && slot < kSlotCount; ++slot) {
      Emit(StrCat("%slot", slot, " = alloca i32, align 4"));
      Emit(StrCat("store i32 ", slot, ", ", PointerTo("i32"), " %slot", slot, ", align 4"));
    }
    std::string decider;
    if (!OneIn(5) || NeedsCall(node)) {
      for (uint32_t count = Below(4); count > 0; --count) WriteStatement();
      decider = Observe();
    }
    WriteTerminator(decider.empty() || OneIn(6) ? Pick(node, kI32) : decider);
  }

  void WriteStatement() {
    static constexpr const char* kOperators[] = {"add", "sub", "mul", "xor"};
    const std::string first = Pick(kI32);
    const std::string second = Pick(kI32);
    const std::string place =
        StrCat(PointerTo("i32"), " ",
               options.stack_slots && !OneIn(5) ? StrCat("%slot", Below(kSlotCount)) : "@memory");
    switch (Below(options.stack_slots ? 11 : 9)) {
      case 0:
        Define(kI1, StrCat("icmp ult i32 ", first, ", ", second));
        break;
      case 1:
        Define(kI32, StrCat("select i1 ", Pick(kI1), ", i32 ", first, ", i32 ", second));
        break;
      case 2:
        Define(kI64, StrCat("sext i32 ", first, " to i64"));
        break;
      case 3:
        Define(kI32, StrCat("trunc i64 ", Pick(kI64), " to i32"));
        break;
      case 4:
      case 5:
        Define(kI32,
               StrCat(kOperators[Below(std::size(kOperators))], " i32 ", first, ", ", second));
        break;
      case 6:
        if (options.metadata) WriteDebugValue(first);
        break;
      case 7:
      case 9:
        Emit(StrCat("store i32 ", first, ", ", place, ", align 4"));
        break;
      default:
        Define(kI32, StrCat("load i32, ", place, ", align 4"));
    }
  }

  void WriteDebugValue(const std::string& value) {
    if (options.typed_pointers) {
      Emit(absl::Substitute(
          "call void @llvm.dbg.value(metadata i32 $0, metadata $1, metadata !DIExpression())",
          value, variable_));
    } else {
      absl::SubstituteAndAppend(&blocks[current].text,
                                "    #dbg_value(i32 $0, $1, !DIExpression(), $2)\n", value,
                                variable_, line_);
    }
  }

  // `decider` is an i32 that chooses the way.
  void WriteTerminator(const std::string& decider) {
    Block& block = blocks[current];
    const std::vector<Node>& ways = block.successors;
    if (ways.empty()) return WriteExit();
    if (block.ending == Ending::kIndirect) return WriteIndirectBranch(decider);
    if (block.ending == Ending::kSetjmp) return WriteSetjmp();
    if (block.ending == Ending::kInvoke) {
      block.invoke_result = Temporary(StrCat("invoke i32 @may_throw(i32 ", decider, ") to ",
                                             Label(ways[0]), " unwind ", Label(ways[1])));
    } else if (ways.size() == 1) {
      Emit("br " + Label(ways[0]) + BranchMetadata());
    } else if (ways.size() == 2 && !OneIn(6)) {
      const std::string condition = Condition(decider);
      Emit(StrCat("br i1 ", condition, ", ", Label(ways[0]), ", ", Label(ways[1]),
                  BranchMetadata()));
    } else {
      const Phi* state = ConstantPhi(kI32);
      std::string text = "switch i32 ";
      text += state != nullptr ? state->name : Remainder(decider, ways.size());
      StrAppend(&text, ", ", Label(ways[0]), " [");
      for (size_t way = 1; way < ways.size(); ++way) {
        StrAppend(&text, " i32 ", way, ", ", Label(ways[way]));
      }
      Emit(text + " ]" + BranchMetadata());
    }
  }

  // Sometimes a phi of the current block whose inputs are mostly constants; else null.
  const Phi* ConstantPhi(Width width) {
    for (const Phi& phi : blocks[current].phis) {
      if (phi.inputs == PhiInputs::kMostlyConstant && phi.width == width && OneIn(2)) return &phi;
    }
    return nullptr;
  }

  std::string Remainder(const std::string& value, size_t divisor) {
    return Temporary(StrCat("urem i32 ", value, ", ", divisor));
  }

  std::string Condition(const std::string& decider) {
    if (const Phi* flag = ConstantPhi(kI1)) return flag->name;
    if (OneIn(10)) return Pick(kI1);
    const Phi* state = ConstantPhi(kI32);
    const std::string number = state != nullptr ? state->name : Remainder(decider, kSmallNumbers);
    return Define(kI1, StrCat("icmp ", OneIn(4) ? "eq" : "ult", " i32 ", number, ", 2"));
  }

  void WriteIndirectBranch(const std::string& decider) {
    const std::vector<Node>& ways = blocks[current].successors;
    const std::string number = Remainder(decider, ways.size());
    const auto address = [&](Node to) {
      return StrCat("blockaddress(", name_, ", %", blocks[to].label, ")");
    };
    const std::string pointer = PointerTo("i8") + " ";
    std::string target = address(ways[0]);
    std::string labels = Label(ways[0]);
    for (size_t way = 1; way < ways.size(); ++way) {
      const std::string chosen = Temporary(StrCat("icmp eq i32 ", number, ", ", way));
      target = Temporary(
          StrCat("select i1 ", chosen, ", ", pointer, address(ways[way]), ", ", pointer, target));
      StrAppend(&labels, ", ", Label(ways[way]));
    }
    Emit(StrCat("indirectbr ", pointer, target, ", [", labels, "]"));
  }

  void WriteSetjmp() {
    const std::vector<Node>& ways = blocks[current].successors;
    const std::string buffer = JumpBuffer(ways[1]);
    Emit(StrCat("store i32 1, ", buffer, ", align 4"));
    const std::string result = Temporary(StrCat("call i32 @setjmp(", buffer, ")"));
    const std::string is_first = Temporary(StrCat("icmp eq i32 ", result, ", 0"));
    Emit(StrCat("br i1 ", is_first, ", ", Label(ways[0]), ", ", Label(ways[1])));
  }

  // That of the nearest landing pad that dominates the current block; else empty.
  std::string CaughtException() const {
    for (Node node = current; node != kNoNode; node = dominators.parent(node)) {
      if (blocks[node].is_pad) return blocks[node].exception;
    }
    return "";
  }

  std::string TailCall(const std::string& value) {
    if (is_tailcc_) return Temporary(StrCat("tail call tailcc i32 @next_tailcc(i32 ", value, ")"));
    if (OneIn(2)) return Temporary(StrCat("musttail call i32 @next(i32 ", value, ", i32 %b)"));
    return Temporary(StrCat("call i32 (...) @llvm.experimental.deoptimize.i32(i32 ", value,
                            ") [ \"deopt\"() ]"));
  }

  void WriteExit() {
    const std::string value = Pick(kI32);
    const std::string caught = options.exceptions ? CaughtException() : "";
    if (!caught.empty() && !OneIn(4)) {
      Emit(StrCat("resume ", ExceptionType(), " ", caught));
    } else if (OneIn(4)) {
      Emit(StrCat("call void @exit(i32 ", value, ")"));
      Emit("unreachable");
    } else if (options.invokes && !catches_tokens_ && OneIn(3)) {
      const std::string made = Temporary(
          StrCat("insertvalue ", ExceptionType(), " zeroinitializer, i32 ", value, ", 1"));
      Emit(StrCat("resume ", ExceptionType(), " ", made));
    } else if (options.kernel) {
      Emit("ret void");
    } else {
      Emit("ret i32 " + (options.tail_calls && !OneIn(3) ? TailCall(value) : value));
    }
  }

  // The attachment, if any, for the first loop that the current block's terminator closes.
  std::string LoopHint() {
    for (Node to : blocks[current].successors) {
      if (!dominators.reachable(current) || !dominators.Dominates(to, current)) continue;
      const auto [hint, is_new] = loop_hints_.try_emplace(to);
      if (is_new && !OneIn(4)) {
        const std::string promise = metadata_.Add("!{!\"llvm.loop.mustprogress\"}");
        hint->second = ", !llvm.loop " + metadata_.Add(StrCat("distinct !{", metadata_.NextName(),
                                                              ", ", promise, "}"));
      }
      return hint->second;
    }
    return "";
  }

  std::string BranchMetadata() {
    const std::vector<Node>& ways = blocks[current].successors;
    std::string attachments;
    if (options.metadata && ways.size() > 1 && OneIn(3)) {
      std::string weights = "!{!\"branch_weights\"";
      for (size_t way = 0; way < ways.size(); ++way) StrAppend(&weights, ", i32 ", 1 + Below(100));
      attachments += ", !prof " + metadata_.Add(weights + "}");
    }
    if (options.loop_hints) return attachments + LoopHint();
    if (options.metadata && dominators.Dominates(ways[0], current) && OneIn(2)) {
      attachments +=
          ", !llvm.loop " + metadata_.Add(StrCat("distinct !{", metadata_.NextName(), "}"));
    }
    return attachments;
  }

  std::string PhiInput(Node from, Node to, const Phi& phi) {
    if (phi.inputs == PhiInputs::kConstant) return StrCat(100 + from);
    if (phi.inputs == PhiInputs::kMostlyConstant && !OneIn(4)) return SmallConstant(phi.width);
    const std::string& result = blocks[from].invoke_result;
    if (phi.width == kI32 && !result.empty() && !blocks[to].is_pad && OneIn(2)) return result;
    return Pick(from, phi.width);
  }

  std::string PhiText(Node node, const Phi& phi) {
    std::vector<std::string> inputs;
    Node previous = kNoNode;
    // Parallel edges are adjacent, and must carry the same value.
    for (Node from : dominators.predecessors().successors(node)) {
      inputs.push_back(from == previous ? inputs.back()
                                        : StrCat("[ ", PhiInput(from, node, phi), ", %",
                                                 blocks[from].label, " ]"));
      previous = from;
    }
    return StrCat("  ", phi.name, " = phi ", TypeOf(phi.width), " ", absl::StrJoin(inputs, ", "),
                  "\n");
  }

  const std::string name_;
  MetadataText& metadata_;
  std::string variable_;
  std::string line_;
  std::optional<LifetimeWriter> lifetimes_;
  std::optional<TokenWriter> tokens_;
  std::map<Node, std::string> loop_hints_;  // By header.
  bool catches_tokens_ = false;
  bool is_tailcc_ = false;
  uint32_t divergent_percent_ = 0;
  uint32_t convergent_percent_ = 0;
  bool calls_in_headers_ = false;
};

}  // namespace
}  // namespace drafting

std::string RandomProgram(const Graph& graph, uint32_t seed, const ProgramOptions& options) {
  drafting::MetadataText metadata;
  const std::string function = drafting::FunctionWriter("@f", seed, options, metadata).Write(graph);
  return drafting::WholeModule(function, options, metadata);
}

std::string RandomProgram(uint32_t seed, uint32_t max_blocks, const ProgramOptions& options) {
  return RandomProgram(RandomGraph(seed, max_blocks), seed, options);
}

std::string RandomModule(uint32_t functions, uint32_t max_blocks, const ProgramOptions& options) {
  drafting::MetadataText metadata;
  std::string text;
  for (uint32_t seed = 0; seed < functions; ++seed) {
    text += drafting::FunctionWriter(absl::StrCat("@f", seed), seed, options, metadata)
                .Write(LeakyGraph(seed, max_blocks));
  }
  return drafting::WholeModule(text, options, metadata);
}

}  // namespace cfgkit::testing
