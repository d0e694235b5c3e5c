// The only file that includes CLI11, which is slow to compile and needs exceptions.

#include "tools/cli/command_line.h"

#include <algorithm>
#include <cstddef>
#include <sstream>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/status/statusor.h"
#include "bitcode/container/container.h"
#include "cfg/ir/dialect.h"
#include "cfg/support/suggest.h"
#include "cfg/support/version.h"
#include "passes/convert/convert.h"
#include "tools/cli/commands.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {
namespace {

constexpr int kMaxThreads = 256;
constexpr int kMaxDefaultThreads = 16;
constexpr int kOldestAssemblyDialect = 4;
constexpr int kNewestAssemblyDialect = MajorOf(kNewestLlvm);
constexpr int kHelpColumnWidth = 26;

// Gives one command its flags, in groups that several commands share.
class CommandBuilder {
 public:
  CommandBuilder(CLI::App& app, Flags& flags) : app_(app), flags_(flags) {}

  CommandBuilder& Flag(const char* name, bool& value, const char* help) {
    app_.add_flag(name, value, help);
    return *this;
  }

  template <typename T>
  CommandBuilder& Option(const char* name, T& value, const char* placeholder, const char* help,
                         const CLI::Validator& check = {}) {
    app_.add_option(name, value, help)
        ->option_text(placeholder)
        ->check(check)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    return *this;
  }

  CommandBuilder& Choice(const char* name, std::string& value, const char* help,
                         const std::vector<std::string>& choices) {
    return Option(name, value, "NAME", help, CLI::IsMember(choices));
  }

  // Its values are separated by commas, and add up if it is repeated.
  CommandBuilder& List(const char* name, std::vector<std::string>& values, const char* help) {
    app_.add_option(name, values, help)
        ->option_text("A,B")
        ->delimiter(',')
        ->allow_extra_args(false);
    return *this;
  }

  CommandBuilder& Files() {
    app_.add_option("FILE", flags_.files,
                    "Bitcode in any container, or assembly; - is standard input")
        ->required()
        ->option_text(" ");
    return Option("--module", flags_.module, "N", "Picks one module of several, from 0",
                  CLI::Range(size_t{0}, kMaxModulesPerFile - 1))
        .Option("--dialect", flags_.dialect, "N",
                "Converts the output to that LLVM version, from 7 on",
                CLI::Range(kOldestAssemblyDialect, kNewestAssemblyDialect))
        .Option("--threads", flags_.threads, "N",
                "How many to use; the result is the same (default: one a core)",
                CLI::Range(1, kMaxThreads))
        .Flag("--time-passes", flags_.time_passes,
              "Reports the time of each phase, and the model's size");
  }

  CommandBuilder& OneFile() {
    Files().app_.get_option("FILE")->expected(1)->allow_extra_args(false);
    return *this;
  }

  CommandBuilder& Function(const char* help) {
    Option("--function", flags_.function, "NAME", help);
    app_.get_option("--function")->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    return *this;
  }

  CommandBuilder& Output() {
    return Option("-o,--output", flags_.output, "OUT", "Where to write (default: standard output)");
  }

  CommandBuilder& Json() { return Flag("--json", flags_.json, "Reports in JSON"); }

  CommandBuilder& Pipeline() {
    Option("--passes", flags_.passes, "A,B",
           "The passes to run, in order; `cfgtool passes` lists them");
    app_.get_option("--passes")->join(',');
    return *this;
  }

  CommandBuilder& PassReports() {
    return Flag("--verify-each", flags_.verify_each, "Verifies the module after each pass")
        .Flag("--ignore-optnone", flags_.ignore_optnone, "Optimises optnone functions too")
        .Flag("--allow-unstructured", flags_.allow_unstructured,
              "Only warns of a function that cannot be structurized")
        .Flag("--stats", flags_.stats, "Counts what each pass did, on standard error")
        .Flag("--remarks", flags_.remarks,
              "Says what changed and what could not, on standard error")
        .Flag("--print-after-all", flags_.print_after_all,
              "Prints the module to standard error after each pass");
  }

  CommandBuilder& AllowLoss() {
    return Flag("--allow-loss", flags_.allow_loss,
                "Only warns if the output lacks a part of the input");
  }

  CommandBuilder& ModuleOutput() {
    return Output()
        .AllowLoss()
        .Flag("-S", flags_.assembly,
              "Writes assembly, as for an .ll name or a terminal, and not bitcode")
        .Flag("--keep-container", flags_.keep_container,
              "Puts the modules back in the input's container, as when OUT is the input or has "
              "its extension")
        .Choice("--dxbc-digest", flags_.dxbc_digest,
                "For a DirectX shader: bypass (the default), or real, which claims that it was "
                "validated",
                {"bypass", "real"});
  }

