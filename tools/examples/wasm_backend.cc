// A tiny back end: turns functions on integers into WebAssembly text, through the `wasm` tree.
//
// Every value lives zero-extended in an i64 local, and so do parameters and results.

#include <cstdint>
#include <iomanip>
#include <iostream>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "bitcode/load/load.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "passes/pipeline.h"
#include "passes/structurize/function_tree.h"

namespace cfgkit {
namespace {

struct BinaryOperator {
  Opcode opcode;
  std::string_view wasm;
  bool is_signed = false;
};
constexpr BinaryOperator kBinaryOperators[] = {
    {Opcode::kAdd, "add"},
    {Opcode::kSub, "sub"},
    {Opcode::kMul, "mul"},
    {Opcode::kAnd, "and"},
    {Opcode::kOr, "or"},
    {Opcode::kXor, "xor"},
    {Opcode::kShl, "shl"},
    {Opcode::kLShr, "shr_u"},
    {Opcode::kUDiv, "div_u"},
    {Opcode::kURem, "rem_u"},
    {Opcode::kAShr, "shr_s", true},
    {Opcode::kSDiv, "div_s", true},
    {Opcode::kSRem, "rem_s", true},
};

// The intrinsics that pick one of two values, and the comparison that picks the first.
struct Extreme {
  std::string_view prefix;
  std::string_view predicate;
};
constexpr Extreme kExtremes[] = {
    {"llvm.smin.", "slt"}, {"llvm.smax.", "sgt"}, {"llvm.umin.", "ult"}, {"llvm.umax.", "ugt"}};

std::string Apply(std::string_view operation, const std::string& left, const std::string& right) {
  return "(i64." + std::string(operation) + " " + left + " " + right + ")";
}

std::string Number(uint64_t number) { return "(i64.const " + std::to_string(number) + ")"; }
std::string Local(ValueId value) {
  return (value.is_argument() ? "$a" : "$v") + std::to_string(value.index());
}

class FunctionCompiler {
 public:
  explicit FunctionCompiler(const IrView& ir)
      : ir_(ir), body_(ir.body()), function_(ir, kWasmTarget), tree_(function_.tree()) {}

  absl::StatusOr<std::string> Compile() {
    EmitSignature();
    tree_.Walk([&](TreeIndex index) { Enter(index); }, [&](TreeIndex index) { Leave(index); });
    out_ << "unreachable)\n";
    if (unsupported_.empty()) return out_.str();
    return absl::UnimplementedError("@" + std::string(ir_.function().name) + " uses " +
                                    unsupported_ + ", which this example does not handle");
  }

 private:
  // The edges of a block whose arms are being emitted.
  struct Branch {
    std::vector<TreeEdge> edges;
    size_t next_arm = 0;
  };

  // ---- Control flow ----

  void Enter(TreeIndex index) {
    const TreeNode& node = tree_[index];
    switch (node.op) {
      case TreeOp::kBlock:
        for (InstId inst : body_.insts(function_.block(node.block))) EmitInst(inst);
        branches_.push_back({function_.EdgesOf(node.block)});
        if (branches_.back().edges.size() == 1) EmitCopies(branches_.back().edges[0]);
        if (!tree_.children(index).empty()) out_ << "block $exit" << index << "\n";
        break;
      case TreeOp::kTest:
      case TreeOp::kScope:
        out_ << "block $exit" << index << "\n";
        break;
      case TreeOp::kArm:
        EnterArm(index);
        break;
      case TreeOp::kLoop:
        out_ << "block $exit" << index << " loop $again" << index << "\n";
        break;
      case TreeOp::kBreak:
        out_ << "br $exit" << node.label << "\n";
        break;
      case TreeOp::kContinue:
        out_ << "br $again" << node.label << "\n";
        break;
      case TreeOp::kSet:
        out_ << "(local.set $selector " << Number(node.values.low) << ")\n";
        break;
      case TreeOp::kReturn:      // The `ret` before it has left already.
      case TreeOp::kContinuing:  // The target has none.
        break;
    }
  }

