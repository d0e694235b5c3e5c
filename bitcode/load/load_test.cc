#include "bitcode/load/load.h"

#include <sys/stat.h>

#include <cstdint>
#include <fstream>
#include <string>

#include "absl/status/status.h"
#include "bitcode/compression/compression.h"
#include "bitcode/load/input.h"
#include "cfg/ir/body_loader.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string Fixture(const std::string& name) { return "testdata/containers/" + name; }

std::string ErrorOf(const absl::StatusOr<Module>& module) {
  return std::string(module.status().message());
}

TEST(LoadTest, TellsAssemblyFromBitcodeByContent) {
  EXPECT_TRUE(LoadModule(Input::Borrow("declare void @f()", "f.bc")).value().FindGlobal("f"));
  const std::string bitcode(Input::FromFile(Fixture("elf64.o")).value().bytes());
  EXPECT_TRUE(LoadModule(Input::Borrow(bitcode, "first.ll")).value().FindGlobal("first"));
}

TEST(LoadTest, AModuleKeepsItsInputAlive) {
  for (const Input::Access access : {Input::Access::kRead, Input::Access::kMap}) {
    Module module =
        LoadModule(Input::FromFile(Fixture("bare.bc"), access).value(), {.read = {.lazy = true}})
            .value();
    const GlobalId first = module.FindGlobal("first");
    EXPECT_EQ(module.body(first), nullptr);
    EXPECT_EQ(LoadAllBodies(module), absl::OkStatus());
    EXPECT_NE(module.body(first), nullptr);
  }
}

TEST(LoadTest, ReleasedBytesReadAsBefore) {
  for (const Input::Access access : {Input::Access::kRead, Input::Access::kMap}) {
    const Input input = Input::FromFile(Fixture("linked.elf"), access).value();
    const std::string copy(input.bytes());
    input.Release(input.bytes().substr(5));
    input.Release(copy);
    EXPECT_EQ(input.is_mapped(), access == Input::Access::kMap);
    EXPECT_TRUE(copy.starts_with("\x7F"
                                 "ELF") &&
                input.bytes() == copy);
  }
}

TEST(LoadTest, PicksOneOfSeveralModules) {
  for (const char* name : {"two_modules.bc", "linked.elf", "linked.exe", "gnu.a", "bsd.a"}) {
    EXPECT_TRUE(LoadModuleFile(Fixture(name), {.module = 0}).value().FindGlobal("first")) << name;
    EXPECT_TRUE(LoadModuleFile(Fixture(name), {.module = 1}).value().FindGlobal("second")) << name;
  }
}

TEST(LoadTest, AModuleOutlivesTheBundleOrThinArchiveThatItCameFrom) {
  for (const char* name : {"compressed_bundle.bc", "bundle.ll", "thin_nested.a"}) {
    const LoadOptions options = {.module = 1, .read = {.lazy = true}, .find = {Decompress}};
    Module module = LoadModuleFile(Fixture(name), options).value();
    EXPECT_EQ(LoadAllBodies(module), absl::OkStatus());
    EXPECT_NE(module.body(module.FindGlobal("second")), nullptr) << name;
  }
}

TEST(LoadTest, AThinArchivesMembersLieBesideIt) {
  const Input archive = Input::FromFile(Fixture("thin.a")).value();
  const ModuleFile file(archive);
  ASSERT_EQ(file.modules().size(), 2);
  EXPECT_EQ(file.modules()[1].container, "thin archive(wrapped.bc) > wrapper");
  EXPECT_THAT(ErrorOf(LoadModule(Input::Borrow(archive.bytes(), Fixture("thin.a")))),
              HasSubstr("only by its own path"));

  const std::string copy = testing::TempDir() + "/thin.a";
  std::ofstream(copy) << archive.bytes();
  EXPECT_THAT(ErrorOf(LoadModuleFile(copy)), HasSubstr("/bare.bc: No such file"));
  ASSERT_EQ(mkfifo((testing::TempDir() + "/bare.bc").c_str(), S_IRWXU), 0);
  EXPECT_THAT(ErrorOf(LoadModuleFile(copy)), HasSubstr("/bare.bc is not a regular file"));
}

TEST(LoadTest, AModuleBeforeTheDamageLoadsByNumber) {
  const std::string whole(Input::FromFile(Fixture("bare.bc")).value().bytes());
  const Input input = Input::Own(whole + whole.substr(0, whole.size() / 2), "joined.bc");
  EXPECT_TRUE(LoadModule(input, {.module = 0}).value().FindGlobal("first"));
  EXPECT_THAT(ErrorOf(LoadModule(input, {.module = 1})), HasSubstr("truncated"));
  EXPECT_THAT(ErrorOf(LoadModule(input)), HasSubstr("truncated"));

  const Input followed = Input::Own(whole + "this is neither bitcode nor padding", "junk.bc");
  EXPECT_TRUE(LoadModule(followed, {.module = 0}).value().FindGlobal("first"));
  EXPECT_FALSE(LoadModule(followed).ok());
}

TEST(LoadTest, AnUnknownBlockConcernsOnlyTheModulesOfItsStream) {
  const std::string bare(Input::FromFile(Fixture("bare.bc")).value().bytes());
  const std::string empty_block_99("\x8D\x09\0\0\1\0\0\0\0\0\0\0", 12);
  const Input input = Input::Own(bare + empty_block_99 + bare);
  EXPECT_EQ(LoadModule(input, {.module = 0}).value().omissions().size(), 1);
  EXPECT_EQ(LoadModule(input, {.module = 1}).value().omissions().size(), 0);
}

TEST(LoadTest, ADroppedBodyLoadsAgain) {
  Module module = LoadModuleFile(Fixture("bare.bc")).value();
  const GlobalId function = module.FindGlobal("first");
  const uint32_t size = module.body(function)->inst_count();
  module.DropBody(function);
  EXPECT_EQ(module.body(function), nullptr);
  EXPECT_EQ(BodyLoader(module).Load(module, function).value()->inst_count(), size);
}

TEST(LoadTest, ListsTheChoices) {
  EXPECT_THAT(ErrorOf(LoadModuleFile(Fixture("two_modules.bc"))),
              AllOf(HasSubstr("has 2 modules"), HasSubstr("1  bitcode  second.c")));
  EXPECT_THAT(ErrorOf(LoadModuleFile(Fixture("bare.bc"), {.module = 1})),
              HasSubstr("has no module 1"));
}

TEST(LoadTest, SaysWhatIsWrongWithAPath) {
  EXPECT_THAT(ErrorOf(LoadModuleFile("missing.bc")), StartsWith("missing.bc: No such file"));
  EXPECT_THAT(ErrorOf(LoadModuleFile("testdata")), StartsWith("testdata: this is a folder"));
  EXPECT_EQ(ErrorOf(LoadModuleFile("/dev/null")), "/dev/null: the file is empty");
}

}  // namespace
}  // namespace cfgkit
