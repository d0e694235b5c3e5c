#include "bitcode/container/container.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bitcode/compression/compression.h"
#include "bitcode/load/input.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::SizeIs;

std::string Fixture(const std::string& name) {
  return std::string(Input::FromFile("testdata/containers/" + name).value().bytes());
}

// For each module, the function that it defines and its container.
std::vector<std::string> Summary(std::string_view file) {
  const FileContents contents = FindModules(file, {.decompress = Decompress});
  EXPECT_EQ(contents.status, absl::OkStatus());
  std::vector<std::string> lines;
  for (const FoundModule& module : contents.modules) {
    EXPECT_TRUE(module.stream.starts_with("BC"));
    const std::string name = module.string_table.starts_with("first")    ? "first"
                             : module.string_table.starts_with("second") ? "second"
                                                                         : "?";
    lines.push_back(name + " in " + module.container + (module.auxiliary ? ", auxiliary" : ""));
  }
  return lines;
}

std::string ErrorOf(std::string_view file) {
  return std::string(FindModules(file, {.decompress = Decompress}).status.message());
}

std::string Word(uint32_t value) {
  std::string bytes;
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  return bytes;
}

std::string Dxbc(const std::vector<std::pair<std::string, std::string>>& parts) {
  std::string table;
  std::string data;
  for (const auto& [name, content] : parts) {
    table += Word(32 + 4 * parts.size() + data.size());
    data.append(name).append(Word(content.size())).append(content);
  }
  return "DXBC" + std::string(16, 'h') + Word(1) + Word(32 + table.size() + data.size()) +
         Word(parts.size()) + table + data;
}

std::string DxilProgram(const std::string& bitcode) {
  return Word(0x60) + Word(6 + bitcode.size() / 4) + "DXIL" + Word(0x100) + Word(16) +
         Word(bitcode.size()) + bitcode;
}

std::string Metallib(const std::string& modules) {
  return "MTLB" + std::string(68, '\0') + Word(91) + Word(0) + Word(modules.size()) + Word(0) +
         "odd" + modules + "reflection";
}

std::string Archive(const std::string& member) {
  std::string header = "m/" + std::string(46, ' ') + std::to_string(member.size());
  header.resize(58, ' ');
  return "!<arch>\n" + header + "`\n" + member;
}

struct Case {
  std::string file;
  std::vector<std::string> modules;
};

std::vector<Case> RealFiles() {
  const std::vector<std::string> members = {
      "first in archive(first.bc)",
      "second in archive(a_member_with_a_long_name.o) > ELF(.llvmbc)"};
  const auto devices = [](const std::string& before, const std::string& features) {
    return std::vector<std::string>{"first in " + before + "gfx90a" + features + ")",
                                    "second in " + before + "gfx10-3-generic)"};
  };
  const std::string entry = "offload bundle(hip-amdgcn-amd-amdhsa--";
  return {
      {"bundle.bc", devices(entry, ":xnack+")},
      {"compressed_bundle.bc", devices("compressed > " + entry, ":xnack+")},
      {"zlib_bundle.bc", devices("compressed > " + entry, ":xnack+")},
      {"hip.o", devices("ELF(__CLANG_OFFLOAD_BUNDLE__hip-amdgcn-amd-amdhsa--", ":xnack+")},
      {"offload.bin", devices("offload binary(", "")},
      {"openmp.o", devices("ELF(.llvm.offloading) > offload binary(", "")},
      {"offload_2.bin", {"first in offload binary(gfx90a)", "first in offload binary(sm_80)"}},
      {"bare.bc", {"first in bitcode"}},
      {"wrapped.bc", {"first in wrapper"}},
      {"elf64.o", {"first in ELF(.llvmbc)"}},
      {"elf32_big_endian.o", {"first in ELF(.llvmbc)"}},
      {"fat_lto.o", {"first in ELF(.llvm.lto)"}},
      {"linked.elf", {"first in ELF(.llvmbc)", "second in ELF(.llvmbc)"}},
      {"mach_o32.o", {"second in Mach-O(__bitcode) > wrapper"}},
      {"mach_o64.o", {"first in Mach-O(__bitcode) > wrapper"}},
      {"universal.o",
       {"second in universal(i386) > wrapper",
        "first in universal(arm64) > archive(mach_o64.o) > Mach-O(__bitcode) > wrapper"}},
      {"coff.obj", {"first in COFF(.llvmbc)"}},
      {"big_object.obj", {"first in COFF(.llvmbc)"}},
      {"linked.exe", {"first in COFF(.llvmbc)", "second in COFF(.llvmbc)"}},
      {"wasm.o", {"first in WebAssembly(.llvmbc)"}},
      {"shader.dxbc", {"first in DXBC(DXIL)"}},
      {"gnu.a", members},
      {"bsd.a", members},
  };
}