  void Leave(TreeIndex index) {
    const TreeNode& node = tree_[index];
    if (node.op == TreeOp::kBlock) {
      branches_.pop_back();
      if (!tree_.children(index).empty()) out_ << "end\n";
    } else if (node.op == TreeOp::kTest || node.op == TreeOp::kScope) {
      out_ << "end\n";
    } else if (node.op == TreeOp::kLoop) {
      out_ << "br $again" << index << " end end\n";
    } else if (node.op == TreeOp::kArm && !IsLast(index)) {
      out_ << "br $exit" << node.parent << " end\n";
    }
  }

  bool IsLast(TreeIndex arm) const { return tree_.next_sibling(arm) == kNoTreeIndex; }

  // Each arm but the last is an `if`, whose end skips the arms after it.
  void EnterArm(TreeIndex index) {
    const TreeNode& arm = tree_[index];
    const TreeNode& parent = tree_[arm.parent];
    if (parent.op == TreeOp::kTest) {
      const std::string offset = Apply("sub", "(local.get $selector)", Number(arm.values.low));
      const std::string range = Number(arm.values.high - arm.values.low);
      if (!IsLast(index)) out_ << Apply("le_u", offset, range) << " if\n";
      return;
    }
    Branch& branch = branches_.back();
    const TreeEdge& edge = branch.edges[branch.next_arm++];
    if (!IsLast(index)) EmitIf(body_.terminator(function_.block(parent.block)), branch.edges, edge);
    EmitCopies(edge);
  }

  void EmitIf(InstId terminator, std::span<const TreeEdge> edges, const TreeEdge& edge) {
    if (!unsupported_.empty()) return;
    const std::string condition = Value(body_.operand(terminator, 0));
    if (body_.opcode(terminator) == Opcode::kBr) {
      out_ << Apply("eq", condition, Number(edge.is_first ? 1 : 0)) << " if\n";
      return;
    }
    // A switch takes its default if it takes no other edge.
    out_ << "(i32.const 0)\n";
    for (const TreeEdge& other : edge.is_first ? edges : std::span(&edge, 1)) {
      if (other.is_first) continue;
      for (ValueId value : other.case_values) {
        out_ << Apply("eq", condition, Value(value)) << " i32.or\n";
      }
    }
    out_ << (edge.is_first ? "i32.eqz if\n" : "if\n");
  }

  // All values go on the stack before any phi changes.
  void EmitCopies(const TreeEdge& edge) {
    for (size_t i = edge.copies.size(); i-- > 0;) out_ << Value(edge.copies[i].value) << "\n";
    for (const PhiCopy& copy : edge.copies) out_ << "local.set " << Local(copy.phi) << "\n";
  }

  // ---- Values and instructions ----

  void EmitSignature() {
    out_ << "(func $f" << body_.function().index();
    if (!ir_.function().has_local_linkage()) {
      out_ << " (export " << std::quoted(ir_.function().name) << ")";
    }
    for (uint32_t position = 0; position < ir_.function_type().members.size(); ++position) {
      out_ << " (param " << Local(ValueId::Argument(position)) << " i64)";
    }
    if (ir_.function_type().element != kVoidType) out_ << " (result i64)";
    out_ << "\n(local $selector i64)";
    for (BlockId block : body_.blocks()) {
      for (InstId inst : body_.insts(block)) {
        if (body_.inst(inst).has_result()) out_ << " (local " << Local(inst) << " i64)";
      }
    }
    out_ << "\n";
  }

  void EmitInst(InstId id) {
    const Inst& inst = body_.inst(id);
    const std::span<const ValueId> operands = body_.operands(id);
    if (ir_.IsDebug(id) || inst.opcode == Opcode::kPhi || inst.opcode == Opcode::kBr ||
        inst.opcode == Opcode::kSwitch) {
      return;
    }
    if (inst.opcode == Opcode::kUnreachable) {
      out_ << "unreachable\n";
    } else if (inst.opcode == Opcode::kRet) {
      out_ << "(return " << (operands.empty() ? "" : Value(operands[0])) << ")\n";
    } else if (inst.has_result()) {
      const std::string mask = Number(Truncate(UINT64_MAX, Bits(id)));
      out_ << "(local.set " << Local(id) << " " << Apply("and", Compute(id), mask) << ")\n";
    } else {
      out_ << Compute(id) << "\n";
    }
  }

