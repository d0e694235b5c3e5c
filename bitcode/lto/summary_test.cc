// The summaries in testdata/lto are LLVM's, so they are the right answers for their modules.

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/load/load.h"
#include "bitcode/lto/layout.h"
#include "bitcode/lto/llvm_digests.h"
#include "bitcode/lto/summary.h"
#include "bitcode/stream/codes.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/editor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit::lto {
namespace {

using absl::StrCat;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

using Lines = std::multiset<std::string>;
using Numbers = std::span<const uint64_t>;

// A line for each record of a summary, with names for numbers, and lists in order. It takes the
// layouts of LLVM 11 and later.
class Transcript {
 public:
  Transcript(const Input& input, size_t index)
      : file_(input),
        module_(file_.Load({.module = index}).value()),
        names_(file_.modules()[index].string_table) {
    const Summary& summary = *module_.lto_summary();
    lines_.insert(summary.block.id == block_id::kThinLtoSummary ? "thin" : "full");
    if (summary.hash) lines_.insert("hashed");
    Cursor cursor = summary.cursor->Fork();
    cursor.Revisit(summary.block);
    for (Entry entry = cursor.Next(); entry != Entry::kEnd; entry = cursor.Next()) {
      if (entry == Entry::kRecord) Add(cursor.record().code, cursor.record().operands);
    }
  }

  const Lines& lines() const { return lines_; }

 private:
  void Add(uint32_t code, Numbers all) {
    switch (code) {
      case summary_code::kValueGuid:
        guids_[all[0]] = absl::StrJoin(all.begin() + 1, all.end(), ":");
        return;
      case summary_code::kFunction:
      case summary_code::kFunctionWithHotness:
        return AddFunction(all, code == summary_code::kFunction ? 1 : 2);
      case summary_code::kVariable:
        lines_.insert(StrCat(Head(all), " variable=", all[2], List(" refs", all.subspan(3))));
        return;
      case summary_code::kVtable:
        lines_.insert(StrCat(Head(all), " variable=", all[2], List(" refs", all.subspan(4, all[3])),
                             List(" slots", all.subspan(4 + all[3]), 2)));
        return;
      case summary_code::kAlias:
        lines_.insert(StrCat(Head(all), " alias=", Name(all[2])));
        return;
      case summary_code::kTypeMembers:
        for (size_t at = 2; at < all.size(); at += 2) {
          lines_.insert(StrCat(std::string(names_.substr(all[0], all[1])), " at ",
                               Name(all[at + 1]), "+", all[at]));
        }
        return;
      default:
        const bool is_type_use =
            code >= summary_code::kTypeTests && code <= summary_code::kCheckedConstantCall;
        (is_type_use ? type_uses_ : lines_).insert(StrCat(code, ":", absl::StrJoin(all, ",")));
    }
  }

  void AddFunction(Numbers all, size_t call_size) {
    const Numbers references = all.subspan(7, all[4]);
    const size_t plain = all[4] - all[5] - all[6];
    std::string line = StrCat(
        Head(all), " insts=", all[2], " function=", all[3], List(" refs", references.first(plain)),
        List(" reads", references.subspan(plain, all[5])), List(" writes", references.last(all[6])),
        List(" calls", all.subspan(7 + all[4]), call_size));
    for (const std::string& use : std::exchange(type_uses_, {})) line += " " + use;
    lines_.insert(line);
  }

  std::string Name(uint64_t value) const {
    if (guids_.contains(value)) return guids_.at(value);
    return std::string(module_.global(GlobalId(value)).name);
  }
  std::string Head(Numbers all) const { return StrCat(Name(all[0]), " flags=", all[1]); }

  // Each item is a value, and if `size` is 2, a number.
  std::string List(const char* label, Numbers items, size_t size = 1) const {
    Lines sorted;
    for (size_t at = 0; at < items.size(); at += size) {
      const bool has_number = size == 2 && items[at + 1] != 0;
      sorted.insert(Name(items[at]) + (has_number ? StrCat("/", items[at + 1]) : ""));
    }
    return sorted.empty() ? "" : StrCat(label, "=", absl::StrJoin(sorted, ","));
  }

