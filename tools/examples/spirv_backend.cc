// A tiny back end: turns an integer compute shader, as clang compiles HLSL for Vulkan, into SPIR-V
// assembly. After structurizing with `unique_blocks`, each block becomes one block of SPIR-V.
//
//   spirv_backend shader.bc | spirv-as --target-env vulkan1.1 -o shader.spv

#include <algorithm>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "bitcode/load/load.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "passes/pipeline.h"
#include "passes/structurize/structurize.h"

namespace cfgkit {
namespace {

constexpr std::string_view kCapabilities = R"(OpCapability Shader
OpCapability GroupNonUniformArithmetic
OpCapability GroupNonUniformBallot
OpCapability GroupNonUniformVote
%glsl = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
)";

// The last decorations, and then what every shader declares.
constexpr std::string_view kDeclarations = R"(OpDecorate %thread BuiltIn GlobalInvocationId
OpDecorate %words ArrayStride 4
OpDecorate %buffer Block
OpMemberDecorate %buffer 0 Offset 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%uint3 = OpTypeVector %uint 3
%uint4 = OpTypeVector %uint 4
%words = OpTypeRuntimeArray %uint
%buffer = OpTypeStruct %words
%buffer_pointer = OpTypePointer StorageBuffer %buffer
%word_pointer = OpTypePointer StorageBuffer %uint
%input_pointer = OpTypePointer Input %uint3
%thread = OpVariable %input_pointer Input
%true = OpConstantTrue %bool
%false = OpConstantFalse %bool
%no_lanes = OpConstantNull %uint4
%subgroup = OpConstant %uint 3
)";

// By the spelling of an opcode or a predicate.
struct Operator {
  std::string_view llvm;
  std::string_view on_words;
  std::string_view on_flags = {};
};
constexpr Operator kOperators[] = {
    {"add", "OpIAdd"},
    {"sub", "OpISub"},
    {"mul", "OpIMul"},
    {"udiv", "OpUDiv"},
    {"sdiv", "OpSDiv"},
    {"urem", "OpUMod"},
    {"shl", "OpShiftLeftLogical"},
    {"lshr", "OpShiftRightLogical"},
    {"ashr", "OpShiftRightArithmetic"},
    {"and", "OpBitwiseAnd", "OpLogicalAnd"},
    {"or", "OpBitwiseOr", "OpLogicalOr"},
    {"xor", "OpBitwiseXor", "OpLogicalNotEqual"},
    {"eq", "OpIEqual", "OpLogicalEqual"},
    {"ne", "OpINotEqual", "OpLogicalNotEqual"},
    {"ult", "OpULessThan"},
    {"ule", "OpULessThanEqual"},
    {"ugt", "OpUGreaterThan"},
    {"uge", "OpUGreaterThanEqual"},
    {"slt", "OpSLessThan"},
    {"sle", "OpSLessThanEqual"},
    {"sgt", "OpSGreaterThan"},
    {"sge", "OpSGreaterThanEqual"},
    {"select", "OpSelect", "OpSelect"},
    {"freeze", "OpCopyObject", "OpCopyObject"},
};

// The call's arguments follow `operands`.
struct Builtin {
  std::string_view llvm;
  std::string_view spirv;
  std::string_view operands;
};
constexpr Builtin kBuiltins[] = {
    {"llvm.spv.wave.ballot", "OpGroupNonUniformBallot", "%subgroup"},
    {"llvm.spv.wave.any", "OpGroupNonUniformAny", "%subgroup"},
    {"llvm.spv.wave.all", "OpGroupNonUniformAll", "%subgroup"},
    {"llvm.spv.wave.is.first.lane", "OpGroupNonUniformElect", "%subgroup"},
    {"llvm.spv.wave.reduce.sum.i32", "OpGroupNonUniformIAdd", "%subgroup Reduce"},
    {"llvm.spv.wave.reduce.umax.i32", "OpGroupNonUniformUMax", "%subgroup Reduce"},
    {"llvm.umin.i32", "OpExtInst", "%glsl UMin"},
    {"llvm.umax.i32", "OpExtInst", "%glsl UMax"},
    {"llvm.smin.i32", "OpExtInst", "%glsl SMin"},
    {"llvm.smax.i32", "OpExtInst", "%glsl SMax"},
};

