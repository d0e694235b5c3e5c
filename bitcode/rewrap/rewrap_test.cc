#include "bitcode/rewrap/rewrap.h"

#include <sha2.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/escaping.h"
#include "bitcode/compression/compression.h"
#include "bitcode/container/archive.h"
#include "bitcode/container/fields.h"
#include "bitcode/load/load.h"
#include "bitcode/rewrap/layers/archive_index.h"
#include "bitcode/rewrap/layers/hashes.h"
#include "bitcode/write/writer.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::UnorderedElementsAreArray;
using Family = rewrap::IndexForm::Family;

ModuleFile Open(const std::string& name) {
  return ModuleFile(Input::FromFile("testdata/containers/" + name).value(), {Decompress});
}

ModuleFile Reopen(const std::string& bytes) { return ModuleFile(Input::Own(bytes), {Decompress}); }

std::string_view BlocksOf(const FoundModule& module) {
  return module.stream.substr(module.offset, module.size);
}

uint64_t Number(std::string_view bytes, uint64_t position, uint8_t width) {
  return container::Fields(bytes)[container::Slot{position, width}];
}

std::string Edited(const ModuleFile& file, size_t index, const std::function<void(Module&)>& edit) {
  Module module = file.Load({.module = index}).value();
  edit(module);
  return WriteModule(module).value();
}

// The module, with its first function renamed.
std::string Renamed(const ModuleFile& file, size_t index, const std::string& name) {
  if (file.modules()[index].assembly) return "define void @" + name + "() { ret void }\n";
  return Edited(file, index,
                [&](Module& module) { module.global(module.DefinedFunctions()[0]).name = name; });
}

std::string WithRenamed(const ModuleFile& file, size_t index, const std::string& name,
                        const RewrapOptions& options = {}) {
  return Rewrap(file, {{index, Renamed(file, index, name)}}, options).value();
}

constexpr const char* kRewritable[] = {"bare.bc",         "wrapped.bc",     "universal.bc",
                                       "gnu64.a",         "coff.a",         "bundle.bc",
                                       "bundle.ll",       "zlib_bundle.bc", "compressed_bundle.bc",
                                       "hip.o",           "openmp.o",       "offload.bin",
                                       "offload_2.bin",   "shader.dxbc",    "debug_shader.dxbc",
                                       "library.metallib"};

TEST(RewrapTest, TheOldModulesGiveTheOldFile) {
  for (const char* name : kRewritable) {
    const ModuleFile file = Open(name);
    std::vector<NewModule> modules;
    for (const FoundModule& module : file.modules())
      modules.push_back({modules.size(), module.stream});
    EXPECT_TRUE(Rewrap(file, modules).value() == file.input().bytes()) << name;
  }
  for (const char* name : {"gnu.a", "bsd.a", "darwin.a"}) {
    const ModuleFile file = Open(name);
    EXPECT_TRUE(Rewrap(file, {{0, file.modules()[0].stream}}).value() == file.input().bytes())
        << name;
  }
}

void ExpectOneModuleChanges(const ModuleFile& file, size_t changed, const std::string& name) {
  const ModuleFile result = Reopen(WithRenamed(file, changed, name));
  EXPECT_TRUE(result.Load({.module = changed}).value().FindGlobal(name));
  for (size_t index = 0; index < file.modules().size(); ++index) {
    if (index == changed || file.modules()[index].auxiliary) continue;
    EXPECT_TRUE(BlocksOf(result.modules()[index]) == BlocksOf(file.modules()[index]));
    EXPECT_EQ(result.modules()[index].string_table, file.modules()[index].string_table);
  }
}

TEST(RewrapTest, AModuleMayGrowOrShrinkAndTheOthersStay) {
  std::vector<std::string> names(std::begin(kRewritable), std::end(kRewritable));
  names.emplace_back("two_modules.bc");
  for (const std::string& name : names) {
    const ModuleFile file = Open(name);
    for (size_t index = 0; index < file.modules().size(); ++index) {
      for (const size_t length : {1, 5, 3001}) {
        SCOPED_TRACE(name + " " + std::to_string(index) + " " + std::to_string(length));
        ExpectOneModuleChanges(file, index, std::string(length, 'n'));
      }
    }
  }
}

TEST(RewrapTest, TheManualsExample) {
  const std::string path = "testdata/containers/zlib_bundle.bc";
  const ModuleFile file(Input::FromFile(path).value(), {.decompress = Decompress});
  Module module = file.Load({.module = 1}).value();
  module.global(module.FindGlobal("second")).visibility = Visibility::kHidden;
  const std::string bitcode = WriteModule(module).value();
  const absl::StatusOr<std::string> whole_file = Rewrap(file, {{1, bitcode}});

  EXPECT_TRUE(Reopen(whole_file.value()).modules()[1].stream == bitcode);
  const std::string bundle = Rewrap(Open("bundle.bc"), {{1, bitcode}}).value();
  EXPECT_EQ(whole_file->substr(16, 8), rewrap::Md5(bundle).substr(0, 8));
}

