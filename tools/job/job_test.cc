#include "tools/job/job.h"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/assembly/printer.h"
#include "cfg/analysis/convergence.h"
#include "cfg/analysis/uniformity.h"
#include "cfg/ir/editor.h"
#include "cfg/testing/random_program.h"
#include "cfg/testing/scale.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

using Edit = std::function<absl::StatusOr<bool>(const Module&, Body&, PassReport&)>;

void AddEdit(Pipeline& pipeline, const std::string& name, const Edit& edit) {
  struct Pass : FunctionPass {
    explicit Pass(Edit edit) : edit(std::move(edit)) {}
    absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
      return edit(module, body, report);
    }
    Edit edit;
  };
  pipeline.Add(name,
               [edit]() -> std::unique_ptr<FunctionPass> { return std::make_unique<Pass>(edit); });
}

Pipeline Editing(const Edit& edit) {
  Pipeline pipeline;
  AddEdit(pipeline, "edit", edit);
  return pipeline;
}

Input BitcodeOf(std::string_view assembly, const ParseOptions& options = {}) {
  return Input::Own(WriteModule(ParseAssembly(assembly, options).value()).value());
}

struct Outcome {
  std::string bytes;
  std::string said;  // The error, or the remarks and counters.
  std::string text;
  bool kept_bodies = false;
};

Outcome Perform(const Input& input, const Pipeline& pipeline, bool lazy, PipelineOptions options) {
  Outcome outcome;
  options.remarks = true;
  options.after_pass = [&](const PassResult& result) {
    absl::StrAppend(&outcome.said, result.name, result.changed ? " changed\n" : "\n");
    for (const Remark& each : result.remarks) absl::StrAppend(&outcome.said, each.message, "\n");
    for (const auto& [what, count] : result.counters) absl::StrAppend(&outcome.said, what, count);
    return absl::OkStatus();
  };
  const auto sink = [&](std::string_view piece) {
    outcome.bytes += piece;
    return absl::OkStatus();
  };
  Module module = LoadModule(input, {.read = {.lazy = lazy}}).value();
  const absl::Status status =
      RunAndWrite(module, pipeline, sink, {.pipeline = options, .write = {.allow_loss = true}})
          .status();
  for (GlobalId id : module.globals()) outcome.kept_bodies |= module.body(id) != nullptr;
  if (status.ok()) {
    outcome.text = PrintModule(LoadModule(Input::Borrow(outcome.bytes)).value()).value();
  } else {
    outcome.said += status.ToString();
    EXPECT_EQ(outcome.bytes, "");
  }
  return outcome;
}

// Holds the trips against the phases, and against themselves on other threads.
Outcome Checked(const Input& input, const Pipeline& pipeline, PipelineOptions options = {}) {
  const Outcome phases = Perform(input, pipeline, /*lazy=*/false, options);
  Outcome trips = Perform(input, pipeline, /*lazy=*/true, options);
  EXPECT_EQ(trips.said, phases.said);
  EXPECT_EQ(trips.text, phases.text);
  options.threads = 3;
  const Outcome threaded = Perform(input, pipeline, /*lazy=*/true, options);
  EXPECT_EQ(threaded.said, trips.said);
  EXPECT_TRUE(threaded.bytes == trips.bytes);
  return trips;
}

TEST(JobTest, RandomModulesComeOutAsFromPhasesOnAnyThreads) {
  const char* const kPipelines[] = {"structurizecfg<simt>",
                                    "dfa-jump-threading,jump-threading,structurizecfg"};
  for (const auto& [name, options] : testing::kProgramKinds) {
    const Input input = BitcodeOf(testing::RandomModule(testing::Scaled(12), 14, options));
    for (const char* text : kPipelines) {
      SCOPED_TRACE(absl::StrCat(name, " ", text));
      const Outcome outcome = Checked(input, Pipeline::Parse(text).value(),
                                      {.verify_each = true, .allow_unstructured = true});
      EXPECT_NE(outcome.text, "");
      EXPECT_TRUE(!outcome.kept_bodies || options.kernel);
    }
  }
}

TEST(JobTest, FilesOfEveryProducerComeOutAsFromPhases) {
  int count = 0;
  for (const char* folder : {"testdata/producers", "testdata/language", "testdata/lto"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().extension() != ".bc") continue;
      const Input input = Input::FromFile(entry.path()).value();
      if (ModuleFile(input).modules().size() != 1) continue;
      SCOPED_TRACE(entry.path());
      const Outcome outcome = Checked(input, Pipeline::Parse("structurizecfg<r600>").value(),
                                      {.allow_unstructured = true});
      EXPECT_NE(outcome.text, "");
      EXPECT_FALSE(outcome.kept_bodies);
      ++count;
    }
  }
  EXPECT_GT(count, 30);
}