std::string Label(BlockId block) { return "%b" + std::to_string(block.index()); }

class ShaderCompiler {
 public:
  ShaderCompiler(const IrView& ir, std::span<const Construct> constructs)
      : ir_(ir), body_(ir.body()) {
    for (const Construct& construct : constructs) headed_by_[construct.header] = &construct;
  }

  absl::StatusOr<std::string> Compile(std::string group_size) {
    for (BlockId block : body_.blocks()) EmitBlock(block);
    if (!unsupported_.empty()) {
      return absl::UnimplementedError("@" + std::string(ir_.function().name) + " uses " +
                                      unsupported_ + ", which this example does not handle");
    }
    std::ranges::replace(group_size, ',', ' ');
    std::ostringstream text;
    text << kCapabilities << "OpEntryPoint GLCompute %main " << std::quoted(ir_.function().name)
         << " %thread\nOpExecutionMode %main LocalSize " << group_size << "\n";
    for (const auto& [name, place] : buffers_) {
      text << "OpDecorate " << name << " DescriptorSet " << place.set << "\n";
      text << "OpDecorate " << name << " Binding " << place.binding << "\n";
    }
    text << kDeclarations;
    for (uint64_t number : numbers_)
      text << "%n" << number << " = OpConstant %uint " << number << "\n";
    for (const auto& [name, place] : buffers_) {
      text << name << " = OpVariable %buffer_pointer StorageBuffer\n";
    }
    text << "%main = OpFunction %void None %signature\n"
         << out_.str() << dead_blocks_.str() << "OpFunctionEnd\n";
    return text.str();
  }

 private:
  struct BufferPlace {
    uint64_t set;
    uint64_t binding;
  };

  // ---- Control flow ----

  void EmitBlock(BlockId block) {
    out_ << Label(block) << " = OpLabel\n";
    for (InstId inst : body_.insts(block)) {
      if (body_.opcode(inst) == Opcode::kPhi) {
        EmitPhi(inst, block);
      } else if (inst != body_.terminator(block) && !ir_.IsDebug(inst)) {
        EmitInst(inst);
      }
    }
    const auto headed = headed_by_.find(block);
    if (headed == headed_by_.end()) return EmitTerminator(block);
    const Construct& construct = *headed->second;
    if (construct.kind == Construct::Kind::kLoop) {
      out_ << "OpLoopMerge " << MergeLabel(construct) << " " << Label(construct.continue_target)
           << " None\n";
    } else {
      out_ << "OpSelectionMerge " << MergeLabel(construct) << " None\n";
    }
    if (construct.kind != Construct::Kind::kScope) return EmitTerminator(block);
    // A switch with only a default is what `break` can leave.
    out_ << "OpSwitch " << Number(0) << " " << Label(body_.successor(block, 0)) << "\n";
  }

  // SPIR-V wants a merge block even where control never gets to one.
  std::string MergeLabel(const Construct& construct) {
    if (construct.merge) return Label(construct.merge);
    std::string label = Label(construct.header) + "_merge";
    dead_blocks_ << label << " = OpLabel\nOpUnreachable\n";
    return label;
  }

  void EmitTerminator(BlockId block) {
    const Opcode opcode = body_.opcode(body_.terminator(block));
    const auto target = [&](EdgeId edge) { return " " + Label(body_.edge(edge).to); };
    if (const auto branch = TryAs<BranchView>(body_, block)) {
      if (branch->is_conditional()) {
        out_ << "OpBranchConditional " << Value(branch->condition()) << target(branch->true_edge())
             << target(branch->false_edge());
      } else {
        out_ << "OpBranch" << target(branch->true_edge());
      }
    } else if (const auto choice = TryAs<SwitchView>(body_, block)) {
      if (ir_.TypeOf(choice->condition()) != kInt32Type) Unsupported("a switch on no i32");
      out_ << "OpSwitch " << Value(choice->condition()) << target(choice->default_edge());
      for (size_t index = 0; index < choice->case_edges().size(); ++index) {
        out_ << " " << Literal(choice->case_values()[index]) << target(choice->case_edges()[index]);
      }
    } else if (opcode == Opcode::kRet || opcode == Opcode::kUnreachable) {
      out_ << (opcode == Opcode::kRet ? "OpReturn" : "OpUnreachable");
    } else {
      Unsupported(InfoOf(opcode).spelling);
    }
    out_ << "\n";
  }

