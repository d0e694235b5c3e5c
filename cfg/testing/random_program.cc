#include "cfg/testing/random_program.h"

#include <algorithm>
#include <array>
#include <random>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cfg/graph/dominators.h"
#include "cfg/testing/test_graphs.h"

namespace cfgkit::testing {
namespace {

using absl::StrAppend;
using absl::StrCat;

enum Width : uint8_t { kI1, kI32, kI64, kWidthCount };
constexpr const char* kTypeNames[] = {"i1", "i32", "i64"};
constexpr uint32_t kSlotCount = 3;
constexpr uint32_t kSmallNumbers = 4;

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
constexpr const char* kKernelOpening = R"(target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void)";

// Nodes that instructions add are numbered after these.
constexpr uint32_t kFixedMetadataCount = 8;
constexpr const char* kDebugInfo = R"(
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "random.c", directory: "")
!3 = distinct !DISubprogram(name: "f", file: !2, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "v", scope: !3, type: !5)
!7 = !DILocation(line: 1, scope: !3)
)";

enum class Ending : uint8_t { kPlain, kInvoke, kIndirect };

struct Phi {
  std::string name;
  Width width;
  bool mostly_constant;
};

struct Block {
  std::string label;
  std::vector<Node> successors = {};
  Ending ending = Ending::kPlain;
  bool is_pad = false;
  std::vector<Phi> phis = {};
  std::string text = {};  // After the phis.
  std::array<std::vector<std::string>, kWidthCount> values = {};
  std::string invoke_result = {};
};

class ProgramWriter {
 public:
  ProgramWriter(uint32_t seed, const ProgramOptions& options) : random_(seed), options_(options) {}

  std::string Write(const Graph& graph) {
    if (options_.kernel) PlanKernel();
    PlanBlocks(graph);
    dominators_.Compute(graph_);
    for (Node node : dominators_.preorder()) WriteBlock(node);
    for (Node node = 0; node < graph_.size(); ++node) {
      if (!dominators_.reachable(node)) WriteBlock(node);
    }
    std::string text =
        StrCat(options_.kernel ? kKernelOpening : "define i32", " @f(i32 %a, i32 %b)",
               options_.invokes ? " personality ptr @personality" : "",
               options_.metadata ? " !dbg !3" : "", " {\n");
    for (Node node = 0; node < graph_.size(); ++node) {
      StrAppend(&text, blocks_[node].label, ":\n");
      for (const Phi& phi : blocks_[node].phis) text += PhiText(node, phi);
      text += blocks_[node].text;
    }
    return StrCat(text, "}\n", kDeclarations, options_.kernel ? kKernelDeclarations : "",
                  options_.metadata ? kDebugInfo : "", metadata_);
  }

 private:
  uint32_t Below(size_t bound) { return random_() % bound; }
  bool OneIn(uint32_t count) { return Below(count) == 0; }
  std::string Label(Node node) const { return "label %" + blocks_[node].label; }

  void PlanKernel() {
    divergent_percent_ = 10 + Below(60);
    convergent_percent_ = 5 + Below(50);
    calls_in_headers_ = OneIn(2);
  }

  // So that a kernel's lanes do not loop for ever unseen, each back edge has a call at one end.
  bool NeedsCall(Node node) const {
    const DepthFirstSearch& search = dominators_.search();
    const Graph& edges = calls_in_headers_ ? dominators_.predecessors() : graph_;
    return options_.kernel && std::ranges::any_of(edges.successors(node), [&](Node other) {
             return calls_in_headers_ ? search.IsAncestor(node, other)
                                      : search.IsAncestor(other, node);
           });
  }

  // Shows a value to a declared function, and returns its result.
  std::string Observe() {
    const char* callee = "observe";
    if (options_.kernel && Below(100) < convergent_percent_) {
      Define(kI32, StrCat("call i32 @vote(i32 ", current_, ", i32 0)"));
    }
    if (options_.kernel && Below(100) >= divergent_percent_) callee = "mix";
    return Define(
        kI32, StrCat("call i32 @", callee, "(i32 ", current_, ", i32 ", Pick(current_, kI32), ")"));
  }

  // Node N of `graph` becomes block N + 1, and landing pads come last.
  void PlanBlocks(const Graph& graph) {
    blocks_.push_back({"entry", {1}});
    for (Node node = 0; node < graph.size(); ++node) {
      Block& block = blocks_.emplace_back(Block{StrCat("b", node)});
      for (Node to : graph.successors(node)) block.successors.push_back(to + 1);
    }
    std::vector<Node> pad_before(blocks_.size(), kNoNode);
    for (Node node = 1; node <= graph.size(); ++node) {
      const size_t ways = blocks_[node].successors.size();
      if (options_.invokes && ways == 2 && OneIn(2)) {
        const Node handler = blocks_[node].successors[1];
        if (pad_before[handler] == kNoNode) {
          pad_before[handler] = static_cast<Node>(blocks_.size());
          blocks_.push_back({"pad." + blocks_[handler].label, {handler}, Ending::kPlain, true});
        }
        blocks_[node].successors[1] = pad_before[handler];
        blocks_[node].ending = Ending::kInvoke;
      } else if (options_.indirect_branches && ways >= 1 && OneIn(3)) {
        blocks_[node].ending = Ending::kIndirect;
      }
    }
    for (const Block& block : blocks_) graph_.AddNode(block.successors);
  }