  const ModuleFile file_;
  const Module module_;
  const std::string_view names_;
  std::map<uint64_t, std::string> guids_;
  Lines type_uses_;
  Lines lines_;
};

Input Sample(const std::string& name) { return Input::FromFile("testdata/lto/" + name).value(); }

std::string Written(const Module& module, int threads = 1) {
  return WriteModule(module, {.threads = threads, .lto_digests = &kLlvmDigests}).value();
}

Lines NewSummary(const Module& module) {
  return Transcript(Input::Own(Written(module)), 0).lines();
}

Module WithSummary(std::string_view text, std::optional<LlvmVersion> dialect = std::nullopt) {
  return ParseAssembly(std::string(text) + "\n^0 = blockcount: 0", {.dialect = dialect}).value();
}

ModuleHash HashIn(const std::string& bitcode) {
  return LoadModule(Input::Borrow(bitcode)).value().lto_summary()->hash.value();
}

TEST(SummaryTest, IsLlvmsOwnForAnUnchangedModuleOnAnyThreads) {
  for (const char* name :
       {"thin_14.bc", "thin_22.bc", "full.bc", "split.bc", "globals.bc", "profile.bc"}) {
    const Input input = Sample(name);
    const ModuleFile file(input);
    for (size_t index = 0; index < file.modules().size(); ++index) {
      const Module module = file.Load({.module = index}).value();
      EXPECT_EQ(NewSummary(module), Transcript(input, index).lines()) << name;
      const Module lazy = file.Load({.module = index, .read = {.lazy = true}}).value();
      EXPECT_EQ(Written(lazy, 4), Written(module)) << name;
    }
  }
}

TEST(SummaryTest, IsMadeFromAssemblyAlone) {
  Lines expected = Transcript(Sample("globals.bc"), 0).lines();
  // Its caller still cannot be imported.
  ASSERT_EQ(std::erase_if(expected, [](const auto& line) { return line.starts_with("in_asm"); }),
            1U);
  EXPECT_EQ(NewSummary(WithSummary(Sample("globals.ll").bytes())), expected);
}

TEST(SummaryTest, AssemblyTakesItsKindFromTheModuleFlags) {
  EXPECT_THAT(NewSummary(WithSummary("")), ElementsAre("10:12", "20:0", "hashed", "thin"));
  constexpr std::string_view kFull = R"(!llvm.module.flags = !{!0, !1}
    !0 = !{i32 1, !"ThinLTO", i32 0}  !1 = !{i32 1, !"EnableSplitLTOUnit", i32 1})";
  EXPECT_THAT(NewSummary(WithSummary(kFull, Llvm(14))),
              ElementsAre("10:9", "20:8", "24:0", "full"));
  EXPECT_EQ(LoadModule(Input::Own(Written(ParseAssembly(kFull).value())))->lto_summary(), nullptr);
}

TEST(SummaryTest, AssemblyKeepsTheGuidsOfRenamedGlobals) {
  const Module parsed = WithSummary(R"(
    @v = internal global i8 0, !guid !{i64 -2}
    declare void @g()
    define internal void @f() !guid !{i64 7} { ret void })");
  const Module module = LoadModule(Input::Own(Written(parsed))).value();
  EXPECT_EQ(module.guid(module.FindGlobal("v")), UINT64_MAX - 1);
  EXPECT_EQ(module.guid(module.FindGlobal("f")), 7U);
  EXPECT_EQ(module.guid(module.FindGlobal("g")), 0U);
}

TEST(SummaryTest, FollowsWhatAPassChanges) {
  Module module = LoadModule(Sample("profile.bc")).value();
  Body& body = *module.body(module.FindGlobal("f"));
  Global added = module.global(module.FindGlobal("seldom"));
  added.name = "added";
  body.mutable_operands(body.insts(BlockId(2)).front())[0] = module.AddGlobal(added);
  EXPECT_THAT(NewSummary(module), Contains(HasSubstr("calls=287:1912276171/3,added,often/3")));

  Editor(module, body).Erase(BlockId(1), body.insts(BlockId(1))[1]);
  EXPECT_THAT(NewSummary(module),
              Contains("f flags=0 insts=5 function=0 calls=287:1912276171/3,added,often/3"));
}