TEST(ContainerTest, FindsTheModulesThatRealToolsEmbed) {
  for (const Case& test : RealFiles()) {
    EXPECT_THAT(Summary(Fixture(test.file)), ElementsAreArray(test.modules)) << test.file;
  }
}

TEST(ContainerTest, FindsTheCodeOfARustLibrary) {
  EXPECT_THAT(Summary(Fixture("rust.rlib")),
              ElementsAre(MatchesRegex(R"(first in archive\(.*\.rcgu\.o\) > ELF\(\.llvmbc\))")));
}

TEST(ContainerTest, ModulesOfOneStreamDifferInOffset) {
  const std::string file = Fixture("two_modules.bc");
  const FileContents contents = FindModules(file);
  ASSERT_THAT(contents.modules, SizeIs(2));
  EXPECT_EQ(contents.modules[0].offset, 4);
  EXPECT_GT(contents.modules[1].offset, 1000);
  EXPECT_EQ(contents.modules[0].stream, contents.modules[1].stream);
  EXPECT_THAT(contents.modules[1].string_table, HasSubstr("second"));
}

TEST(ContainerTest, IgnoresPaddingOfAnyLength) {
  for (const char* name : {"bare.bc", "wrapped.bc"}) {
    const std::string file = Fixture(name);
    for (const char filler : {'\0', '\n', '\xCD', '\xFF'}) {
      for (const size_t length : {1, 3, 12, 4097}) {
        EXPECT_EQ(Summary(file + std::string(length, filler)), Summary(file));
      }
    }
  }
}

TEST(ContainerTest, SplitsFilesJoinedEndToEnd) {
  const std::string bare = Fixture("bare.bc");
  EXPECT_THAT(
      Summary(bare + bare + '\0' + Fixture("wrapped.bc") + bare),
      ElementsAre("first in bitcode", "first in bitcode", "first in wrapper", "first in bitcode"));
}

TEST(ContainerTest, RefusesOtherTrailingBytesThatCouldBeABlock) {
  EXPECT_THAT(Summary(Fixture("bare.bc") + "garbage\n"), SizeIs(1));
  EXPECT_THAT(ErrorOf(Fixture("bare.bc") + "bytes that could be anything"),
              HasSubstr("neither bitcode nor padding"));
}

TEST(ContainerTest, IgnoresUpToEightStrayBytes) {
  const std::string file = Fixture("two_modules.bc");
  for (int first = 0; first < 256; ++first) {
    for (size_t length = 1; length <= 8; ++length) {
      const std::string tail = (static_cast<char>(first) + file.substr(5, 7)).substr(0, length);
      EXPECT_THAT(Summary(file + tail), SizeIs(2)) << first << " " << length;
    }
  }
  EXPECT_THAT(Summary(file + file.substr(0, 8)), SizeIs(2));
  EXPECT_THAT(ErrorOf(file + file.substr(4, 9)), HasSubstr("truncated"));
  EXPECT_THAT(ErrorOf(file + file.substr(0, 40)), HasSubstr("truncated"));
}