  // A value that is available at the end of what has been written of `node`.
  std::string Pick(Node node, Width width) {
    for (; node != kNoNode; node = dominators_.parent(node)) {
      const std::vector<std::string>& values = blocks_[node].values[width];
      if (!values.empty() && !OneIn(3)) return values[Below(values.size())];
    }
    if (width == kI32 && OneIn(2)) return OneIn(2) ? "%a" : "%b";
    return SmallConstant(width);
  }

  std::string SmallConstant(Width width) {
    if (width == kI1) return OneIn(2) ? "true" : "false";
    return StrCat(Below(kSmallNumbers));
  }

  std::string NewName() { return StrCat("%v", next_name_++); }

  // Appends an instruction to the current block.
  void Emit(const std::string& text) {
    StrAppend(&blocks_[current_].text, "  ", text, options_.metadata ? ", !dbg !7\n" : "\n");
  }
  std::string Temporary(const std::string& text) {
    std::string name = NewName();
    Emit(StrCat(name, " = ", text));
    return name;
  }
  std::string Define(Width width, const std::string& text) {
    return blocks_[current_].values[width].emplace_back(Temporary(text));
  }

  void WriteBlock(Node node) {
    current_ = node;
    Block& block = blocks_[node];
    const std::span<const Node> predecessors = dominators_.predecessors().successors(node);
    const uint32_t most_phis = predecessors.size() > 1 ? 4 : predecessors.size() * 2;
    for (uint32_t count = most_phis == 0 ? 0 : Below(most_phis); count > 0; --count) {
      const Width width = OneIn(3) ? static_cast<Width>(Below(kWidthCount)) : kI32;
      block.phis.push_back({NewName(), width, OneIn(3)});
      block.values[width].push_back(block.phis.back().name);
    }
    if (block.is_pad) {
      Define(kI32, StrCat("extractvalue { ptr, i32 } ",
                          Temporary("landingpad { ptr, i32 } cleanup"), ", 1"));
    } else if (predecessors.size() == 1 && !blocks_[predecessors[0]].invoke_result.empty()) {
      block.values[kI32].push_back(blocks_[predecessors[0]].invoke_result);
    }
    for (uint32_t slot = 0; node == 0 && options_.stack_slots && slot < kSlotCount; ++slot) {
      Emit(StrCat("%slot", slot, " = alloca i32, align 4"));
      Emit(StrCat("store i32 ", slot, ", ptr %slot", slot, ", align 4"));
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
    const std::string first = Pick(current_, kI32);
    const std::string second = Pick(current_, kI32);
    const std::string place =
        options_.stack_slots && !OneIn(5) ? StrCat("%slot", Below(kSlotCount)) : "@memory";
    switch (Below(options_.stack_slots ? 11 : 9)) {
      case 0:
        Define(kI1, StrCat("icmp ult i32 ", first, ", ", second));
        break;
      case 1:
        Define(kI32, StrCat("select i1 ", Pick(current_, kI1), ", i32 ", first, ", i32 ", second));
        break;
      case 2:
        Define(kI64, StrCat("sext i32 ", first, " to i64"));
        break;
      case 3:
        Define(kI32, StrCat("trunc i64 ", Pick(current_, kI64), " to i32"));
        break;
      case 4:
      case 5:
        Define(kI32,
               StrCat(kOperators[Below(std::size(kOperators))], " i32 ", first, ", ", second));
        break;
      case 6:
        if (!options_.metadata) break;
        StrAppend(&blocks_[current_].text, "    #dbg_value(i32 ", first,
                  ", !6, !DIExpression(), !7)\n");
        break;
      case 7:
      case 9:
        Emit(StrCat("store i32 ", first, ", ptr ", place, ", align 4"));
        break;
      default:
        Define(kI32, StrCat("load i32, ptr ", place, ", align 4"));
    }
  }

  // `decider` is an i32 that chooses the way.
  void WriteTerminator(const std::string& decider) {
    Block& block = blocks_[current_];
    const std::vector<Node>& ways = block.successors;
    if (ways.empty()) return WriteExit();
    if (block.ending == Ending::kIndirect) return WriteIndirectBranch(decider);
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
    for (const Phi& phi : blocks_[current_].phis) {
      if (phi.mostly_constant && phi.width == width && OneIn(2)) return &phi;
    }
    return nullptr;
  }

  std::string Remainder(const std::string& value, size_t divisor) {
    return Temporary(StrCat("urem i32 ", value, ", ", divisor));
  }

  std::string Condition(const std::string& decider) {
    if (const Phi* flag = ConstantPhi(kI1)) return flag->name;
    if (OneIn(10)) return Pick(current_, kI1);
    const Phi* state = ConstantPhi(kI32);
    const std::string number = state != nullptr ? state->name : Remainder(decider, kSmallNumbers);
    return Define(kI1, StrCat("icmp ", OneIn(4) ? "eq" : "ult", " i32 ", number, ", 2"));
  }

  void WriteIndirectBranch(const std::string& decider) {
    const std::vector<Node>& ways = blocks_[current_].successors;
    const std::string number = Remainder(decider, ways.size());
    const auto address = [&](Node to) { return "blockaddress(@f, %" + blocks_[to].label + ")"; };
    std::string target = address(ways[0]);
    std::string labels = Label(ways[0]);
    for (size_t way = 1; way < ways.size(); ++way) {
      const std::string chosen = Temporary(StrCat("icmp eq i32 ", number, ", ", way));
      target =
          Temporary(StrCat("select i1 ", chosen, ", ptr ", address(ways[way]), ", ptr ", target));
      StrAppend(&labels, ", ", Label(ways[way]));
    }
    Emit(StrCat("indirectbr ptr ", target, ", [", labels, "]"));
  }

  void WriteExit() {
    const std::string value = Pick(current_, kI32);
    if (OneIn(4)) {
      Emit(StrCat("call void @exit(i32 ", value, ")"));
      Emit("unreachable");
    } else if (options_.invokes && OneIn(3)) {
      Emit("resume { ptr, i32 } " +
           Temporary(StrCat("insertvalue { ptr, i32 } zeroinitializer, i32 ", value, ", 1")));
    } else if (options_.kernel) {
      Emit("ret void");
    } else {
      Emit("ret i32 " + value);
    }
  }

  // Adds a node, and returns the text that attaches it.
  std::string Attach(const char* kind, const std::string& node) {
    StrAppend(&metadata_, "!", next_metadata_, " = ", node, "\n");
    return StrCat(", !", kind, " !", next_metadata_++);
  }

  std::string BranchMetadata() {
    const std::vector<Node>& ways = blocks_[current_].successors;
    std::string attachments;
    if (options_.metadata && ways.size() > 1 && OneIn(3)) {
      std::string weights = "!{!\"branch_weights\"";
      for (size_t way = 0; way < ways.size(); ++way) StrAppend(&weights, ", i32 ", 1 + Below(100));
      attachments += Attach("prof", weights + "}");
    }
    if (options_.metadata && dominators_.Dominates(ways[0], current_) && OneIn(2)) {
      attachments += Attach("llvm.loop", StrCat("distinct !{!", next_metadata_, "}"));
    }
    return attachments;
  }

  std::string PhiInput(Node from, Node to, const Phi& phi) {
    if (phi.mostly_constant && !OneIn(4)) return SmallConstant(phi.width);
    const std::string& result = blocks_[from].invoke_result;
    if (phi.width == kI32 && !result.empty() && !blocks_[to].is_pad && OneIn(2)) return result;
    return Pick(from, phi.width);
  }

  std::string PhiText(Node node, const Phi& phi) {
    std::vector<std::string> inputs;
    Node previous = kNoNode;
    // Parallel edges are adjacent, and must carry the same value.
    for (Node from : dominators_.predecessors().successors(node)) {
      inputs.push_back(from == previous ? inputs.back()
                                        : StrCat("[ ", PhiInput(from, node, phi), ", %",
                                                 blocks_[from].label, " ]"));
      previous = from;
    }
    return StrCat("  ", phi.name, " = phi ", kTypeNames[phi.width], " ",
                  absl::StrJoin(inputs, ", "), "\n");
  }

  std::mt19937 random_;
  ProgramOptions options_;
  std::vector<Block> blocks_;
  Graph graph_;
  DominatorTree dominators_;
  Node current_ = 0;
  uint32_t next_name_ = 0;
  uint32_t next_metadata_ = kFixedMetadataCount;
  std::string metadata_;
  uint32_t divergent_percent_ = 0;
  uint32_t convergent_percent_ = 0;
  bool calls_in_headers_ = false;
};

}  // namespace

std::string RandomProgram(const Graph& graph, uint32_t seed, const ProgramOptions& options) {
  return ProgramWriter(seed, options).Write(graph);
}

std::string RandomProgram(uint32_t seed, uint32_t max_blocks, const ProgramOptions& options) {
  return RandomProgram(RandomGraph(seed, max_blocks), seed, options);
}

}  // namespace cfgkit::testing
