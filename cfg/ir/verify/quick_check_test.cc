// A BodyVerifier that is given its module tries the quick check first; one that is not, never does.

#include "cfg/ir/verify/quick_check.h"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <memory>
#include <random>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bitcode/assembly/parser.h"
#include "cfg/graph/dominators.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/verifier.h"
#include "cfg/testing/random_program.h"
#include "cfg/testing/scale.h"
#include "gtest/gtest.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit::verify {
namespace {

// Makes one change to a sound body, which need not leave it unsound.
class Damage {
 public:
  Damage(const Module& module, Body& body, std::mt19937& random)
      : module_(module), body_(body), random_(random) {}

  void Do() {
    const BlockId block = Any(body_.blocks());
    const uint32_t part = Below(8);
    if (part == 0) return ChangeOrder(block);
    if (part == 1) return ChangeEdges(block);
    ChangeInst(Any(body_.insts(block)));
  }

 private:
  uint32_t Below(size_t bound) { return random_() % bound; }
  template <typename T>
  T Any(std::span<const T> items) {
    return items[Below(items.size())];
  }
  InstId AnyInst() { return InstId(Below(body_.inst_count())); }
  TypeId AnyType() { return TypeId(Below(module_.types().size() + 1)); }

  // Half the time it has that type, so that only subtler rules can refuse it.
  ValueId AnyValue(TypeId type) {
    const IrView ir(module_, body_);
    for (int tries = Below(2) * 50; tries > 0; --tries) {
      if (const InstId inst = AnyInst(); body_.inst(inst).type == type) return inst;
      const std::span<const ValueId> operands = body_.operands(AnyInst());
      if (!operands.empty() && ir.TypeOf(operands.back()) == type) return operands.back();
    }
    const size_t sizes[] = {body_.inst_count(),
                            ir.function_type().members.size(),
                            module_.global_count(),
                            module_.constants().size(),
                            body_.constants().size(),
                            module_.metadata().size(),
                            1,
                            1};
    const uint32_t kind = Below(std::size(sizes));
    return {static_cast<ValueKind>(kind), Below(sizes[kind] + 1)};
  }

  void ChangeInst(InstId id) {
    Inst inst = body_.inst(id);
    std::vector<ValueId> operands(body_.operands(id).begin(), body_.operands(id).end());
    std::vector<uint32_t> immediates;
    for (uint32_t position = 0; position < body_.immediate_count(id); ++position) {
      immediates.push_back(body_.immediate(id, position));
    }
    switch (Below(14)) {
      case 0:
        inst.opcode = static_cast<Opcode>(Below(kOpcodeCount));
        break;
      case 1:
        inst.type = AnyType();
        break;
      case 2:
        inst.flags ^= 1 << Below(8);
        break;
      case 3:
        inst.detail ^= 1 << Below(12);
        break;
      case 4:
        operands.push_back(AnyValue(inst.type));
        break;
      case 5:
        operands.resize(Below(operands.size() + 1));
        break;
      case 6:
        if (!immediates.empty()) immediates.front() = AnyType().index();
        break;
      case 7:
        if (!immediates.empty()) immediates.back() = Below(module_.attributes().list_count() + 2);
        break;
      case 8:
        immediates.resize(Below(5));
        break;
      case 9:
        return body_.SetLocation(
            id,
            body_.AddLocation({.scope = {Owner::kModule, Below(module_.metadata().size() + 1)}}));
      default:
        if (operands.empty()) return;
        ValueId& operand = operands[Below(operands.size())];
        operand = AnyValue(IrView(module_, body_).TypeOf(operand));
    }
    if (!InfoOf(inst.opcode).pooled) operands.resize(std::min<size_t>(operands.size(), 2));
    if (!InfoOf(inst.opcode).pooled || inst.opcode == Opcode::kPhi) immediates.clear();
    body_.ReplaceInst(id, inst, operands, immediates);
  }