TEST(SummaryTest, ListsATestWhoseAnswerPassesThroughAPhi) {
  const Module module = WithSummary(R"(
    define void @f(ptr %vtable) {
      %is = call i1 @llvm.type.test(ptr %vtable, metadata !"_ZTS5Shape")
      br label %next
    next:
      %carried = phi i1 [ %is, %0 ]
      call void @llvm.assume(i1 %carried)
      ret void
    })");
  EXPECT_THAT(NewSummary(module), Contains("f flags=0 insts=5 function=0 11:14923871475266172186"));
}

TEST(SummaryTest, NamesTheGlobalsThatHaveNoName) {
  const Module module = WithSummary(
      "@0 = private constant ptr @1  @1 = private constant i8 0  @anon.0 = external global i8");
  EXPECT_THAT(NewSummary(module), IsSupersetOf({"anon.1 flags=72 variable=5 refs=anon.2",
                                                "anon.2 flags=72 variable=5"}));
}

TEST(SummaryTest, TheHashFollowsNamesAndCode) {
  for (const LtoDigests* digests : {&kLlvmDigests, static_cast<const LtoDigests*>(nullptr)}) {
    Module module = LoadModule(Sample("profile.bc")).value();
    std::set<ModuleHash> hashes = {*module.lto_summary()->hash};
    const auto is_new = [&] {
      return hashes.insert(HashIn(WriteModule(module, {.lto_digests = digests}).value())).second;
    };
    EXPECT_TRUE(is_new());
    EXPECT_FALSE(is_new());
    module.global(module.FindGlobal("often")).name = "again";
    EXPECT_TRUE(is_new());
    module.body(module.FindGlobal("f"))->SetName(BlockId(1), "hit");
    EXPECT_TRUE(is_new());
  }
}

TEST(SummaryTest, TheModuleHashIsSha1) {
  const std::vector<std::string_view> pieces = {"a", "", "bc"};
  EXPECT_THAT(kLlvmDigests.module_hash(pieces),
              ElementsAre(0xA9993E36, 0x4706816A, 0xBA3E2571, 0x7850C26C, 0x9CD0D89D));
}

void ExpectSummaryLoss(const Module& module, const char* what) {
  const absl::Status status = WriteModule(module).status();
  EXPECT_TRUE(absl::IsDataLoss(status)) << what;
  EXPECT_THAT(status.ToString(), HasSubstr(what));
  EXPECT_EQ(LoadModule(Input::Own(WriteModule(module, {.allow_loss = true}).value())).status(),
            absl::OkStatus());
}

TEST(SummaryTest, WhatCannotBeKeptIsALoss) {
  ExpectSummaryLoss(LoadModule(Sample("memprof.bc")).value(), "MemProf");
  ExpectSummaryLoss(LoadModule(Sample("thin_22.bc")).value(), "lto_digests");
  ExpectSummaryLoss(WithSummary("", Llvm(4)), "before 5");
  ExpectSummaryLoss(WithSummary("^1 = gv: (guid: 1)"), "other modules");
}

TEST(SummaryTest, ADamagedSummaryIsALossOrHarmless) {
  const std::string sound(Sample("profile.bc").bytes());
  const BlockExtent block = LoadModule(Input::Borrow(sound)).value().lto_summary()->block;
  int losses = 0;
  for (uint64_t bit = block.begin_bit; bit < block.end_bit; ++bit) {
    std::string damaged = sound;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    const Module module = LoadModule(Input::Borrow(damaged)).value();
    losses += absl::IsDataLoss(WriteModule(module).status()) ? 1 : 0;
    const std::string bytes = WriteModule(module, {.allow_loss = true}).value();
    EXPECT_NE(LoadModule(Input::Borrow(bytes)).value().lto_summary(), nullptr);
  }
  EXPECT_GT(losses, 0);
}

}  // namespace
}  // namespace cfgkit::lto