  void Examples(const std::vector<std::string>& examples) {
    std::string footer = "Examples:";
    for (const std::string& example : examples) footer.append("\n  cfgtool ").append(example);
    app_.footer(footer);
  }

 private:
  CLI::App& app_;
  Flags& flags_;
};

void DescribeInfo(CommandBuilder& command, Flags& /*flags*/) {
  command.Files().Output().Json().Examples({"info libstd.rlib", "info --json *.bc"});
}

void DescribeDump(CommandBuilder& command, Flags& flags) {
  command.OneFile()
      .Output()
      .AllowLoss()
      .Function("Decodes and prints only this function")
      .Flag("--records", flags.records, "Prints the raw blocks and records, up to any damage")
      .Examples(
          {"dump shader.dxil", "dump --function=main program.bc", "dump --records damaged.bc"});
}

void DescribeVerify(CommandBuilder& command, Flags& /*flags*/) {
  command.Files()
      .Output()
      .Function("Checks the module's tables and this function alone")
      .Json()
      .Examples({"verify *.bc"});
}

void DescribeStructurize(CommandBuilder& command, Flags& flags) {
  command.OneFile()
      .ModuleOutput()
      .Choice("--target", flags.target, "shader (the default), wasm, r600 or simt",
              {"shader", "wasm", "r600", "simt"})
      .Choice("--emit", flags.emit, "Rewrites nothing, and prints the input's tree: tree or json",
              {"tree", "json"})
      .Option("--tree", flags.tree, "OUT.json", "Also saves the tree of the output")
      .Option("--clone-budget", flags.clone_budget, "N",
              "Instructions of a function that may be copied to save selectors",
              CLI::NonNegativeNumber)
      .Flag("--unique-blocks", flags.unique_blocks,
            "Gives the form that SPIR-V needs, block for block")
      .Option("--max-depth", flags.max_depth, "N",
              "Flattens constructs that nest deeper (1023 with --unique-blocks)",
              CLI::PositiveNumber)
      .Function("Works on this function alone")
      .PassReports()
      .Json()
      .Examples({"structurize in.bc -o out.bc", "structurize --target=simt -S kernel.ll",
                 "structurize libkernels.a -o libkernels.a",
                 "structurize --emit=tree --function=main in.bc"});
}

void DescribeOpt(CommandBuilder& command, Flags& /*flags*/) {
  command.OneFile()
      .ModuleOutput()
      .Pipeline()
      .Function("Runs function passes on this function alone")
      .PassReports()
      .Json()
      .Examples({"opt in.bc --passes=mem2reg,dfa-jump-threading --remarks -o out.bc",
                 "opt in.bc --passes='structurizecfg<simt>' -S",
                 "opt in.bc --dialect=14 -o out.bc"});
}

void DescribeAnalyze(CommandBuilder& command, Flags& flags) {
  command.Files()
      .Output()
      .List("--show", flags.show,
            "dom, postdom, frontier, control-deps, cycles, regions, calls, uniformity, kernels, "
            "sizes (default: all)")
      .Option("--reachable-from", flags.reachable_from, "NAME",
              "Shows only the functions that this one reaches by direct calls")
      .Option("--path-to", flags.path_to, "NAME", "Shows a shortest call path from there to this")
      .Choice("--sort", flags.sort,
              "Puts the largest first, by blocks, instructions, complexity or depth",
              {"blocks", "instructions", "complexity", "depth"})
      .Choice("--emit", flags.emit, "text, or dot for the call graph (as for a .dot name)",
              {"text", "dot"})
      .Flag("--demangle", flags.demangle, "Shows C++ names as the source spells them")
      .Choice("--gpu", flags.gpu,
              "For uniformity: amdgcn, r600, nvptx, spirv, dxil or metal (default: the module's)",
              {"amdgcn", "r600", "nvptx", "spirv", "dxil", "metal"})
      .Function("Shows only the functions with this name, which may be MODULE:NAME")
      .Json()
      .Examples({"analyze --show=dom,cycles --function=main in.bc",
                 "analyze --show=uniformity --json shader.dxil", "analyze --show=kernels device.bc",
                 "analyze build/ libutil.a --sort=complexity --demangle",
                 "analyze build/ --reachable-from=main --path-to=abort",
                 "analyze build/ --reachable-from=parse -o calls.dot"});
}

void DescribeView(CommandBuilder& command, Flags& flags) {
  command.OneFile()
      .Output()
      .Choice("--emit", flags.emit, "html (the default), or dot (as for a .dot name)",
              {"html", "dot"})
      .Flag("--shapes", flags.shapes, "Leaves the instructions out of the blocks")
      .Function("Draws this function alone, however large")
      .Option("--match", flags.match, "TEXT", "Draws the functions with this in their name")
      .Pipeline()
      .PassReports()
      .Examples({"view in.bc -o cfg.html",
                 "view in.bc --function=main --passes=structurizecfg -o cfg.html",
                 "view in.bc --match=parse --emit=dot | dot -Tpdf -o cfg.pdf"});
}

void DescribePasses(CommandBuilder& command, Flags& /*flags*/) {
  command.Output().Json().Examples({"passes"});
}

struct CommandInfo {
  const char* name;
  const char* summary;
  void (*describe)(CommandBuilder&, Flags&);
  Command* run;
};

constexpr CommandInfo kCommands[] = {
    {"info", "Lists each module: container, producer, triple and counts", DescribeInfo, RunInfo},
    {"dump", "Prints a module as LLVM assembly", DescribeDump, RunDump},
    {"verify", "Decodes everything and checks it; silent on success", DescribeVerify, RunVerify},
    {"structurize", "Rewrites every function into structured control flow", DescribeStructurize,
     RunStructurize},
    {"opt", "Runs a pipeline of passes; with none, copies the module", DescribeOpt, RunOpt},
    {"analyze", "Prints analyses of each function of a program: files, folders and archives",
     DescribeAnalyze, RunAnalyze},
    {"view", "Draws control-flow graphs, before and after any passes", DescribeView, RunView},
    {"passes", "Lists the passes and their options", DescribePasses, RunPasses},
};

bool WritesModule(Command* command, const Flags& flags) {
  if (command == RunDump) return !flags.records && !flags.function;
  return command == RunOpt || (command == RunStructurize && flags.emit.empty());
}

bool Converts(Command* command, const Flags& flags) {
  return Llvm(flags.dialect.value_or(0)) >= kOldestConversionTarget &&
         (flags.writes_module || command == RunDump);
}

// A command gets its flags only once it is named: declaring them all takes longer than
// structurizing a shader.
void AddCommands(CLI::App& program, Invocation& invocation) {
  for (const CommandInfo& info : kCommands) {
    CLI::App* app = program.add_subcommand(info.name, info.summary)->group("Commands");
    app->preparse_callback([app, &info, &invocation](size_t /*remaining_words*/) {
      CommandBuilder builder(*app, invocation.flags);
      info.describe(builder, invocation.flags);
    });
    app->callback([&info, &invocation] {
      invocation.command = info.run;
      invocation.flags.writes_module = WritesModule(info.run, invocation.flags);
      invocation.flags.converts = Converts(info.run, invocation.flags);
    });
  }
}

// CLI11 would only say that the word was not expected.
std::string ExplainUnknownWord(const CLI::App& app, const std::string& word) {
  std::vector<std::string> names;
  const bool is_flag = word.starts_with('-');
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
  const std::string typed = word.substr(0, is_flag ? word.find('=') : word.size());
  if (!is_flag && app.get_parent() != nullptr) return "unexpected argument '" + word + "'";
  const std::vector<std::string_view> choices(names.begin(), names.end());
  return (is_flag ? "unknown flag '" : "unknown command '") + typed + "'" +
         internal::DidYouMean(typed, choices);
}

absl::Status Explain(const CLI::App& program, const std::string& fault) {
  const CLI::App& app = program.get_subcommands().empty() ? program : *program.get_subcommands()[0];
  const std::vector<std::string> unknown = program.remaining(/*recurse=*/true);
  const std::string help = &app == &program ? "--help" : app.get_name() + " --help";
  return UsageError((unknown.empty() ? fault : ExplainUnknownWord(app, unknown[0])) +
                    "\nSee `cfgtool " + help + "`.");
}

}  // namespace

absl::StatusOr<Invocation> ParseCommandLine(int argc, const char* const* argv) {
  Invocation invocation;
  invocation.flags.threads =
      std::clamp<int>(std::thread::hardware_concurrency(), 1, kMaxDefaultThreads);

  CLI::App program("Reads, analyses and restructures the control flow of LLVM bitcode.", "cfgtool");
  program.set_version_flag("--version", "cfgtool " + std::string(kVersion));
  program.get_formatter()->column_width(kHelpColumnWidth);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.require_subcommand(1);
  AddCommands(program, invocation);
  program.footer(
      "`cfgtool COMMAND --help` describes a command, with examples.\n"
      "Exit status: 0 success, 1 bad input or a failed check, 2 bad usage.");

  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    program.exit(request, text);
    invocation.command = nullptr;
    invocation.text = text.str();
  } catch (const CLI::Error& error) {
    return Explain(program, argc == 1 ? "name a command" : error.what());
  }
  return invocation;
}

}  // namespace cfgkit::cli
