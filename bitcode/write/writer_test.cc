#include "bitcode/write/writer.h"

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/assembly/printer.h"
#include "bitcode/load/load.h"
#include "bitcode/stream/codes.h"
#include "bitcode/stream/cursor.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/schema/metadata.h"
#include "cfg/ir/verifier.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Operands = std::vector<uint64_t>;

std::string Sample(const std::string& name) {
  return std::string(Input::FromFile("testdata/language/" + name).value().bytes());
}

// A sample is what the printer gives, after an opening comment.
std::string SampleText(const std::string& name) {
  const std::string text = Sample(name + ".ll");
  return text.substr(text.find("\n\n") + 2);
}

Module Parse(std::string_view text, std::optional<LlvmVersion> dialect = std::nullopt) {
  return ParseAssembly(text, {.dialect = dialect}).value();
}

Module Read(std::string bytes, bool lazy = false) {
  return LoadModule(Input::Own(std::move(bytes)), {.read = {.lazy = lazy}}).value();
}

std::string Write(const Module& module, int threads = 1) {
  EXPECT_EQ(Verify(module), absl::OkStatus());
  return WriteModule(module, {.threads = threads}).value();
}

std::string Print(const Module& module) { return PrintModule(module).value(); }

// The records of a stream, by block and code.
class RecordIndex {
 public:
  explicit RecordIndex(std::string_view bytes) {
    Cursor cursor(bytes);
    for (Entry entry = cursor.Next(); entry != Entry::kEnd; entry = cursor.Next()) {
      if (entry != Entry::kRecord) continue;
      const Record& record = cursor.record();
      records_[{cursor.block().id, record.code}].emplace_back(record.operands.begin(),
                                                              record.operands.end());
    }
    EXPECT_EQ(cursor.status(), absl::OkStatus());
  }

  std::vector<Operands> Of(uint32_t block, uint32_t code) { return records_[{block, code}]; }

  // The largest code of each block.
  std::map<uint32_t, uint32_t> LargestCodes() const {
    std::map<uint32_t, uint32_t> largest;
    for (const auto& [key, records] : records_) largest[key.first] = key.second;
    return largest;
  }

 private:
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Operands>> records_;
};

class LanguageTest : public ::testing::TestWithParam<const char*> {
 protected:
  const std::string text_ = SampleText(GetParam());
  const std::string from_llvm_ = Sample(GetParam() + std::string(".bc"));
};

TEST_P(LanguageTest, PrintsWhatWasParsed) { EXPECT_EQ(Print(Parse(text_)), text_); }

TEST_P(LanguageTest, PrintsWhatLlvmWrote) { EXPECT_EQ(Print(Read(from_llvm_)), text_); }

TEST_P(LanguageTest, WritesWhatWasParsed) { EXPECT_EQ(Print(Read(Write(Parse(text_)))), text_); }

TEST_P(LanguageTest, WritesWhatWasReadInItsDialect) {
  const Module original = Read(from_llvm_);
  const std::string written = Write(original);
  const Module copy = Read(written);
  EXPECT_EQ(Print(copy), text_);
  EXPECT_EQ(copy.header().producer, original.header().producer);
  EXPECT_EQ(copy.dialect().features, original.dialect().features);
  EXPECT_LE(written.size(), from_llvm_.size() * 105 / 100);
}

TEST_P(LanguageTest, WritesTheSameBytesOnAnyThreadsLoadedOrNot) {
  const std::string expected = Write(Read(from_llvm_));
  for (const int threads : {1, 2, 7}) {
    const Module lazy = Read(from_llvm_, /*lazy=*/true);
    EXPECT_EQ(WriteModule(lazy, {.threads = threads}).value(), expected);
    for (const GlobalId function : lazy.DefinedFunctions()) EXPECT_EQ(lazy.body(function), nullptr);
  }
}

INSTANTIATE_TEST_SUITE_P(Samples, LanguageTest,
                         ::testing::Values("attributes.22", "debug_info.22", "globals.22",
                                           "instructions.22", "additions.23", "retired.14"));

// No text shows it. LLVM's list goes on past the globals, with a zero for each constant.
TEST(WriterTest, KeepsTheListOfGuids) {
  const auto list_in = [](const std::string& bytes) {
    Operands list = RecordIndex(bytes).Of(block_id::kModule, module_code::kGuidList).at(0);
    while (list.back() == 0) list.pop_back();
    return list;
  };
  const std::string from_llvm = Sample("additions.23.bc");
  const Module module = Read(from_llvm);
  EXPECT_EQ(module.guid(module.FindGlobal("named")), 0xFEDCBA9876543210);
  EXPECT_EQ(list_in(Write(module)), list_in(from_llvm));
}