TEST(RewrapTest, LaterPartsKeepTheirAlignment) {
  const auto offset_of = [](const ModuleFile& file, size_t index) {
    return file.modules()[index].stream.data() - file.input().bytes().data();
  };
  for (const auto& [name, alignment] : {std::pair{"bundle.bc", 64},
                                        {"universal.bc", 64},
                                        {"darwin.a", 8},
                                        {"bsd.a", 8},
                                        {"openmp.o", 8},
                                        {"library.metallib", 16}}) {
    const ModuleFile original = Open(name);
    ModuleFile file = original;
    for (size_t length = 1; length < 30; length += 4) {
      file = Reopen(WithRenamed(file, 0, std::string(length, 'n')));
      EXPECT_EQ((offset_of(file, 1) - offset_of(original, 1)) % alignment, 0) << name;
    }
  }
}

// "SYMBOL in MEMBER", from the index that is the archive's member `position`.
std::vector<std::string> IndexOf(std::string_view archive, size_t position,
                                 rewrap::IndexForm form) {
  const std::vector<container::Member> members = container::ArchiveMembers(archive).value();
  std::vector<rewrap::IndexEntry> entries;
  const std::string_view data = archive.substr(members[position].offset, members[position].size);
  EXPECT_EQ(rewrap::ReadIndex(form, data, members, entries), absl::OkStatus());
  std::vector<std::string> lines;
  lines.reserve(entries.size());
  for (const rewrap::IndexEntry& entry : entries) {
    lines.push_back(std::string(entry.symbol) + " in " + std::string(members[entry.member].name));
  }
  return lines;
}

TEST(RewrapTest, EachFormOfIndexFollowsARenamedSymbol) {
  const auto index = [](const char* name, rewrap::IndexForm form) {
    return IndexOf(WithRenamed(Open(name), 0, "a_longer_name"), 0, form);
  };
  const std::string renamed = "a_longer_name in first.bc";
  const std::string object = "second in a_member_with_a_long_name.o";
  EXPECT_THAT(index("gnu.a", {Family::kGnu, 4, false}), ElementsAre(renamed, object));
  EXPECT_THAT(index("bsd.a", {Family::kBsd, 4, false}), ElementsAre(renamed, object));
  EXPECT_THAT(index("gnu64.a", {Family::kGnu, 8, false}),
              ElementsAre(renamed, "second in second.bc"));
  const std::vector<std::string> sorted =
      IndexOf(WithRenamed(Open("coff.a"), 0, "zz"), 1, {Family::kMicrosoft, 4, true});
  EXPECT_EQ(sorted.back(), "zz in first.bc");
  EXPECT_THAT(sorted, Not(Contains("first in first.bc")));
}

// The fixture's index is LLVM's, so one that is emptied and filled again shows our spelling.
TEST(RewrapTest, SymbolsAreSpeltAsLlvmSpellsThem) {
  const rewrap::IndexForm form = {Family::kGnu, 4, false};
  const ModuleFile file = Open("coff.a");
  const std::string hidden = Edited(file, 2, [](Module& module) {
    for (const GlobalId id : module.globals()) {
      if (!module.global(id).is_declaration()) module.global(id).linkage = Linkage::kInternal;
    }
  });
  const std::string emptied = Rewrap(file, {{2, hidden}}).value();
  EXPECT_THAT(IndexOf(emptied, 0, form),
              ElementsAre("first in first.bc", "second in second.bc", "_in_asm in symbols.bc"));
  EXPECT_THAT(IndexOf(Rewrap(Reopen(emptied), {{2, file.modules()[2].stream}}).value(), 0, form),
              UnorderedElementsAreArray(IndexOf(file.input().bytes(), 0, form)));
}

TEST(RewrapTest, ASortedIndexTurnsToTheNextDefinition) {
  const rewrap::IndexForm form = {Family::kMicrosoft, 4, true};
  const std::string twice = WithRenamed(Open("coff.a"), 0, "second");
  EXPECT_THAT(IndexOf(twice, 1, form), Not(Contains("second in second.bc")));
  EXPECT_THAT(IndexOf(WithRenamed(Reopen(twice), 0, "first"), 1, form),
              Contains("second in second.bc"));
}

TEST(RewrapTest, RefusesAnIndexThatOnlyAnAssemblerCouldMake) {
  const ModuleFile file = Open("gnu.a");
  const std::string bitcode =
      Edited(file, 0, [](Module& module) { module.header().inline_asm = ".globl x\nx:\n"; });
  EXPECT_THAT(std::string(Rewrap(file, {{0, bitcode}}).status().message()),
              HasSubstr("module-level assembly has changed"));
}