  // LLVM has an input for each edge, and SPIR-V one for each predecessor.
  void EmitPhi(InstId phi, BlockId block) {
    std::set<BlockId> listed;
    std::string inputs;
    for (EdgeId edge : body_.in_edges(block)) {
      const BlockId from = body_.edge(edge).from;
      if (listed.insert(from).second)
        inputs += " " + Value(body_.phi_input(phi, edge)) + " " + Label(from);
    }
    if (ir_.types()[ir_.TypeOf(phi)].is_pointer()) Unsupported("a phi of addresses");
    Define(phi, "OpPhi", inputs);
  }

  // ---- Instructions ----

  void EmitInst(InstId id) {
    const Inst& inst = body_.inst(id);
    const std::span<const ValueId> operands = body_.operands(id);
    switch (inst.opcode) {
      case Opcode::kCall:
        return EmitCall(id);
      case Opcode::kLoad:
      case Opcode::kStore:
        return EmitAccess(id);
      case Opcode::kZExt:
      case Opcode::kSExt:
        return Define(id, "OpSelect",
                      Values(operands) + " " +
                          Number(inst.opcode == Opcode::kZExt ? 1 : UINT32_MAX) + " " + Number(0));
      case Opcode::kExtractElement:
        return Define(id, "OpCompositeExtract",
                      " " + Value(operands[0]) + " " + std::to_string(Literal(operands[1])));
      case Opcode::kICmp:
        return EmitOperator(id, Spelling(inst.predicate()));
      default:
        return EmitOperator(id, InfoOf(inst.opcode).spelling);
    }
  }

  void EmitOperator(InstId id, std::string_view spelling) {
    const std::span<const ValueId> operands = body_.operands(id);
    for (const auto& [llvm, on_words, on_flags] : kOperators) {
      if (llvm != spelling) continue;
      const TypeId type = ir_.TypeOf(operands.back());
      if (type == kInt32Type) return Define(id, on_words, Values(operands));
      if (type == kInt1Type && !on_flags.empty()) return Define(id, on_flags, Values(operands));
    }
    Unsupported(spelling);
  }

  void EmitAccess(InstId id) {
    const AccessView access(body_, id);
    const bool is_load = body_.opcode(id) == Opcode::kLoad;
    if (!access.is_simple() || ir_.TypeOf(is_load ? ValueId(id) : access.value()) != kInt32Type) {
      Unsupported("an access that is not of a plain i32");
    }
    if (is_load) return Define(id, "OpLoad", " " + Value(access.address()));
    out_ << "OpStore " << Value(access.address()) << " " << Value(access.value()) << "\n";
  }

  void EmitCall(InstId id) {
    const std::span<const ValueId> arguments = CallView(body_, id).arguments();
    const std::string_view name = ir_.CalleeName(id);
    // The constructs now say all that the tokens did.
    if (name.starts_with("llvm.experimental.convergence.") || IsHandle(id)) return;
    for (const auto& [llvm, spirv, operands] : kBuiltins) {
      if (llvm == name) return Define(id, spirv, " " + std::string(operands) + Values(arguments));
    }
    if (name == "llvm.spv.thread.id.i32" && arguments.size() == 1) {
      out_ << Value(id) << "_xyz = OpLoad %uint3 %thread\n";
      Define(id, "OpCompositeExtract",
             " " + Value(id) + "_xyz " + std::to_string(Literal(arguments[0])));
    } else if (name.starts_with("llvm.spv.resource.getpointer.") && arguments.size() == 2) {
      Define(id, "OpAccessChain",
             " " + Buffer(arguments[0]) + " " + Number(0) + " " + Value(arguments[1]));
    } else {
      Unsupported(name.empty() ? "an indirect call" : name);
    }
  }

  void Define(InstId id, std::string_view operation, const std::string& operands) {
    out_ << Value(id) << " = " << operation << " " << TypeOf(id) << operands << "\n";
  }

  // ---- Values and types ----

  bool IsHandle(ValueId value) const {
    return value.is_inst() &&
           ir_.CalleeName(value.inst()) ==
               "llvm.spv.resource.handlefrombinding.tspirv.VulkanBuffer_a0i32_12_1t";
  }