TEST(ContainerTest, KnowsTheProcessorOfEachDeviceModule) {
  for (const char* name : {"bundle.bc", "bundle.ll", "compressed_bundle.bc", "hip.o", "openmp.o"}) {
    const std::string file = Fixture(name);
    const FileContents contents = FindModules(file, {.decompress = Decompress});
    ASSERT_THAT(contents.modules, SizeIs(2)) << name;
    EXPECT_TRUE(contents.modules[0].processor.starts_with("gfx90a")) << name;
    EXPECT_EQ(contents.modules[1].processor, "gfx10-3-generic") << name;
  }
}

TEST(ContainerTest, SplitsOffloadingContainersThatALinkerJoined) {
  const std::string gap(100, '\0');
  EXPECT_THAT(Summary(Fixture("bundle.bc") + gap + Fixture("compressed_bundle.bc") + gap +
                      Fixture("zlib_bundle.bc")),
              SizeIs(6));
}

TEST(ContainerTest, RefusesEachTruncatedBundle) {
  for (const char* name :
       {"bundle.bc", "compressed_bundle.bc", "zlib_bundle.bc", "offload_2.bin"}) {
    const std::string file = Fixture(name);
    for (size_t size = 0; size < file.size(); size += 7) {
      EXPECT_NE(ErrorOf(file.substr(0, size)), "") << name << " " << size;
    }
  }
  EXPECT_THAT(ErrorOf(Fixture("bundle.ll").substr(0, 3000)), HasSubstr("truncated"));
}

TEST(ContainerTest, LimitsWhatIsDecompressed) {
  std::string file = Fixture("zlib_bundle.bc");
  const size_t size = Fixture("bundle.bc").size();
  const FindOptions just_one = {.decompress = Decompress, .max_decompressed_bytes = size};
  EXPECT_EQ(FindModules(file, just_one).status, absl::OkStatus());
  EXPECT_TRUE(absl::IsResourceExhausted(FindModules(file + file, just_one).status));
  EXPECT_THAT(ErrorOf(file.replace(12, 4, Word(size + 1))), HasSubstr("shorter than its header"));
  EXPECT_THAT(ErrorOf(file.replace(12, 4, Word(1 << 30))), HasSubstr("past its limit"));
}

TEST(ContainerTest, ACompressedBundleNeedsADecompressor) {
  EXPECT_TRUE(absl::IsUnimplemented(FindModules(Archive(Fixture("zlib_bundle.bc"))).status));
}

TEST(ContainerTest, AMemberThatOnlyLooksLikeAnObjectIsPassedOver) {
  const std::string bitcode = Archive(Fixture("bare.bc")).substr(8);
  for (const std::string magic : {"MZ", "\x64\x86", "\177ELF", "DXBC", "MTLB", "CCOB", "!<arch>\n",
                                  "!<thin>\n", "\xCF\xFA\xED\xFE"}) {
    std::string note = magic + " starts this note";
    note.resize(200, '.');
    const std::string file = Archive(note) + bitcode;
    EXPECT_THAT(Summary(file), SizeIs(1)) << magic;
    EXPECT_THAT(FindModules(file).passed_over, SizeIs(0)) << magic;
  }
  const FileContents contents = FindModules(Archive(Fixture("elf64.o").substr(0, 100)) + bitcode);
  EXPECT_EQ(contents.status, absl::OkStatus());
  EXPECT_THAT(contents.passed_over, ElementsAre(HasSubstr("archive(m) > ELF: truncated")));
  EXPECT_THAT(ErrorOf(Archive(Fixture("bare.bc").substr(0, 100)) + bitcode),
              HasSubstr("truncated"));
}

TEST(ContainerTest, NamesWhatItCannotOpen) {
  const auto renamed = [](const char* file, const std::string& section, std::string name) {
    std::string bytes = Fixture(file);
    name.resize(section.size());
    bytes.replace(bytes.find(section), section.size(), name);
    for (size_t at; (at = bytes.find("\xC0\xDE")) != std::string::npos;) bytes[at] = '?';
    for (size_t at; (at = bytes.find("\xDE\xC0")) != std::string::npos;) bytes[at] = '?';
    return bytes;
  };
  EXPECT_THAT(ErrorOf(Word(0xBA55ED50)), HasSubstr("NVIDIA's fatbin"));
  EXPECT_THAT(ErrorOf(Archive(Word(0x7F4E43ED))), HasSubstr("archive(m) is NVIDIA's LTO-IR"));
  EXPECT_THAT(ErrorOf("Microsoft C/C++ MSF 7.00\r\n"), HasSubstr("a PDB"));
  EXPECT_THAT(ErrorOf(renamed("mach_o64.o", "__bitcode", "__bundle")),
              HasSubstr("Apple's __bundle"));
  EXPECT_THAT(ErrorOf(renamed("openmp.o", ".llvm.offloading", "__nv_relfatbin")),
              HasSubstr("ELF(__nv_relfatbin) is NVIDIA's fatbin"));
}