TEST(JobTest, AModulePassGetsEveryBody) {
  const Input input = BitcodeOf(testing::RandomModule(3, 8, {.stack_slots = true}));
  const Outcome outcome = Checked(input, Pipeline::Parse("simplifycfg,mem2reg").value());
  EXPECT_TRUE(outcome.kept_bodies);
  EXPECT_THAT(outcome.text, Not(HasSubstr("alloca")));
}

std::string EmptyFunctions(int count) {
  std::string text;
  for (int at = 0; at < count; ++at)
    absl::StrAppend(&text, "define void @f", at, "() { ret void }\n");
  return text;
}

TEST(JobTest, NewTypesAreNumberedAlikeOnAnyThreads) {
  const Pipeline pipeline = Editing([](const Module& module, Body& body, PassReport&) {
    if (body.function().index() % 3 == 0) return false;
    Builder builder(module, body);
    builder.InsertAt(kEntryBlock, 0);
    const TypeId element = module.types().Integer(200 - body.function().index());
    builder.Alloca(module.types().Array(element, 2), AlignmentOf(8));
    return true;
  });
  EXPECT_THAT(Checked(BitcodeOf(EmptyFunctions(60)), pipeline).text, HasSubstr("[2 x i141]"));
}

TEST(JobTest, TheEarliestPassFailsFirstOnAnyThreads) {
  Pipeline pipeline;
  const auto fail_from = [](uint32_t first) -> Edit {
    return [first](const Module&, Body& body, PassReport&) -> absl::StatusOr<bool> {
      if (body.function().index() < first) return false;
      return absl::AbortedError("no");
    };
  };
  AddEdit(pipeline, "sound", fail_from(100));
  AddEdit(pipeline, "early", fail_from(40));
  AddEdit(pipeline, "late", fail_from(2));
  EXPECT_EQ(Checked(BitcodeOf(EmptyFunctions(60)), pipeline).said,
            "sound\nABORTED: early: in @f40: no");

  const Input unsound =
      BitcodeOf(EmptyFunctions(60) + "define i8 @g() { %a = add i8 %a, 1  ret i8 %a }");
  EXPECT_THAT(Checked(unsound, pipeline).said, HasSubstr("@g, block 0"));
}

TEST(JobTest, APassThatBreaksABodyIsNamed) {
  const Pipeline pipeline = Editing([](const Module& module, Body& body, PassReport&) {
    Builder builder(module, body);
    builder.InsertAt(kEntryBlock, 0);
    builder.Binary(Opcode::kAdd, builder.Int32(1), builder.Bool(true));
    return true;
  });
  EXPECT_THAT(Checked(BitcodeOf(EmptyFunctions(2)), pipeline, {.verify_each = true}).said,
              HasSubstr("edit left the module unsound"));
}

// Before LLVM 15, @f cannot know of the addresses that @g takes.
TEST(JobTest, BlockAddressesFollowTheirBlocksOrBecomeOne) {
  constexpr char kText[] = R"(
    @table = global [2 x i8*] [i8* blockaddress(@h, %gone), i8* blockaddress(@h, %kept)]
    define void @f() {
      br label %kept
    gone:
      ret void
    kept:
      ret void
    }
    define i32 @g(i8** %p, i32 %n) {
      store i8* blockaddress(@f, %gone), i8** %p
      store i8* blockaddress(@f, %kept), i8** %p
      %sum = add i32 %n, 7
      ret i32 %sum
    }
    define void @h(i8* %to) {
      indirectbr i8* %to, [label %kept]
    gone:
      ret void
    kept:
      ret void
    })";
  const Pipeline pipeline = Editing([](const Module& module, Body& body, PassReport&) {
    if (body.block_count() == 1) return false;
    const BlockId gone[] = {BlockId(1)};
    Editor editor(module, body);
    editor.EraseBlocks(gone);
    editor.Finish();
    return true;
  });
  for (const int release : {13, 15}) {
    const std::string text = Checked(BitcodeOf(kText, {.dialect = Llvm(release)}), pipeline).text;
    EXPECT_THAT(text, HasSubstr("[i8* inttoptr (i32 1 to i8*), i8* blockaddress(@h, %kept)]"));
    EXPECT_THAT(text, HasSubstr("store i8* inttoptr (i32 1 to i8*), i8** %p"));
    EXPECT_THAT(text, HasSubstr("store i8* blockaddress(@f, %kept), i8** %p"));
    EXPECT_THAT(text, HasSubstr("%sum = add i32 %n, 7\n  ret i32 %sum"));
  }
}