  void ChangeOrder(BlockId block) {
    std::vector<InstId> insts(body_.insts(block).begin(), body_.insts(block).end());
    const auto chosen = insts.begin() + Below(insts.size());
    const BlockId other = Any(body_.blocks());
    switch (Below(5)) {
      case 0:
        std::swap(*chosen, insts[Below(insts.size())]);
        break;
      case 1:
        insts.insert(chosen, InstId(Below(body_.inst_count() + 1)));
        break;
      case 2:
        insts.insert(chosen, body_.CopyInst(AnyInst()));
        break;
      case 3:
        body_.InsertInst(other, Below(body_.insts(other).size()), *chosen);
        [[fallthrough]];
      default:
        insts.erase(chosen);
    }
    body_.SetInsts(block, insts);
  }

  void ChangeEdges(BlockId block) {
    std::vector<EdgeId> edges(body_.out_edges(block).begin(), body_.out_edges(block).end());
    std::vector<BlockId> layout(body_.blocks().begin(), body_.blocks().end());
    const BlockId other = Any(body_.blocks());
    switch (edges.empty() ? Below(3) : Below(12)) {
      case 0:
        return Attach(body_.AddOutEdge(block), other);
      case 1:
        layout[Below(layout.size())] = BlockId(Below(body_.block_count() + 1));
        return body_.SetLayout(layout);
      case 2:
        layout.erase(layout.begin() + Below(layout.size()));
        return body_.SetLayout(layout);
      case 3:
        return body_.DetachEdge(Any<EdgeId>(edges));
      case 4:
        return body_.AttachEdge(Any<EdgeId>(edges), other);
      case 5:
        edges.back() = Below(2) == 0 ? edges.front() : EdgeId(Below(body_.edge_count()));
        return body_.SetOutEdges(block, edges);
      case 6:
        std::swap(edges.front(), edges.back());
        return body_.SetOutEdges(block, edges);
      default:
        const EdgeId edge = Any<EdgeId>(edges);
        body_.DetachEdge(edge);
        Attach(edge, other);
    }
  }

  void Attach(EdgeId edge, BlockId target) {
    body_.AttachEdge(edge, target);
    for (InstId phi : body_.phis(target)) {
      const TypeId type = body_.inst(phi).type;
      body_.AppendPhiInput(phi, body_.constants().AddPlain(ConstantKind::kUndef, type));
    }
  }