TEST(WriterTest, WritesEachDialectWithTypedPointers) {
  const std::string text = SampleText("portable");
  std::vector<LlvmVersion> versions = {Llvm(3, 7), Llvm(3, 8), Llvm(3, 9)};
  for (int major = 4; major <= 16; ++major) versions.push_back(Llvm(major));
  for (const LlvmVersion version : versions) {
    const Module copy = Read(Write(Parse(text, version)));
    EXPECT_EQ(copy.dialect().version, version);
    EXPECT_EQ(Print(copy), text) << static_cast<int>(version);
  }
}

TEST(WriterTest, UsesOnlyTheBlocksAndRecordsOfLlvm37ForIt) {
  const std::map<uint32_t, uint32_t> last_codes = {
      {block_id::kBlockInfo, 3},           {block_id::kModule, 12},    {block_id::kAttributes, 2},
      {block_id::kAttributeGroups, 3},     {block_id::kConstants, 23}, {block_id::kFunction, 47},
      {block_id::kValueSymtab, 2},         {block_id::kMetadata, 32},  {block_id::kType, 21},
      {block_id::kMetadataAttachment, 11},
  };
  RecordIndex records(Write(Parse(SampleText("portable"), Llvm(3, 7))));
  for (const auto& [block, code] : records.LargestCodes()) {
    ASSERT_TRUE(last_codes.contains(block)) << BlockName(block);
    EXPECT_LE(code, last_codes.at(block)) << BlockName(block);
  }
  EXPECT_THAT(records.Of(block_id::kModule, module_code::kVersion), ElementsAre(Operands{1}));
  EXPECT_EQ(records.Of(block_id::kModule, module_code::kFunction).at(0).size(), 15);
}

// Today's readers take either encoding, so a round trip cannot tell.
TEST(WriterTest, EncodesFlagsAsEachReleaseDoes) {
  const auto flags_in = [](LlvmVersion version) {
    RecordIndex records(Write(Parse(SampleText("portable"), version)));
    return std::pair(records.Of(block_id::kFunction, function_code::kBinop).at(0).back(),
                     records.Of(block_id::kFunction, function_code::kGep).at(0).front());
  };
  using Flags = std::pair<uint64_t, uint64_t>;
  EXPECT_EQ(flags_in(Llvm(3, 7)), Flags(0x1F, 1));
  EXPECT_EQ(flags_in(Llvm(18)), Flags(0xFE, 1));
  EXPECT_EQ(flags_in(Llvm(19)), Flags(0xFE, 3));
}

TEST(WriterTest, NumbersTypesByUseAndNotByIdOnAnyNumberOfThreads) {
  std::string text;
  for (int n = 2; n < 200; ++n) {
    absl::StrAppend(&text, "define void @f", n, "(ptr %p) {\n  %v = load <", n,
                    " x i9>, ptr %p\n  ret void\n}\n");
  }
  const std::string expected = Write(Parse(text));
  for (const int threads : {2, 3, 16}) {
    const Module module = Parse(text);
    module.types().Integer(77);
    EXPECT_EQ(Write(module, threads), expected);
  }
}

constexpr std::string_view kAddresses = R"(
@address = global ptr blockaddress(@f, %last)
define ptr @user() {
  ret ptr blockaddress(@f, %middle)
}
define void @f() {
entry:
  br label %last
middle:
  br label %last
last:
  ret void
})";

TEST(WriterTest, BlockAddressesFollowTheirBlocks) {
  Module module = Parse(kAddresses);
  const BlockId layout[] = {BlockId(0), BlockId(2), BlockId(1)};
  module.body(module.FindGlobal("f"))->SetLayout(layout);
  const std::string written = Write(module);
  EXPECT_EQ(Print(Read(written)), Print(module));
  EXPECT_THAT(RecordIndex(written).Of(block_id::kFunction, function_code::kBlockAddressUsers),
              ElementsAre(Operands{module.FindGlobal("user").index()}));
}

TEST(WriterTest, TheAddressOfAnErasedBlockIsOne) {
  Module module = Parse(kAddresses);
  Editor editor(module, *module.body(module.FindGlobal("f")));
  const BlockId middle(1);
  editor.EraseBlocks({&middle, 1});
  editor.Finish();
  const std::string text = Print(Read(Write(module)));
  EXPECT_THAT(text, HasSubstr("ret ptr inttoptr (i32 1 to ptr)"));
  EXPECT_THAT(text, HasSubstr("blockaddress(@f, %last)"));
}

TEST(WriterTest, WritesASplatAsOneNumber) {
  const std::string text =
      "@a = global <4 x i32> splat (i32 -7)\n@b = global <2 x half> splat (half 0xH3C00)\n";
  EXPECT_EQ(Print(Read(Write(Parse(text)))), text);
}