TEST(ContainerTest, WarnsOfAnUnknownTopLevelBlock) {
  const std::string empty_block_99 = Word(1 | 99 << 2 | 2 << 10) + Word(1) + Word(0);
  const FileContents contents = FindModules(Fixture("bare.bc") + empty_block_99);
  EXPECT_EQ(contents.status, absl::OkStatus());
  EXPECT_THAT(contents.warnings, ElementsAre(HasSubstr("block 99")));
}

TEST(ContainerTest, PutsTheShaderBeforeItsReflection) {
  const std::string program = DxilProgram(Fixture("bare.bc"));
  EXPECT_THAT(Summary(Dxbc({{"ISG1", "unaligned"}, {"STAT", program}, {"DXIL", program}})),
              ElementsAre("first in DXBC(DXIL)", "first in DXBC(STAT), auxiliary"));
}

TEST(ContainerTest, FindsEachModuleOfAMetalLibrary) {
  const std::string wrapped = Fixture("wrapped.bc");
  EXPECT_THAT(Summary(Metallib(wrapped + wrapped)),
              ElementsAre("first in metallib > wrapper", "first in metallib > wrapper"));
}

TEST(ContainerTest, SaysWhatAFileWithoutBitcodeIs) {
  EXPECT_THAT(ErrorOf(""), HasSubstr("empty"));
  EXPECT_THAT(ErrorOf(Fixture("no_bitcode.o")), HasSubstr("ELF file of machine code"));
  EXPECT_THAT(ErrorOf(Archive(Fixture("no_bitcode.o"))), HasSubstr("no member holds bitcode"));
  EXPECT_THAT(ErrorOf(Dxbc({{"SHEX", "code"}, {"STAT", std::string(64, '\0')}})),
              HasSubstr("before Shader Model 6"));
  EXPECT_THAT(ErrorOf("!<thin>\n"), HasSubstr("thin archive"));
  EXPECT_THAT(ErrorOf(Fixture("first.c")), HasSubstr("text"));
  EXPECT_THAT(ErrorOf(Word(0x00ABCDEF)), HasSubstr("efcdab00"));
}

TEST(ContainerTest, KeepsTheStreamOfATruncatedModule) {
  for (const char* name : {"bare.bc", "wrapped.bc", "gnu.a"}) {
    const std::string file = Fixture(name).substr(0, 1000);
    const FileContents contents = FindModules(file);
    EXPECT_FALSE(contents.status.ok()) << name;
    ASSERT_THAT(contents.modules, SizeIs(1)) << name;
    EXPECT_EQ(contents.modules[0].stream, file.substr(file.find("BC\xC0\xDE")));
  }
}

TEST(ContainerTest, LimitsNesting) {
  std::string file = Fixture("bare.bc");
  for (int depth = 0; depth < kMaxContainerDepth; ++depth) file = Archive(file);
  EXPECT_THAT(Summary(file), SizeIs(1));
  EXPECT_THAT(ErrorOf(Archive(file)), HasSubstr("nest deeper than the limit"));
}

TEST(ContainerTest, RefusesPartsThatOverlap) {
  std::string file = Dxbc({{"DXIL", DxilProgram(Fixture("bare.bc"))}, {"DXIL", ""}});
  file.replace(36, 4, file.substr(32, 4));
  EXPECT_THAT(ErrorOf(file), HasSubstr("overlaps"));
}

}  // namespace
}  // namespace cfgkit
