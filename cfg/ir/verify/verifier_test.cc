#include "cfg/ir/verifier.h"

#include <string>
#include <tuple>
#include <utility>

#include "bitcode/assembly/parser.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr const char* kDeclarations = R"(
  declare i32 @g(i32)
  declare i32 @personality(...)
  declare void @llvm.takes_metadata(metadata)
)";

Module Function(const std::string& blocks) {
  const std::string text = "define i32 @f(i1 %c, i32 %x, ptr %p) personality ptr @personality {\n" +
                           blocks + "\n}" + kDeclarations;
  absl::StatusOr<Module> module = ParseAssembly(text);
  EXPECT_TRUE(module.ok()) << module.status();
  return module.ok() ? *std::move(module) : Module(Dialect());
}

std::string FaultOf(const Module& module) { return std::string(Verify(module).message()); }
std::string FaultOf(const std::string& blocks) { return FaultOf(Function(blocks)); }

Body& BodyOf(Module& module) { return *module.body(module.FindGlobal("f")); }

TEST(VerifierTest, NamesThePlaceOfAUseThatIsNotDominated) {
  EXPECT_EQ(FaultOf(R"(
    entry: br i1 %c, label %then, label %join
    then:  %v = add i32 %x, 1
           br label %join
    join:  %w = mul i32 %v, 2
           ret i32 %w)"),
            "@f, block %join, instruction 0 (%w = mul): the definition of an operand does not "
            "dominate it");
  EXPECT_THAT(FaultOf("%a = add i32 %b, 1  %b = add i32 %x, 1  ret i32 %a"), HasSubstr("dominate"));
}

TEST(VerifierTest, UnreachableCodeAndMetadataNeedNoDominance) {
  EXPECT_EQ(FaultOf("ret i32 0  dead: %a = add i32 %a, 1  ret i32 %a"), "");
  EXPECT_EQ(
      FaultOf("call void @llvm.takes_metadata(metadata i32 %a)  %a = add i32 %x, 1  ret i32 %a"),
      "");
}

TEST(VerifierTest, AnInvokesResultExistsOnlyOnItsNormalEdge) {
  const std::string start = R"(
    entry: %r = invoke i32 @g(i32 %x) to label %join unwind label %pad
    pad:   %e = landingpad { ptr, i32 } cleanup
           br label %join
    join:  )";
  EXPECT_EQ(FaultOf(start + "%v = phi i32 [ %r, %entry ], [ 0, %pad ]  ret i32 %v"), "");
  EXPECT_THAT(FaultOf(start + "%v = phi i32 [ 0, %entry ], [ %r, %pad ]  ret i32 %v"),
              HasSubstr("dominate"));
  EXPECT_THAT(FaultOf(start + "ret i32 %r"), HasSubstr("dominate"));
}

TEST(VerifierTest, AFilterListsTypeInfos) {
  const auto fault_of = [](const std::string& filter) {
    return FaultOf(
        "%r = invoke i32 @g(i32 0) to label %a unwind label %b  a: ret i32 0"
        "  b: %e = landingpad i32 filter " +
        filter + "  ret i32 1");
  };
  for (const char* filter : {"[0 x ptr] zeroinitializer", "[2 x ptr] [ptr @g, ptr poison]",
                             "[2 x ptr] [ptr poison, ptr undef]", "[1 x i32] [i32 0]"}) {
    EXPECT_EQ(fault_of(filter), "") << filter;
  }
  for (const char* filter : {"[1 x ptr] poison", "[0 x ptr] undef", "[1 x i32] [i32 1]",
                             "[2 x ptr] [ptr poison, ptr poison]"}) {
    EXPECT_THAT(fault_of(filter), HasSubstr("a filter is neither")) << filter;
  }
}

TEST(VerifierTest, PadsAndUnwindEdgesGoTogether) {
  EXPECT_THAT(FaultOf("br label %pad  pad: %e = landingpad i32 cleanup  ret i32 0"),
              HasSubstr("does not unwind"));
  EXPECT_THAT(FaultOf("%r = invoke i32 @g(i32 0) to label %a unwind label %b"
                      "  a: ret i32 0  b: ret i32 1"),
              HasSubstr("no pad"));
}

TEST(VerifierTest, ParallelEdgesCarryOneValue) {
  const std::string start = "entry: br i1 %c, label %join, label %join  join: %v = phi i32 ";
  EXPECT_EQ(FaultOf(start + "[ 1, %entry ], [ 1, %entry ]  ret i32 %v"), "");
  EXPECT_THAT(FaultOf(start + "[ 1, %entry ], [ 2, %entry ]  ret i32 %v"), HasSubstr("two values"));
}

TEST(VerifierTest, RefusesMalformedControlFlow) {
  EXPECT_THAT(FaultOf("entry: br label %entry"), HasSubstr("entry block has a predecessor"));
  EXPECT_THAT(FaultOf("switch i32 %x, label %a [ i32 1, label %a  i32 1, label %a ]  a: ret i32 0"),
              HasSubstr("same value"));
  EXPECT_THAT(FaultOf("%r = musttail call i32 @f(i1 %c, i32 %x, ptr %p)  %s = add i32 %r, 1"
                      "  ret i32 %s"),
              HasSubstr("musttail"));
}