TEST(JobTest, MetadataThatAPassRemovesIsNotInTheOutput) {
  const Input input = BitcodeOf(R"(
    define void @f() { ret void, !note !0 }
    define void @g() { ret void, !note !0, !other !2 }
    !0 = !{!1, i32 5}
    !1 = !{!"confidential", !"shared"}
    !2 = !{!"shared"})");
  ASSERT_THAT(input.bytes(), HasSubstr("confidential"));
  const Outcome outcome = Checked(input, Editing([](const Module& module, Body& body, PassReport&) {
                                    body.SetAttachment(body.terminator(kEntryBlock),
                                                       module.FindAttachmentKind("note"), {});
                                    return true;
                                  }));
  EXPECT_THAT(outcome.bytes, Not(HasSubstr("confidential")));
  EXPECT_THAT(outcome.text, HasSubstr("!{!\"shared\"}"));
}

TEST(JobTest, NorAreTheAttributesOfRemovedCalls) {
  const Input input = BitcodeOf(R"(
    define void @f() {
      ret void
    dead:
      call void @f() "confidential" cold
      ret void
    }
    define void @g() { call void @f() "shared"  ret void })");
  ASSERT_EQ(LoadModule(input).value().attributes().set_count(), 2);
  const Outcome outcome = Checked(input, Pipeline::Parse("simplifycfg").value());
  const Module output = LoadModule(Input::Borrow(outcome.bytes)).value();
  EXPECT_EQ(output.attributes().set_count(), 1);
  EXPECT_THAT(outcome.text, HasSubstr("\"shared\""));
}

TEST(JobTest, ACallThatAPassMakesDirectIsAsConvergentAsItsCallee) {
  for (const char* callee_body : {"call void @llvm.amdgcn.s.barrier()", ""}) {
    const Input input = BitcodeOf(absl::StrCat(R"(
      define void @f(ptr %p) { call void %p()  ret void }
      declare void @llvm.amdgcn.s.barrier()
      define void @leaf() { )",
                                               callee_body, " ret void }"));
    const Outcome outcome =
        Checked(input, Editing([](const Module& module, Body& body, PassReport& report) {
                  if (body.function() != module.FindGlobal("f")) return false;
                  Builder builder(module, body);
                  builder.SetOperand(body.insts(kEntryBlock)[0], 0, module.FindGlobal("leaf"));
                  if (HasConvergentCall(builder.ir(), kEntryBlock)) report.Count("convergent");
                  return true;
                }));
    EXPECT_EQ(outcome.said.find("convergent") != std::string::npos, *callee_body != '\0');
  }
}

TEST(JobTest, AGpuFunctionKnowsOfLaterCallersAndCalleesOnAnyThreads) {
  const Input input = BitcodeOf(R"(
    target triple = "amdgcn-amd-amdhsa"
    define void @calls_waiter(i32 %n) { call void @waiter(i32 %n)  ret void }
    define void @calls_plain(i32 %n) { call void @plain(i32 %n)  ret void }
    define spir_kernel void @launched(i32 %n) { ret void }
    define void @called(i32 %n) "amdgpu-flat-work-group-size"="1,1" { ret void }
    define void @waiter(i32 %n) { call void @llvm.amdgcn.s.barrier()  ret void }
    define void @plain(i32 %n) { call void @called(i32 %n)  ret void }
    declare void @llvm.amdgcn.s.barrier())");
  const Outcome outcome =
      Checked(input, Editing([](const Module& module, Body& body, PassReport& report) {
                const IrView ir(module, body);
                if (HasConvergentCall(ir, kEntryBlock))
                  report.Count(std::string(ir.function().name) + " waits ");
                if (Uniformity(ir).IsUniform(ValueId::Argument(0))) {
                  report.Count(std::string(ir.function().name) + " is uniform ");
                }
                return false;
              }));
  EXPECT_EQ(outcome.said, "edit\ncalls_waiter waits 1launched is uniform 1waiter waits 1");
  EXPECT_FALSE(outcome.kept_bodies);
}

TEST(JobTest, OneCallReadsAndMeasuresAndMaySkipTheWriting) {
  const Input input = BitcodeOf(testing::RandomModule(4, 8, {}));
  std::string bytes;
  const auto sink = [&](std::string_view piece) {
    bytes += piece;
    return absl::OkStatus();
  };
  const auto never = [](std::span<const PassResult>) { return false; };
  ASSERT_TRUE(RunAndWrite(input, Pipeline(), sink, {.should_write = never}).ok());
  EXPECT_EQ(bytes, "");
  JobCosts costs;
  ASSERT_TRUE(RunAndWrite(input, Pipeline(), sink, {.costs = &costs}).ok());
  const Module whole = LoadModule(input).value();
  EXPECT_EQ(PrintModule(LoadModule(Input::Borrow(bytes)).value()).value(),
            PrintModule(whole).value());
  EXPECT_EQ(costs.heap_bytes, whole.HeapBytes());
  EXPECT_THAT(
      std::string(
          RunAndWrite(Input::Borrow("BC", "short.bc"), Pipeline(), sink).status().message()),
      HasSubstr("short.bc"));
}

}  // namespace
}  // namespace cfgkit