  // A handle's arguments start with the set, the binding, and how many buffers that has.
  std::string Buffer(ValueId handle) {
    const std::span<const ValueId> arguments =
        IsHandle(handle) ? CallView(body_, handle.inst()).arguments() : std::span<const ValueId>();
    if (arguments.size() < 3 || ir_.AsInteger(arguments[2]) != 1) {
      return Unsupported("a resource that is not one buffer of i32 at a fixed binding");
    }
    const BufferPlace place = {Literal(arguments[0]), Literal(arguments[1])};
    std::string name = "%buffer_" + std::to_string(place.set) + "_" + std::to_string(place.binding);
    buffers_[name] = place;
    return name;
  }

  std::string TypeOf(ValueId value) {
    const TypeId id = ir_.TypeOf(value);
    const Type& type = ir_.types()[id];
    if (id == kInt1Type) return "%bool";
    if (id == kInt32Type) return "%uint";
    if (type.is_vector() && type.element == kInt32Type && type.length == 4) return "%uint4";
    if (type.is_pointer()) return "%word_pointer";
    return Unsupported("a type that is no i1, i32 or ballot");
  }

  // What is undefined may as well be zero.
  std::string Value(ValueId value) {
    if (value.is_inst()) return "%v" + std::to_string(value.index());
    const bool is_undefined = ir_.IsUndefOrPoison(value);
    if (is_undefined && TypeOf(value) == "%uint4") return "%no_lanes";
    const uint64_t number = is_undefined ? 0 : Literal(value);
    if (TypeOf(value) == "%bool") return number != 0 ? "%true" : "%false";
    return TypeOf(value) == "%uint" ? Number(number) : Unsupported("a constant address");
  }

  std::string Values(std::span<const ValueId> values) {
    std::string text;
    for (ValueId value : values) text += " " + Value(value);
    return text;
  }

  std::string Number(uint64_t number) {
    numbers_.insert(number);
    return "%n" + std::to_string(number);
  }

  uint64_t Literal(ValueId value) {
    const std::optional<uint64_t> number = ir_.AsInteger(value);
    if (!number) Unsupported("an operand that should be a constant integer");
    return number.value_or(0);
  }

  std::string Unsupported(std::string_view what) {
    if (unsupported_.empty()) unsupported_ = what;
    return "";
  }

  IrView ir_;
  const Body& body_;
  std::map<BlockId, const Construct*> headed_by_;
  std::map<std::string, BufferPlace> buffers_;
  std::set<uint64_t> numbers_;
  std::ostringstream out_;
  std::ostringstream dead_blocks_;
  std::string unsupported_;
};

// Compiles the first function that has a work group's size.
absl::StatusOr<std::string> CompileFile(const std::string& path) {
  absl::StatusOr<Module> module = LoadModuleFile(path);
  if (!module.ok()) return module.status();
  // A pipeline also verifies its input, so from here on the module is sound.
  const auto prepared = Pipeline::Parse("mem2reg").value().Run(*module, {.ignore_optnone = true});
  if (!prepared.ok()) return prepared.status();

  for (GlobalId function : module->DefinedFunctions()) {
    const Attribute* group_size = module->attributes().Find(
        module->global(function).attributes, AttributeSlot::kFunction, "hlsl.numthreads");
    if (group_size == nullptr) continue;
    Body& body = *module->body(function);
    FunctionStructurizer structurizer(*module, {.target = kShaderTarget, .unique_blocks = true});
    const absl::StatusOr<StructurizeResult> result = structurizer.Run(body);
    if (!result.ok()) return result.status();
    if (!result->obstacle.empty()) return absl::FailedPreconditionError(result->obstacle);
    return ShaderCompiler(IrView(*module, body), result->constructs)
        .Compile(std::string(group_size->value));
  }
  return absl::NotFoundError(path + " has no compute shader");
}

}  // namespace
}  // namespace cfgkit

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: spirv_backend FILE\n";
    return 2;
  }
  const absl::StatusOr<std::string> text = cfgkit::CompileFile(argv[1]);
  if (!text.ok()) {
    std::cerr << text.status().message() << "\n";
    return 1;
  }
  std::cout << *text;
}