TEST(RewrapTest, AChangedShaderIsMarkedAndLosesItsDebugParts) {
  std::vector<std::string> warnings;
  const std::string shader =
      WithRenamed(Open("debug_shader.dxbc"), 0, "new",
                  {.warn = [&](std::string_view warning) { warnings.emplace_back(warning); }});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("ILDB"), HasSubstr("ILDN")));
  EXPECT_EQ(shader.substr(4, 16), std::string(16, '\1'));
  EXPECT_EQ(Number(shader, 24, 4), shader.size());
  std::string names;
  for (uint64_t part = 0; part < Number(shader, 28, 4); ++part) {
    names += shader.substr(Number(shader, 32 + 4 * part, 4), 4);
  }
  EXPECT_EQ(names, "SFI0HASHDXILPRIV");
  const ModuleFile result = Reopen(shader);
  const std::string_view bitcode = result.modules()[0].stream;
  EXPECT_EQ(shader.substr(shader.find("HASH") + 12, 16), rewrap::Md5(bitcode));
  EXPECT_EQ(Number(shader, shader.find("DXIL") + 4, 4), 24 + bitcode.size());
  EXPECT_EQ(Number(shader, shader.find("DXIL") + 12, 4), 6 + bitcode.size() / 4);
}

TEST(RewrapTest, TheRealDigestIsGivenOnRequest) {
  const std::string shader = Rewrap(Open("shader.dxbc"), {}, {.real_dxbc_digest = true}).value();
  EXPECT_EQ(shader.substr(4, 16), rewrap::DxbcDigest(shader.substr(20)));
  // One for each ending, at the length where they meet.
  EXPECT_EQ(absl::BytesToHexString(rewrap::DxbcDigest(std::string(119, 'x'))),
            "0754a51b5e2499c24beae630b385451b");
  EXPECT_EQ(absl::BytesToHexString(rewrap::DxbcDigest(std::string(120, 'x'))),
            "f650035f03e04616787c0db659a10e84");
}

TEST(RewrapTest, AMetalLibrarysTagsDescribeTheNewModules) {
  const std::string library = WithRenamed(Open("library.metallib"), 0, std::string(999, 'n'));
  const std::string modules = library.substr(Number(library, 72, 8), Number(library, 80, 8));
  size_t end = 0;
  for (const char* name : {"one", "two"}) {
    const auto data = [&](const char* tag) { return library.find(tag, library.find(name)) + 6; };
    EXPECT_EQ(Number(library, data("OFFT") + 16, 8), end);
    const std::string module = modules.substr(end, Number(library, data("MDSZ"), 8));
    char hash[SHA256_DIGEST_STRING_LENGTH];
    SHA256Data(reinterpret_cast<const uint8_t*>(module.data()), module.size(), hash);
    EXPECT_EQ(absl::BytesToHexString(library.substr(data("HASH"), 32)), hash);
    end += module.size();
  }
  EXPECT_EQ(end, modules.size());
  EXPECT_EQ(Number(library, 16, 8), library.size());
  EXPECT_EQ(library.substr(Number(library, library.find("RLST") + 6, 8)), "reflection");
}

TEST(RewrapTest, RefusesWhatItCannotKeepTrue) {
  for (const char* name :
       {"elf64.o", "fat_lto.o", "mach_o64.o", "coff.obj", "rust.rlib", "thin.a"}) {
    const ModuleFile file = Open(name);
    EXPECT_TRUE(absl::IsFailedPrecondition(Rewrap(file, {{0, Renamed(file, 0, "n")}}).status()))
        << name;
  }
}

TEST(RewrapTest, RefusesAWrongReplacement) {
  const ModuleFile file = Open("bundle.bc");
  const std::string_view bitcode = file.modules()[0].stream;
  const auto error = [](const ModuleFile& file, const std::vector<NewModule>& modules) {
    return std::string(Rewrap(file, modules).status().message());
  };
  EXPECT_THAT(error(file, {{2, bitcode}}), HasSubstr("there is no module 2"));
  EXPECT_THAT(error(file, {{0, bitcode}, {0, bitcode}}), HasSubstr("given twice"));
  EXPECT_THAT(error(file, {{0, "; text"}}), HasSubstr("not bitcode"));
  EXPECT_THAT(error(file, {{0, file.input().bytes()}}), HasSubstr("of one module"));
  EXPECT_THAT(error(Open("bundle.ll"), {{0, bitcode}}), HasSubstr("must be assembly"));
}

}  // namespace
}  // namespace cfgkit