TEST(WriterTest, TellsClashingNamesApart) {
  Module module = Parse("define i32 @f(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y\n}");
  module.body(GlobalId(0))->SetName(InstId(0), "x");
  EXPECT_EQ(Read(Write(module)).body(GlobalId(0))->name(InstId(0)), "x.1");
}

TEST(WriterTest, CarriesUnknownAttributesThrough) {
  Module module = Parse("declare void @f()");
  constexpr auto kUnknown = static_cast<AttributeKind>(900);
  const Attribute attribute = {.kind = kUnknown, .form = AttributeForm::kInteger, .integer = 5};
  const SlotAttributes slot = {AttributeSlot::kFunction,
                               module.attributes().AddSet({&attribute, 1})};
  module.global(GlobalId(0)).attributes = module.attributes().AddList({&slot, 1});

  const Module copy = Read(Write(module));
  const Attribute* kept =
      copy.attributes().Find(copy.global(GlobalId(0)).attributes, slot.slot, kUnknown);
  ASSERT_NE(kept, nullptr);
  EXPECT_EQ(kept->integer, 5);
}

TEST(WriterTest, RefusesAnAttributeWithANul) {
  Module module = Parse("declare void @f()");
  const Attribute attribute = {.form = AttributeForm::kString, .key = "k", .value = {"a\0b", 3}};
  const SlotAttributes slot = {AttributeSlot::kFunction,
                               module.attributes().AddSet({&attribute, 1})};
  module.global(GlobalId(0)).attributes = module.attributes().AddList({&slot, 1});
  EXPECT_THAT(WriteModule(module).status().ToString(), HasSubstr(R"(attribute "k" has a NUL)"));
}

TEST(WriterTest, LeavesOutMetadataThatNothingUses) {
  const std::string written = Write(Parse("!a = !{!0}\n!0 = !{!\"kept\"}\n!1 = !{!\"unused\"}"));
  EXPECT_THAT(written, HasSubstr("kept"));
  EXPECT_THAT(written, Not(HasSubstr("unused")));
}

TEST(WriterTest, PutsNullForANodeOfUnknownKindInOtherNodes) {
  Module module = Parse(R"(!a = !{!0, !1}
!0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !2)
!1 = !{!2}
!2 = !DIBasicType(name: "new"))");
  MetadataPool& pool = module.metadata();
  const MetadataId known = pool[module.named_metadata()[0].operands[1].index()].reference(0);
  const uint64_t code = 900;
  const MetadataId unknown = pool.AddNode(MetadataKind::kUnknown, /*distinct=*/false, {&code, 1});
  for (const MetadataId user : module.named_metadata()[0].operands) {
    ForEachReference(pool[user.index()], [&](uint32_t field, MetadataId target) {
      if (target == known) pool.SetReference(user.index(), field, unknown);
    });
  }
  const Module copy = Read(Write(module));
  EXPECT_EQ(Verify(copy), absl::OkStatus());
  for (const std::string& text : {Print(module), Print(copy)}) {
    EXPECT_THAT(text, HasSubstr("baseType: null"));
    EXPECT_THAT(text, HasSubstr("!{null}"));
  }
}

TEST(WriterTest, RefusesAUseOfAnErasedValueBeforeItWritesAnything) {
  Module module = Parse("define i32 @f(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y\n}");
  const InstId ret(1);
  module.body(GlobalId(0))->SetInsts(kEntryBlock, {&ret, 1});
  const absl::Status status = WriteModule(module, [](std::string_view) {
    ADD_FAILURE();
    return absl::OkStatus();
  });
  EXPECT_EQ(status.message(), "@f uses an instruction that is in no block");
}

TEST(WriterTest, ReturnsTheErrorOfItsSink) {
  const absl::Status full = absl::ResourceExhaustedError("full");
  EXPECT_EQ(WriteModule(Parse(""), [&](std::string_view) { return absl::Status(full); }), full);
}

TEST(WriterTest, FollowsLongChainsOfTypesAndMetadataWithoutRecursion) {
  constexpr int kLength = 30000;
  std::string text = "!chain = !{!0}\n";
  for (int n = 0; n < kLength; ++n) {
    absl::StrAppend(&text, "%t", n, " = type { %t", (n + 1) % kLength, "* }\n");
    absl::StrAppend(&text, "!", n, " = !{!", (n + 1) % kLength, "}\n");
  }
  RecordIndex records(Write(Parse(text)));
  EXPECT_EQ(records.Of(block_id::kType, type_code::kStructNamed).size(), kLength);
  EXPECT_EQ(records.Of(block_id::kMetadata, metadata_code::kNode).size(), kLength);
}

}  // namespace
}  // namespace cfgkit
