// cfgtool info

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/module.h"
#include "cfg/support/status_macros.h"
#include "tools/cli/commands.h"
#include "tools/cli/inputs.h"
#include "tools/cli/json_writer.h"
#include "tools/cli/output.h"

namespace cfgkit::cli {
namespace {

// The keys are those of the JSON.
struct ModuleInfo {
  std::string file;
  size_t index;
  std::vector<std::pair<std::string, std::string>> facts;
  std::vector<std::pair<std::string, int64_t>> counts;
};

struct BodyTotals {
  int64_t blocks = 0;
  int64_t instructions = 0;
  int64_t debug_records = 0;
  int64_t metadata = 0;
  int64_t unreadable = 0;
  FeatureSet features;
};

absl::StatusOr<BodyTotals> SumBodies(const Module& module, Console& console) {
  BodyTotals totals;
  BodyLoader loader(module);
  for (const GlobalId function : module.DefinedFunctions()) {
    const absl::StatusOr<const Body*> decoded = loader.Peek(function);
    if (absl::IsUnimplemented(decoded.status())) {
      console.Warn(std::string(decoded.status().message()));
      ++totals.unreadable;
      continue;
    }
    CFGKIT_RETURN_IF_ERROR(decoded.status());
    const Body& body = **decoded;
    totals.features.Add(body.features_as_read());
    totals.metadata += body.metadata().size();
    totals.blocks += std::ssize(body.blocks());
    for (const BlockId block : body.blocks()) {
      for (const InstId inst : body.insts(block)) {
        ++(body.opcode(inst) == Opcode::kDebugRecord ? totals.debug_records : totals.instructions);
      }
    }
  }
  return totals;
}

std::string OldestReader(const Dialect& dialect, FeatureSet used) {
  LlvmVersion oldest = dialect.version;
  for (int number = 0; number < kFeatureCount; ++number) {
    const auto feature = static_cast<Feature>(number);
    if (used.Has(feature)) oldest = std::max(oldest, InfoOf(feature).since);
  }
  const std::string major = absl::StrCat(MajorOf(oldest));
  return MinorOf(oldest) == 0 ? major : absl::StrCat(major, ".", MinorOf(oldest));
}

int64_t CountGlobals(const Module& module, GlobalKind kind) {
  int64_t count = 0;
  for (const GlobalId id : module.globals()) count += module.global(id).kind == kind ? 1 : 0;
  return count;
}

// What the container says, or else the first function that names one.
std::string ProcessorOf(const Module& module, const FoundModule& found) {
  if (!found.processor.empty()) return std::string(found.processor);
  for (const GlobalId function : module.DefinedFunctions()) {
    const Attribute* processor = module.attributes().Find(module.global(function).attributes,
                                                          AttributeSlot::kFunction, "target-cpu");
    if (processor != nullptr) return std::string(processor->value);
  }
  return "";
}

absl::Status Describe(const Module& module, const FoundModule& found, Console& console,
                      ModuleInfo& info) {
  CFGKIT_ASSIGN_OR_RETURN(const BodyTotals totals, SumBodies(module, console));
  const ModuleHeader& header = module.header();
  info.facts.insert(
      info.facts.end(),
      {
          {"producer", header.producer},
          {"triple", header.triple},
          {"processor", ProcessorOf(module, found)},
          {"source", header.source_filename},
          {"oldest_llvm", OldestReader(module.dialect(), totals.features)},
          {"pointers", module.dialect().Has(Feature::kOpaquePointers) ? "opaque" : "typed"},
      });
  const int64_t definitions = std::ssize(module.DefinedFunctions());
  info.counts = {
      {"functions", definitions},
      {"declarations", CountGlobals(module, GlobalKind::kFunction) - definitions},
      {"variables", CountGlobals(module, GlobalKind::kVariable)},
      {"aliases",
       CountGlobals(module, GlobalKind::kAlias) + CountGlobals(module, GlobalKind::kIFunc)},
      {"blocks", totals.blocks},
      {"instructions", totals.instructions},
      {"debug_records", totals.debug_records},
      {"metadata", module.metadata().size() + totals.metadata},
  };
  if (totals.unreadable > 0) info.counts.emplace_back("unreadable_functions", totals.unreadable);
  return absl::OkStatus();
}

std::string AsText(const std::vector<ModuleInfo>& infos) {
  std::string text;
  const auto add_line = [&](const std::string& key, const std::string& value) {
    absl::StrAppendFormat(&text, "  %-14s %s\n",
                          absl::StrReplaceAll(key, {{"_", " "}, {"llvm", "LLVM"}}), value);
  };
  for (const ModuleInfo& info : infos) {
    absl::StrAppend(&text, text.empty() ? "" : "\n", info.file, ", module ", info.index, "\n");
    for (const auto& [key, fact] : info.facts)
      add_line(key, fact.empty() ? "(none)" : absl::Utf8SafeCHexEscape(fact));
    for (const auto& [key, count] : info.counts) add_line(key, absl::StrCat(count));
  }
  return text;
}

std::string AsJson(const std::vector<ModuleInfo>& infos) {
  JsonWriter json;
  json.BeginObject().Key("modules").BeginArray();
  for (const ModuleInfo& info : infos) {
    json.BeginObject().Key("file").String(info.file).Key("module").Number(info.index);
    for (const auto& [key, fact] : info.facts) json.Key(key).String(fact);
    for (const auto& [key, count] : info.counts) json.Key(key).Number(count);
    json.EndObject();
  }
  return json.EndArray().EndObject().Take();
}

}  // namespace

absl::Status RunInfo(const Flags& flags, Console& console) {
  std::vector<ModuleInfo> infos;
  ForEachModule(
      flags, console,
      [&](const std::string& path, const ModuleFile& file, size_t index) {
        const FoundModule& found = file.modules()[index];
        ModuleInfo info = {path, index, {{"container", found.container}}, {}};
        const absl::Status status = WithModule(
            file, index, flags, console, Bodies::kLazy,
            [&](const Module& module) { return Describe(module, found, console, info); });
        console.Fail(status);
        if (status.ok()) infos.push_back(std::move(info));
      },
      [&](const std::string& /*path*/, const absl::Status& error) { console.Fail(error); });

  // A run that failed shows what it could read, but replaces no file.
  if (console.exit_status() != 0 && flags.output != kStandardStream) return absl::OkStatus();
  return Output::Save(flags.output, console, flags.json ? AsJson(infos) : AsText(infos));
}

}  // namespace cfgkit::cli
