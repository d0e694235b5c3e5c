// The syntax of a pipeline.

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"
#include "cfg/support/suggest.h"
#include "passes/pass_info.h"
#include "passes/pass_table.h"
#include "passes/pipeline.h"

namespace cfgkit {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::string_view kNameEnds = ",<>() \t\r\n";

void SkipSpace(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
}

bool Take(std::string_view& text, char punctuation) {
  SkipSpace(text);
  if (!text.starts_with(punctuation)) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view TakeUntil(std::string_view& text, std::string_view ends) {
  SkipSpace(text);
  const std::string_view taken = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(taken.size());
  return taken;
}

absl::Status Expected(std::string_view what, std::string_view rest) {
  const std::string place = rest.empty() ? "at the end" : "before '" + std::string(rest) + "'";
  return absl::InvalidArgumentError("in the pipeline, expected " + std::string(what) + " " + place);
}

absl::StatusOr<const PassInfo*> FindPass(std::string_view name, std::span<const PassInfo> own) {
  std::vector<const PassInfo*> passes;
  for (const PassInfo& pass : own) passes.push_back(&pass);
  passes.insert(passes.end(), BuiltInPasses().begin(), BuiltInPasses().end());
  std::vector<std::string_view> names;
  for (const PassInfo* pass : passes) {
    if (pass->name == name) return pass;
    names.push_back(pass->name);
  }
  return absl::InvalidArgumentError("unknown pass '" + std::string(name) + "'" +
                                    internal::DidYouMean(name, names));
}

// Makes the pass once, so that a bad mix of options is refused before any work is done.
absl::StatusOr<PassOptions> ParseOptions(const PassInfo& pass, std::string_view text) {
  CFGKIT_ASSIGN_OR_RETURN(PassOptions options, PassOptions::Parse(text, pass.options));
  CFGKIT_RETURN_IF_ERROR(pass.make_function_pass != nullptr
                             ? pass.make_function_pass(options).status()
                             : pass.make_module_pass(options).status());
  return options;
}

// Takes the options that follow a pass's name, if there are any.
absl::StatusOr<PassOptions> TakeOptions(const PassInfo& pass, std::string_view& text) {
  std::string_view inside;
  if (Take(text, '<')) {
    inside = TakeUntil(text, ">");
    if (!Take(text, '>')) return Expected("'>'", text);
  }
  absl::StatusOr<PassOptions> options = ParseOptions(pass, inside);
  CFGKIT_RETURN_IF_ERROR(internal::InContext(std::string(pass.name), options.status()));
  return options;
}

}  // namespace

absl::StatusOr<Pipeline> Pipeline::Parse(std::string_view text,
                                         std::span<const PassInfo> own_passes) {
  Pipeline pipeline;
  SkipSpace(text);
  if (text.empty()) return pipeline;
  size_t open_groups = 0;
  do {
    std::string_view name = TakeUntil(text, kNameEnds);
    while ((name == "function" || name == "module") && Take(text, '(')) {
      ++open_groups;
      name = TakeUntil(text, kNameEnds);
    }
    if (name.empty()) return Expected("the name of a pass", text);
    CFGKIT_ASSIGN_OR_RETURN(const PassInfo* pass, FindPass(name, own_passes));
    CFGKIT_ASSIGN_OR_RETURN(const PassOptions options, TakeOptions(*pass, text));
    pipeline.Add(*pass, options);
    while (open_groups > 0 && Take(text, ')')) --open_groups;
  } while (Take(text, ','));
  if (!text.empty()) return Expected("','", text);
  if (open_groups > 0) return Expected("')'", text);
  return pipeline;
}

}  // namespace cfgkit