  const Module& module_;
  Body& body_;
  std::mt19937& random_;
};

// A module that has one gets the rules for bitcode.
class NoBodies : public BodySource {
 public:
  std::unique_ptr<BodyDecoder> NewDecoder(const Module& /*module*/) const override {
    return nullptr;
  }
  size_t HeapBytes() const override { return 0; }
};

struct Tally {
  int proven_as_given = 0;
  int proofs = 0;  // Of changed bodies.
  int faults = 0;
};

// Each body comes sound first, so that the shapes of its instructions are known.
void CompareOnDamage(const Module& module, uint32_t rounds, std::mt19937& random, Tally& tally) {
  BodyVerifier full;
  BodyVerifier quick(module);
  Context context;
  context.Start(module);
  ControlFlowChecker flow;
  BodyNotes notes;
  QuickCheck alone(context, flow, notes);
  for (GlobalId function : module.DefinedFunctions()) {
    ASSERT_EQ(quick.Verify(module, *module.body(function)), absl::OkStatus());
    tally.proven_as_given += alone.Proves(*module.body(function)) ? 1 : 0;
    for (uint32_t round = 0; round < rounds; ++round) {
      Body body = module.body(function)->Clone();
      Damage(module, body, random).Do();
      const absl::Status status = full.Verify(module, body);
      // Twice, in case the first leaves something wrong behind.
      ASSERT_EQ(quick.Verify(module, body), status) << "round " << round;
      ASSERT_EQ(quick.Verify(module, body), status) << "round " << round;
      tally.faults += status.ok() ? 0 : 1;
      tally.proofs += status.ok() && alone.Proves(body) ? 1 : 0;
    }
  }
}

TEST(QuickCheckTest, AgreesWithTheFullChecksOnDamagedPrograms) {
  Tally tally;
  for (uint32_t seed = 0; seed < testing::Scaled(64); ++seed) {
    const auto& [name, options] = testing::kProgramKinds[seed % std::size(testing::kProgramKinds)];
    SCOPED_TRACE(std::to_string(seed) + " " + name);
    std::mt19937 random(seed);
    CompareOnDamage(ParseAssembly(testing::RandomProgram(seed, 8, options)).value(), 200, random,
                    tally);
  }
  EXPECT_GT(tally.proofs, 300);
  EXPECT_GT(tally.faults, 1000);
}

TEST(QuickCheckTest, AgreesWithTheFullChecksOnEveryInstruction) {
  Tally tally;
  for (const char* path :
       {"language/instructions.22.ll", "language/debug_info.22.ll", "language/attributes.22.ll",
        "language/additions.23.ll", "producers/clang_14.ll", "producers/clang_22.ll"}) {
    SCOPED_TRACE(path);
    std::ifstream file(std::string("testdata/") + path);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    std::mt19937 random(1);
    CompareOnDamage(ParseAssembly(text).value(), testing::Scaled(500), random, tally);
  }
  EXPECT_GT(tally.proofs, 1000);
}

// Instructions that differ in little besides what their shapes leave out.
TEST(QuickCheckTest, AgreesWithTheFullChecksOnNearTwins) {
  Module module = ParseAssembly(R"(
    %pair = type { i32, [2 x { i8, i32 }] }
    declare i32 @many(i32, ...)
    declare void @slot(ptr swifterror)
    declare i32 @llvm.ctlz.i32(i32, i1)
    declare void @llvm.takes_metadata(metadata, i32)

    define ptr @addresses(ptr %p, i32 %i, <2 x i32> %v) {
      %a = getelementptr %pair, ptr %p, i32 2, i32 1, i32 %i, i32 0
      %b = getelementptr %pair, ptr %a, i32 2, i32 0
      %c = getelementptr %pair, ptr %b, <2 x i32> %v
      %d = getelementptr <2 x i32>, ptr %b, i32 %i, i32 2
      %e = getelementptr inbounds i8, ptr %d, i64 1
      ret ptr %e
    }
    define i32 @lanes(<2 x i32> %two, <4 x i32> %four, { i32, i1 } %both) {
      %a = shufflevector <2 x i32> %two, <2 x i32> %two, <2 x i32> <i32 3, i32 poison>
      %b = shufflevector <4 x i32> %four, <4 x i32> %four, <2 x i32> <i32 7, i32 0>
      %c = extractvalue { i32, i1 } %both, 1
      %d = select i1 %c, <2 x i32> %a, <2 x i32> %b
      %e = insertelement <2 x i32> %d, i32 1, i32 0
      %f = extractelement <2 x i32> %e, i32 1
      ret i32 %f
    }
    define i32 @calls(i32 %x, ptr %p) {
      %a = call i32 (i32, ...) @many(i32 %x, ptr nonnull %p)
      %b = call i32 (i32, ...) %p(i32 %a, i32 noundef %x)
      %c = call i32 (i32, ...) @many(i32 %b, i32 returned %x)
      call void @llvm.takes_metadata(metadata i32 %d, i32 %x)
      call void @llvm.takes_metadata(metadata !{}, i32 %c)
      call void @llvm.takes_metadata(metadata !DIArgList(i32 %a, i32 %b), i32 %c)
      %d = call i32 @llvm.ctlz.i32(i32 %c, i1 true)
      %e = icmp eq i32 %d, 0
      ret i32 %d
    }
    define void @restricted(ptr %p) {
      %error = alloca swifterror ptr
      %plain = alloca ptr
      store ptr %p, ptr %plain
      call void @slot(ptr swifterror %error)
      ret void
    }
    define i32 @unwinding(i32 %x) personality ptr @many {
    entry: %a = invoke i32 (i32, ...) @many(i32 %x) to label %next unwind label %pad
    next:  %b = invoke i32 (i32, ...) @many(i32 %a) to label %join unwind label %pad
    pad:   %c = phi i32 [ %x, %entry ], [ %a, %next ]
           %d = landingpad i32 cleanup
           switch i32 %c, label %join [ i32 1, label %join  i32 2, label %last ]
    join:  %e = phi i32 [ %b, %next ], [ %d, %pad ], [ %d, %pad ], [ 0, %dead ]
           ret i32 %e
    dead:  br label %join
    last:  resume i32 %d
    })")
                      .value();
  std::mt19937 random(1);
  Tally tally;
  CompareOnDamage(module, testing::Scaled(4000), random, tally);
  module.SetBodySource(std::make_unique<NoBodies>());
  CompareOnDamage(module, testing::Scaled(4000), random, tally);
  EXPECT_EQ(tally.proven_as_given, 10);
}

TEST(QuickCheckTest, AListThatSuitsOneSignatureOfBitcodeNeedNotSuitAnother) {
  const char* const kPairs[] = {
      "declare void @f(i32, i32 noundef)  declare void @g(i32)",
      "declare i32 @f(i32 returned)  declare i64 @g(i32)",
      "declare void @f(ptr inalloca(i8))  declare void @g(ptr, ptr)",
      "declare void @f(ptr sret(i8))  declare void @g(...)",
      "declare ptr @f(i32) allocsize(0)  declare ptr @g(ptr)",
  };
  for (const char* text : kPairs) {
    Module module = ParseAssembly(text).value();
    module.SetBodySource(std::make_unique<NoBodies>());
    module.global(GlobalId(1)).attributes = module.global(GlobalId(0)).attributes;
    EXPECT_TRUE(Verify(module).message().find("@g: ") == 0) << text;
  }
}

TEST(QuickCheckTest, TheModuleMayGrow) {
  Module module = ParseAssembly("define i32 @f(i32 %x) { ret i32 %x }").value();
  Body& body = *module.body(module.FindGlobal("f"));
  BodyVerifier verifier(module);
  for (TypeId type : {kInt32Type, kInt64Type, kInt32Type}) {
    body.mutable_operands(InstId(0))[0] = module.constants().AddScalar(type, 1);
    EXPECT_EQ(verifier.Verify(module, body).ok(), type == kInt32Type);
  }
}

TEST(QuickCheckTest, AFeatureThatOneBodyWasReadWithIsNotLentToAnother) {
  Module module = ParseAssembly("define i32 @f(i32 %x) { %v = freeze i32 %x  ret i32 %v }").value();
  module.header().dialect.features.Remove(Feature::kFreeze);
  const Body& plain = *module.body(module.FindGlobal("f"));
  Body read = plain.Clone();
  read.NoteFeatureRead(Feature::kFreeze);
  BodyVerifier verifier(module);
  EXPECT_TRUE(verifier.Verify(module, read).ok());
  EXPECT_FALSE(verifier.Verify(module, plain).ok());
}

TEST(DominanceSpansTest, AreExactWhenTheyAreFound) {
  int found = 0;
  DominanceSpans spans;
  for (uint32_t seed = 0; seed < testing::Scaled(100); ++seed) {
    const Module module = ParseAssembly(testing::RandomProgram(seed, 20)).value();
    const Body& body = *module.body(module.FindGlobal("f"));
    if (!spans.Compute(body)) continue;
    ++found;
    const DominatorTree tree(FlowGraph(body));
    for (Node above : tree.preorder()) {
      for (Node below : tree.preorder()) {
        ASSERT_EQ(spans.span(BlockId(above)).Has(spans.span(BlockId(below)).first),
                  tree.Dominates(above, below))
            << "seed " << seed;
      }
    }
  }
  EXPECT_GT(found, 10);
}

}  // namespace
}  // namespace cfgkit::verify
