#include "passes/pipeline.h"

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/assembly/parser.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pair;

using Action = std::function<absl::StatusOr<bool>(const Module&, Body&, PassReport&)>;

class ActionPass : public FunctionPass {
 public:
  explicit ActionPass(Action action) : action_(std::move(action)) {}
  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    return action_(module, body, report);
  }

 private:
  Action action_;
};

Pipeline PipelineOf(const Action& action) {
  Pipeline pipeline;
  pipeline.Add("mine", [action] { return std::make_unique<ActionPass>(action); });
  return pipeline;
}

// Remarks on each function's name, and counts `weight` for it.
absl::StatusOr<std::unique_ptr<FunctionPass>> MakeVisitor(const PassOptions& options) {
  if (options.Has("refuse")) return absl::InvalidArgumentError("refused");
  return std::unique_ptr<FunctionPass>(std::make_unique<ActionPass>(
      [weight = options.Number("weight", 1)](const Module& module, Body& body, PassReport& report) {
        report.Add(Remark::Kind::kApplied, body.function(),
                   std::string(module.global(body.function()).name));
        report.Count("visits", weight);
        return false;
      }));
}

constexpr PassOptionInfo kVisitorOptions[] = {{"weight", PassOptionInfo::Kind::kNumber, ""},
                                              {"refuse", PassOptionInfo::Kind::kFlag, ""}};
constexpr PassInfo kOwnPasses[] = {
    {.name = "visit", .summary = "", .options = kVisitorOptions, .make_function_pass = MakeVisitor},
    {.name = "improve", .summary = "", .optimizes = true, .make_function_pass = MakeVisitor},
};

Module TwoFunctions() {
  return ParseAssembly(R"(
    define void @f() { ret void }
    declare void @elsewhere()
    define void @g() noinline optnone { ret void })")
      .value();
}

Module ManyFunctions() {
  std::string text;
  for (int i = 0; i < 2000; ++i) text += "define void @f" + std::to_string(i) + "() { ret void }\n";
  return ParseAssembly(text).value();
}

std::vector<PassResult> Results(std::string_view pipeline, Module module,
                                const PipelineOptions& options = {}) {
  return Pipeline::Parse(pipeline, kOwnPasses).value().Run(module, options).value();
}

std::vector<std::string> Messages(const std::vector<PassResult>& results) {
  std::vector<std::string> messages;
  for (const Remark& remark : results.at(0).remarks) messages.push_back(remark.message);
  return messages;
}

std::string ParseError(std::string_view pipeline) {
  return std::string(Pipeline::Parse(pipeline, kOwnPasses).status().message());
}

TEST(PipelineTest, RunsOwnPassesBesideBuiltInOnes) {
  const std::vector<PassResult> results =
      Results(" function( visit<weight=10> , mem2reg ), visit<> ", TwoFunctions());
  ASSERT_EQ(results.size(), 3);
  EXPECT_THAT(results[0].counters, ElementsAre(Pair("visits", 20)));
  EXPECT_EQ(results[1].name, "mem2reg");
  EXPECT_THAT(results[2].counters, ElementsAre(Pair("visits", 2)));
  EXPECT_THAT(Results("", TwoFunctions()), IsEmpty());
}

TEST(PipelineTest, ExplainsBadSyntax) {
  EXPECT_EQ(ParseError("vist"), "unknown pass 'vist'; did you mean 'visit'?");
  EXPECT_EQ(ParseError("visit<wieght=1>"),
            "visit: unknown option 'wieght'; did you mean 'weight'?");
  EXPECT_EQ(ParseError("visit<refuse>"), "visit: refused");
  EXPECT_THAT(ParseError("visit<weight=-1>"), HasSubstr("needs a number"));
  EXPECT_THAT(ParseError("visit<refuse=1>"), HasSubstr("takes no value"));
  EXPECT_THAT(ParseError("improve<x>"), HasSubstr("takes no options"));
  EXPECT_THAT(ParseError("visit<weight=1"), HasSubstr("expected '>'"));
  EXPECT_THAT(ParseError("visit,"), HasSubstr("expected the name of a pass"));
  EXPECT_THAT(ParseError("visit visit"), HasSubstr("expected ','"));
  EXPECT_THAT(ParseError("function(visit"), HasSubstr("expected ')'"));
}

TEST(PipelineTest, KeepsOptnoneFunctionsFromPassesThatOptimise) {
  EXPECT_THAT(Messages(Results("visit", TwoFunctions(), {.remarks = true})), ElementsAre("f", "g"));
  EXPECT_THAT(Messages(Results("improve", TwoFunctions(), {.remarks = true})),
              ElementsAre("f", HasSubstr("optnone")));
  EXPECT_THAT(
      Messages(Results("improve", TwoFunctions(), {.remarks = true, .ignore_optnone = true})),
      ElementsAre("f", "g"));
}

TEST(PipelineTest, RunsOnOneFunction) {
  const GlobalId g = TwoFunctions().FindGlobal("g");
  EXPECT_THAT(Messages(Results("visit", TwoFunctions(), {.remarks = true, .only_function = g})),
              ElementsAre("g"));
}

TEST(PipelineTest, ReportsTheSameOnAnyNumberOfThreads) {
  const std::vector<PassResult> one = Results("visit", ManyFunctions(), {.remarks = true});
  const std::vector<PassResult> many =
      Results("visit", ManyFunctions(), {.threads = 8, .remarks = true});
  EXPECT_EQ(Messages(many), Messages(one));
  EXPECT_EQ(many[0].counters, one[0].counters);
}

TEST(PipelineTest, NamesThePassAndTheFirstFunctionThatFailsAmongThreads) {
  Module module = ManyFunctions();
  const Pipeline pipeline =
      PipelineOf([](const Module&, Body& body, PassReport&) -> absl::StatusOr<bool> {
        if (body.function().index() < 700) return false;
        return absl::InternalError("stuck");
      });
  EXPECT_EQ(pipeline.Run(module, {.threads = 4}).status().message(), "mine: in @f700: stuck");
}

TEST(PipelineTest, AFunctionLeftUnfinishedIsAnErrorUnlessAllowed) {
  Module module = ManyFunctions();
  const Pipeline pipeline = PipelineOf([](const Module&, Body& body, PassReport& report) {
    if (body.function().index() >= 700) report.LeftUnfinished(body.function(), "stuck");
    return false;
  });
  const absl::Status status = pipeline.Run(module, {.threads = 4}).status();
  EXPECT_TRUE(IsUnstructuredError(status));
  EXPECT_THAT(status.ToString(), HasSubstr("mine: @f700: stuck\n  @f701: stuck"));
  EXPECT_THAT(status.ToString(), HasSubstr("@f709: stuck\n  and 1290 more"));
  EXPECT_EQ(pipeline.Run(module, {.allow_unstructured = true}).value()[0].remarks.size(), 1300U);
}

TEST(PipelineTest, VerifiesBeforeAndOnRequestAfter) {
  Module module = TwoFunctions();
  const Pipeline pipeline = PipelineOf([](const Module&, Body& body, PassReport&) {
    body.AddBlock();
    return true;
  });
  EXPECT_THAT(pipeline.Run(module, {.verify_each = true}).status().ToString(),
              HasSubstr("mine left the module unsound"));
  EXPECT_FALSE(Pipeline().Run(module).ok());
}

}  // namespace
}  // namespace cfgkit
