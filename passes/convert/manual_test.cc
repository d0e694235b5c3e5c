// The table in docs/converting.md is made here, from the schema and the tables of the conversion.

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cfg/ir/schema/intrinsics.h"
#include "gtest/gtest.h"
#include "passes/convert/attributes.h"
#include "passes/convert/convert.h"
#include "passes/convert/globals.h"
#include "passes/convert/instructions.h"
#include "passes/convert/intrinsics/expansions.h"
#include "passes/convert/intrinsics/forms.h"
#include "passes/convert/metadata.h"
#include "passes/convert/string_attributes.h"

namespace cfgkit::convert {
namespace {

class ManualTable {
 public:
  void Add(LlvmVersion since, const std::string& construct, std::string_view result) {
    if (since <= kOldestConversionTarget || since > kNewestLlvm) return;
    std::vector<std::string>& row = rows_[{-MajorOf(since), std::string(result)}];
    if (std::find(row.begin(), row.end(), construct) == row.end()) row.push_back(construct);
  }

  std::string Text(std::string_view heading) const {
    std::string text = "| " + std::string(heading) + " | Construct | Becomes |\n|---|---|---|\n";
    for (const auto& [key, constructs] : rows_) {
      text += "| " + std::to_string(-key.first) + " | ";
      for (const std::string& each : constructs)
        text += (&each == constructs.data() ? "" : ", ") + each;
      text += " | " + key.second + " |\n";
    }
    return text;
  }

 private:
  std::map<std::pair<int, std::string>, std::vector<std::string>> rows_;
};

constexpr std::string_view kIsDropped = "Dropped";
constexpr std::string_view kIsRefused = "**Refused**";

std::string Code(std::string_view first, std::string_view second = {}) {
  return "`" + std::string(first) + std::string(second) + "`";
}
LlvmVersion After(LlvmVersion last) { return last == kCurrent ? last : Llvm(MajorOf(last) + 1); }

void AddInstructions(ManualTable& down, ManualTable& up) {
  const std::map<Feature, std::string_view> results = {
      {Feature::kFNeg, "`xor` of the sign, or `fsub` if it is `nnan`"},
      {Feature::kFreeze, "A volatile store and load, unless the operand is known to be defined"},
      {Feature::kPtrToAddr, "`ptrtoint`"},
      {Feature::kDebugRecords, "Calls of `llvm.dbg` intrinsics"}};
  for (const OpcodeInfo& opcode : kOpcodes) {
    const auto result = results.find(opcode.needs);
    down.Add(InfoOf(opcode.needs).since, Code(opcode.spelling),
             result == results.end() ? kIsRefused : result->second);
    for (const FlagInfo& flag : FlagsOf(opcode.flags)) {
      down.Add(InfoOf(flag.needs).since, std::string(InfoOf(flag.needs).name), kIsDropped);
    }
    if (opcode.last_as_constant == kNever) continue;
    up.Add(After(opcode.last_as_constant), "constant " + Code(opcode.spelling),
           "A number, or else instructions; **refused** where neither will do");
  }
  for (const Feature feature : {Feature::kCastFastMath, Feature::kPhiFastMath,
                                Feature::kPreferredAlignment, Feature::kAsmTargets}) {
    down.Add(InfoOf(feature).since, std::string(InfoOf(feature).name), kIsDropped);
  }
  down.Add(InfoOf(Feature::kPoison).since, Code("poison"), Code("undef"));
  for (int number = 0; number <= static_cast<int>(kLastRmwOperation); ++number) {
    const RmwInfo& info = *FindInfo(static_cast<RmwOperation>(number));
    down.Add(InfoOf(info.needs).since, Code("atomicrmw ", info.spelling), "A loop of `cmpxchg`");
  }
  for (const auto& [tag, since] : BundleReleases())
    down.Add(Llvm(since), "bundle " + Code(tag), kIsRefused);
}

void AddIntrinsics(ManualTable& down, ManualTable& up) {
  for (const auto rows :
       {IntegerExpansions, FloatExpansions, VectorExpansions, OtherExpansions, TargetExpansions}) {
    for (const Expansion& row : rows()) {
      const IntrinsicInfo& info = FindIntrinsic("llvm." + std::string(row.stem));
      LlvmVersion since = std::max(info.first, Llvm(row.usable_since));
      for (const RenamedIntrinsic& renamed : RenamedIntrinsics()) {
        if (renamed.stem == row.stem) since = Llvm(renamed.old_since);
      }
      down.Add(since, Code("llvm.", row.stem), row.result);
      up.Add(After(info.last), Code("llvm.", row.stem), row.result);
    }
  }
  for (const RenamedIntrinsic& row : RenamedIntrinsics()) {
    if (row.old_since < row.since)
      down.Add(Llvm(row.since), Code("llvm.", row.stem), "Its older name");
    up.Add(Llvm(row.since), Code("llvm.", row.old_stem), "Its newer name");
  }
  for (const ChangedParameter& row : ChangedParameters()) {
    down.Add(Llvm(row.since), Code("llvm.", row.stem), "Its older arguments");
    up.Add(Llvm(row.since), Code("llvm.", row.stem), "Its newer arguments");
  }
  for (const ChangedOverloads& row : OverloadChanges()) {
    down.Add(Llvm(row.since), Code("llvm.", row.stem), "Its older name");
    up.Add(Llvm(row.since), Code("llvm.", row.stem), "Its newer name");
  }
}

void AddWords(ManualTable& down, ManualTable& up) {
  constexpr std::string_view kFates[] = {kIsRefused, kIsDropped,
                                         "The older attributes, as far as they can say it"};
  for (const AttributeInfo& info : KnownAttributes()) {
    down.Add(info.since, Code(info.spelling), kFates[static_cast<int>(FateOf(info.kind))]);
    up.Add(After(info.until), Code(info.spelling), "The newer attribute");
    const std::string_view key = StringBefore(info.kind).key;
    if (!key.empty())
      up.Add(info.since, Code("\"" + std::string(key), "\""), "The newer attribute");
  }
  for (const TypeKindInfo& info : TypeKinds()) {
    const bool is_keyword = static_cast<uint32_t>(info.kind) < kPrimitiveTypeCount;
    down.Add(info.since, is_keyword ? Code(info.spelling) : std::string(info.spelling), kIsRefused);
    up.Add(After(info.until), Code(info.spelling), kIsRefused);
  }
  down.Add(kScalableVectorsSince, "scalable vectors", kIsRefused);
  for (const AttachmentRelease& row : AttachmentReleases()) {
    down.Add(Llvm(row.since), Code("!", row.kind), row.is_hint ? kIsDropped : kIsRefused);
  }
  for (const Keyword& keyword : KeywordsOf(KeywordFamily::kCallingConvention)) {
    down.Add(FirstWithConvention(keyword.number),
             Code(keyword.spelling.substr(0, keyword.spelling.find('('))), kIsRefused);
  }
}

TEST(ConvertManual, HasTheTablesOfTheSchema) {
  ManualTable down;
  ManualTable up;
  AddInstructions(down, up);
  AddIntrinsics(down, up);
  AddWords(down, up);
  std::ifstream file("docs/converting.md");
  const std::string page(std::istreambuf_iterator<char>(file), {});
  for (const std::string& table : {down.Text("Before"), up.Text("From")}) {
    EXPECT_NE(page.find("\n\n" + table + "\n"), std::string::npos) << "the page should have:\n"
                                                                   << table;
  }
}

}  // namespace
}  // namespace cfgkit::convert
