// What the command line asks for.

#ifndef TOOLS_CLI_FLAGS_H_
#define TOOLS_CLI_FLAGS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cfgkit::cli {

// Stands for standard input or standard output.
inline constexpr char kStandardStream[] = "-";

// Each command sets only the flags that it has. command_line.cc describes them.
struct Flags {
  // Input. Commands other than `info`, `verify` and `analyze` have exactly one file.
  std::vector<std::string> files;
  std::optional<size_t> module;
  std::optional<std::string> function;
  std::optional<int> dialect;
  int threads = 1;

  // Output.
  std::string output = kStandardStream;
  bool assembly = false;
  bool keep_container = false;
  std::string dxbc_digest = "bypass";
  bool json = false;
  std::string emit;
  bool time_passes = false;
  bool allow_loss = false;
  bool writes_module = false;  // The output is all of the module, and no report on it.
  bool converts = false;       // There is a `dialect`, and a module that is output can reach it.

  // Passes.
  std::string passes;
  bool verify_each = false;
  bool ignore_optnone = false;
  bool allow_unstructured = false;
  bool stats = false;
  bool remarks = false;
  bool print_after_all = false;

  // dump
  bool records = false;

  // structurize
  std::string target = "shader";
  std::string tree;
  uint32_t clone_budget = 0;
  bool unique_blocks = false;
  std::optional<uint32_t> max_depth;

  // analyze
  std::vector<std::string> show;
  std::string gpu;
  std::optional<std::string> reachable_from;
  std::optional<std::string> path_to;
  std::string sort;
  bool demangle = false;

  // view
  std::string match;
  bool shapes = false;
};

inline bool WantsDot(const Flags& flags) {
  return flags.emit.empty() ? flags.output.ends_with(".dot") : flags.emit == "dot";
}

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_FLAGS_H_
