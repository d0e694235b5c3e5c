#include "cfg/ir/builder.h"

#include <array>
#include <string>

#include "bitcode/assembly/printer.h"
#include "bitcode/load/load.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/verifier.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::HasSubstr;

// Builds a module from nothing, writes it, and prints what is read back.
std::string BuildFor(LlvmVersion version) {
  Module module(Dialect::Of(version));
  const TypeId pair = module.types().Struct(std::array{kInt8Type, kInt32Type});
  ModuleBuilder globals(module);
  const GlobalId variable = globals.AddVariable("pair", pair, globals.Null(pair));
  Builder builder(module, globals.DefineFunction("f", module.types().Function(kInt32Type, {})));

  const InstId field =
      builder.GetElementPtr(pair, variable, std::array{builder.Int32(0), builder.Int32(1)});
  const InstId old = builder.Load(kInt32Type, field, Alignment::kUnspecified);
  const InstId whole = builder.InsertValue(builder.Undef(pair), old, 1);
  const InstId part = builder.ExtractValue(whole, 1);
  const BlockId seven = builder.AddBlock("seven");
  const BlockId other = builder.AddBlock("other");
  builder.Switch(part, other, std::array{SwitchCase{builder.Int32(7), seven}});
  builder.InsertAtEnd(seven);
  builder.Unreachable();
  builder.InsertAtEnd(other);
  builder.Return(part);

  EXPECT_EQ(Verify(module), absl::OkStatus());
  const Module copy = LoadModule(Input::Own(WriteModule(module).value(), "built.bc")).value();
  EXPECT_EQ(copy.dialect().version, version);
  return PrintModule(copy).value();
}

TEST(BuilderTest, MakesAModuleFromNothing) {
  EXPECT_THAT(BuildFor(Llvm(22)), HasSubstr(R"(
  %1 = getelementptr { i8, i32 }, ptr @pair, i32 0, i32 1
  %2 = load i32, ptr %1
  %3 = insertvalue { i8, i32 } undef, i32 %2, 1
  %4 = extractvalue { i8, i32 } %3, 1
  switch i32 %4, label %other [
    i32 7, label %seven
  ]
)"));
}

TEST(BuilderTest, GivesPointersTheTypesOfTheDialect) {
  EXPECT_THAT(BuildFor(Llvm(14)), HasSubstr(R"(
  %1 = getelementptr { i8, i32 }, { i8, i32 }* @pair, i32 0, i32 1
  %2 = load i32, i32* %1
)"));
}

}  // namespace
}  // namespace cfgkit