TEST(VerifierTest, RefusesAnOperandOfAnotherTypeInEveryPosition) {
  Module module = Function(R"(
    entry: %sum = add i32 %x, %x
           %wide = zext i32 %sum to i64
           %less = icmp ult i32 %sum, %x
           %pick = select i1 %less, i32 %x, i32 %sum
           %at = getelementptr i32, ptr %p, i64 %wide
           %old = cmpxchg ptr %at, i32 %x, i32 %pick seq_cst monotonic
           %first = extractvalue { i32, i1 } %old, 0
           %lane = insertelement <2 x i32> poison, i32 %first, i32 1
           %r = call i32 @g(i32 %first)
           %loaded = load i32, ptr %p
           br i1 %less, label %done, label %done
    done:  ret i32 %r)");
  ASSERT_EQ(FaultOf(module), "");
  Body& body = BodyOf(module);
  const ValueId stranger =
      body.constants().AddPlain(ConstantKind::kNull, PrimitiveType(TypeKind::kDouble));
  for (InstId inst : IdRange<InstId>(body.inst_count())) {
    for (ValueId& operand : body.mutable_operands(inst)) {
      const ValueId original = std::exchange(operand, stranger);
      EXPECT_THAT(FaultOf(module),
                  HasSubstr(std::string(InfoOf(body.opcode(inst)).spelling) + ")"));
      operand = original;
    }
  }
}

TEST(VerifierTest, RefusesEdgesAndPhisThatAreOutOfStep) {
  Module module = Function("entry: br label %next  next: %v = phi i32 [ %x, %entry ]  ret i32 %v");
  Body& body = BodyOf(module);
  const EdgeId edge = body.out_edges(kEntryBlock)[0];
  const BlockId next = body.edge(edge).to;
  body.DetachEdge(edge);
  EXPECT_THAT(FaultOf(module), HasSubstr("not attached"));
  body.AttachEdge(edge, next);
  EXPECT_THAT(FaultOf(module), HasSubstr("one input for each"));
  body.AppendPhiInput(body.phis(next)[0], ValueId::Argument(1));
  EXPECT_EQ(FaultOf(module), "");
}

TEST(VerifierTest, RefusesWhatTheDialectLacks) {
  Module module = Function("%v = freeze i32 %x  ret i32 %v");
  module.header().dialect.features.Remove(Feature::kFreeze);
  EXPECT_THAT(FaultOf(module), HasSubstr("dialect lacks freeze"));
}

// What the verifier says of `text` as a module of that release, but with opaque pointers.
std::string FaultIn(LlvmVersion version, const std::string& text) {
  Module module = ParseAssembly(text).value();
  module.header().dialect = Dialect::Of(version);
  module.header().dialect.features.Add(Feature::kOpaquePointers);
  return FaultOf(module);
}

TEST(VerifierTest, RefusesTypesAttributesAndAtomicsBeforeTheirRelease) {
  const auto in_body = [](const std::string& line) {
    return "define void @f(ptr %p) { " + line + " ret void }";
  };
  const std::tuple<int, std::string, std::string> cases[] = {
      {11, "bfloat", "@g = external global bfloat"},
      {11, "bfloat", "declare void @f(<2 x bfloat>)"},
      {11, "bfloat", "declare void @f(ptr byval(bfloat))"},
      {11, "bfloat", in_body("%v = load bfloat, ptr %p")},
      {11, "bfloat", in_body("%v = alloca bfloat")},
      {11, "bfloat", in_body("store bfloat 1.0, ptr %p")},
      {12, "x86_amx", "declare x86_amx @llvm.x86.tile()"},
      {9, "scalable", "declare <vscale x 2 x i8> @f()"},
      {16, "target extension", "declare target(\"a\") @f()"},
      {21, "captures", "declare void @f(ptr captures(none))"},
      {16, "memory", "declare void @f() memory(none)"},
      {9, "fsub", in_body("atomicrmw fsub ptr %p, float 1.0 monotonic")},
      {15, "fmax", in_body("atomicrmw fmax ptr %p, float 1.0 monotonic")},
      {16, "uinc_wrap", in_body("atomicrmw uinc_wrap ptr %p, i32 1 monotonic")},
      {20, "usub_cond", in_body("atomicrmw usub_cond ptr %p, i32 1 monotonic")},
      {21, "fmaximum", in_body("atomicrmw fmaximum ptr %p, float 1.0 monotonic")},
  };
  for (const auto& [since, word, text] : cases) {
    EXPECT_EQ(FaultIn(Llvm(since), text), "");
    EXPECT_THAT(FaultIn(Llvm(since - 1), text), AllOf(HasSubstr("lacks"), HasSubstr(word)));
    EXPECT_THAT(FaultIn(Llvm(3, 7), text), HasSubstr("lacks"));
  }
}

TEST(VerifierTest, RefusesAStructThatContainsItself) {
  Module module(Dialect::Of(kNewestLlvm));
  const TypeId type = module.types().AddIdentifiedStruct();
  const TypeId fields[] = {module.types().Array(type, 2)};
  module.types().SetStructName(type, "T");
  module.types().SetStructBody(type, fields);
  EXPECT_EQ(FaultOf(module), "type %T: it contains itself");
}

}  // namespace
}  // namespace cfgkit