  std::string Compute(InstId id) {
    const Inst& inst = body_.inst(id);
    const std::span<const ValueId> operands = body_.operands(id);
    for (const auto& [opcode, wasm, is_signed] : kBinaryOperators) {
      if (opcode != inst.opcode) continue;
      return Apply(wasm, Value(operands[0], is_signed), Value(operands[1], is_signed));
    }
    switch (inst.opcode) {
      case Opcode::kTrunc:
      case Opcode::kZExt:
      case Opcode::kSExt:
      case Opcode::kFreeze:
        return Value(operands[0], inst.opcode == Opcode::kSExt);
      case Opcode::kICmp:
        return "(i64.extend_i32_u " + Compare(Spelling(inst.predicate()), operands) + ")";
      case Opcode::kSelect:
        return Select(Apply("ne", Value(operands[0]), Number(0)), operands.subspan(1));
      case Opcode::kCall:
        return Call(id);
      default:
        return Unsupported(InfoOf(inst.opcode).spelling);
    }
  }

  // LLVM's "slt" is WebAssembly's "lt_s".
  std::string Compare(std::string_view predicate, std::span<const ValueId> values) {
    const std::string name(predicate);
    const bool is_signed = name[0] == 's';
    return Apply(name.size() == 2 ? name : name.substr(1) + "_" + name[0],
                 Value(values[0], is_signed), Value(values[1], is_signed));
  }

  std::string Select(const std::string& condition, std::span<const ValueId> values) {
    return "(select " + Value(values[0]) + " " + Value(values[1]) + " " + condition + ")";
  }

  std::string Call(InstId id) {
    const CallView call(body_, id);
    const std::string_view name = ir_.CalleeName(id);
    for (const auto& [prefix, predicate] : kExtremes) {
      if (!name.starts_with(prefix) || call.arguments().size() != 2) continue;
      return Select(Compare(predicate, call.arguments()), call.arguments());
    }
    const GlobalId callee = ir_.CalledFunction(id);
    if (!callee) return Unsupported("an indirect call");
    if (ir_.module().global(callee).is_declaration()) return Unsupported(name);
    std::string text = "(call $f" + std::to_string(callee.index());
    for (ValueId argument : call.arguments()) text += " " + Value(argument);
    return text + ")";
  }

  std::string Value(ValueId value, bool sign_extend = false) {
    std::string text;
    if (value.is_inst() || value.is_argument()) {
      text = "(local.get " + Local(value) + ")";
    } else if (const std::optional<uint64_t> number = ir_.AsInteger(value)) {
      text = Number(*number);
    } else {
      text = ir_.IsUndefOrPoison(value) ? Number(0) : Unsupported("a constant that is no integer");
    }
    const std::string spare_bits = Number(64 - Bits(value));
    return sign_extend ? Apply("shr_s", Apply("shl", text, spare_bits), spare_bits) : text;
  }

  uint32_t Bits(ValueId value) {
    const Type& type = ir_.types()[ir_.TypeOf(value)];
    if (type.is_integer() && type.bits <= 64) return type.bits;
    Unsupported("a type that is no integer of up to 64 bits");
    return 64;
  }

  std::string Unsupported(std::string_view what) {
    if (unsupported_.empty()) unsupported_ = what;
    return "";
  }

  IrView ir_;
  const Body& body_;
  const FunctionTree function_;
  const Tree& tree_;
  std::vector<Branch> branches_;
  std::ostringstream out_;
  std::string unsupported_;
};

absl::StatusOr<std::string> CompileFile(const std::string& path) {
  absl::StatusOr<Module> module = LoadModuleFile(path);
  if (!module.ok()) return module.status();
  // A pipeline also verifies its input, so from here on the module is sound.
  const auto prepared = Pipeline::Parse("mem2reg,expand-constant-expressions")
                            .value()
                            .Run(*module, {.ignore_optnone = true});
  if (!prepared.ok()) return prepared.status();

  std::string text = "(module\n";
  for (GlobalId function : module->DefinedFunctions()) {
    const absl::StatusOr<std::string> code =
        FunctionCompiler(IrView(*module, *module->body(function))).Compile();
    if (!code.ok()) return code.status();
    text += *code;
  }
  return text + ")\n";
}

}  // namespace
}  // namespace cfgkit

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: wasm_backend FILE\n";
    return 2;
  }
  const absl::StatusOr<std::string> text = cfgkit::CompileFile(argv[1]);
  if (!text.ok()) {
    std::cerr << text.status().message() << "\n";
    return 1;
  }
  std::cout << *text;
}
