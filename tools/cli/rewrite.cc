#include "tools/cli/rewrite.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/load/load.h"
#include "bitcode/rewrap/rewrap.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"
#include "tools/cli/container_output.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/inputs.h"
#include "tools/cli/selection.h"
#include "tools/cli/transform.h"

namespace cfgkit::cli {
namespace {

// `trees` is null without --tree.
class FileRewriter {
 public:
  FileRewriter(const ModuleFile& file, const Pipeline& pipeline, const Flags& flags,
               Console& console, const TreeWriter& write_tree, Output* trees)
      : file_(file),
        pipeline_(pipeline),
        flags_(flags),
        console_(console),
        write_tree_(write_tree),
        trees_(trees) {}

  absl::Status WriteBare(size_t index, Output& output) const {
    const bool text = flags_.assembly || flags_.output.ends_with(".ll") || output.is_terminal();
    const Destination to = {.sink = output.sink(), .as_text = text};
    return WithModule(file_, index, flags_, console_, BodiesFor(to),
                      [&](Module& module) { return Transform(module, flags_, console_, to); });
  }

  absl::Status WriteContainer(const std::vector<size_t>& modules, Output& output) const {
    if (output.is_terminal() && !file_.modules()[modules.front()].assembly) {
      return UsageError("a container is not for a terminal; name a file with -o");
    }
    std::vector<Job> jobs(modules.size());
    for (size_t job = 0; job < jobs.size(); ++job) jobs[job].module = modules[job];
    CFGKIT_RETURN_IF_ERROR(jobs.size() == 1 ? Run(jobs.front(), flags_, console_, std::nullopt)
                                            : RunAll(jobs));
    if (std::ranges::none_of(jobs, [](const Job& job) { return job.selection.ok(); })) {
      return internal::InContext(file_.input().name(), jobs.front().selection);
    }
    std::vector<NewModule> changed;
    for (const Job& job : jobs) {
      if (job.bytes) changed.push_back({job.module, *job.bytes});
    }
    const RewrapOptions options = {
        .real_dxbc_digest = flags_.dxbc_digest == "real",
        .threads = flags_.threads,
        .warn = [&](std::string_view warning) {
          console_.Warn(file_.input().name() + ": " + std::string(warning));
        }};
    CFGKIT_ASSIGN_OR_RETURN(const std::string bytes, console_.Phase("rewrap", [&] {
      return Rewrap(file_, changed, options);
    }));
    return output.Write(bytes);
  }

 private:
  struct Job {
    size_t module = 0;
    // An error if the module does not define what --function names.
    absl::Status selection;
    // None if it has not changed.
    std::optional<std::string> bytes;
    std::string messages;
    bool failed = false;
  };

  struct Destination {
    ByteSink sink;
    bool as_text = false;
    bool in_container = false;
    std::optional<size_t> one_of_many = std::nullopt;
  };

  Bodies BodiesFor(const Destination& to) const {
    const bool is_one_job = !to.as_text && !flags_.converts && !flags_.print_after_all;
    return is_one_job ? Bodies::kForJob : Bodies::kLoaded;
  }

  // A module in a container is written only if it has changed.
  absl::Status Transform(Module& module, const Flags& flags, Console& console,
                         const Destination& to) const {
    const auto should_write = [&](bool changed) -> absl::StatusOr<bool> {
      if (trees_ != nullptr) CFGKIT_RETURN_IF_ERROR(IgnoreClosedPipe(write_tree_(module, *trees_)));
      return changed || !to.in_container || flags.dialect.has_value();
    };
    if (BodiesFor(to) == Bodies::kForJob) {
      return RunJob(pipeline_, module, flags, console, to.one_of_many, should_write, to.sink);
    }
    CFGKIT_RETURN_IF_ERROR(
        console.Phase("verify", [&] { return VerifySelection(module, flags, Bodies::kLoaded); }));
    CFGKIT_ASSIGN_OR_RETURN(const bool changed,
                            RunPipeline(pipeline_, module, flags, console, to.one_of_many));
    CFGKIT_ASSIGN_OR_RETURN(const bool is_wanted, should_write(changed));
    return is_wanted ? EmitModule(module, flags, console, to.as_text, to.sink) : absl::OkStatus();
  }

  absl::Status Run(Job& job, const Flags& flags, Console& console,
                   std::optional<size_t> one_of_many) const {
    const auto append = [&](std::string_view piece) {
      if (!job.bytes) job.bytes.emplace();
      *job.bytes += piece;
      return absl::OkStatus();
    };
    const Destination to = {.sink = append,
                            .as_text = file_.modules()[job.module].assembly,
                            .in_container = true,
                            .one_of_many = one_of_many};
    return WithModule(file_, job.module, flags, console, BodiesFor(to), [&](Module& module) {
      job.selection = SelectedFunctions(module, flags).status();
      if (!job.selection.ok()) return absl::OkStatus();
      return Transform(module, flags, console, to);
    });
  }

  // The messages come in order of module, up to the first that fails, on any number of threads.
  absl::Status RunAll(std::vector<Job>& jobs) const {
    uint64_t total_size = 0;
    for (const Job& job : jobs) total_size += file_.modules()[job.module].size;
    console_.SetActivity("running passes");
    absl::Status status = RunInParallel(jobs.size(), flags_.threads, [&](WorkQueue& queue) {
      queue.Drain([&](size_t number) {
        Job& job = jobs[number];
        // A module that is much of the work gets its share of threads, so none waits on it alone.
        Flags flags = flags_;
        const uint64_t share = flags_.threads * file_.modules()[job.module].size / total_size;
        flags.threads = std::min(flags_.threads, static_cast<int>(share) + 1);
        Console console(flags.time_passes, job.messages);
        absl::Status result = Run(job, flags, console, job.module);
        job.failed = !result.ok();
        return result;
      });
    });
    for (const Job& job : jobs) {
      if (!job.messages.empty() && !flags_.json) {
        console_.Print("cfgtool: in " + file_.NameOf(job.module) + ":\n");
      }
      console_.Print(job.messages);
      if (job.failed) break;
    }
    return status;
  }

  const ModuleFile& file_;
  const Pipeline& pipeline_;
  const Flags& flags_;
  Console& console_;
  const TreeWriter& write_tree_;
  Output* trees_;
};

}  // namespace

absl::Status RewriteFile(const Pipeline& pipeline, const Flags& flags, Console& console,
                         const TreeWriter& write_tree) {
  CFGKIT_ASSIGN_OR_RETURN(const ModuleFile file, OpenFile(flags.files.front(), flags, console));
  std::vector<size_t> modules;
  CFGKIT_RETURN_IF_ERROR(ChooseModulesToRewrap(file, flags, console, modules));
  size_t bare = 0;
  if (modules.empty()) {
    CFGKIT_ASSIGN_OR_RETURN(bare, ChooseModule(file, flags));
  } else if (modules.size() > 1 && !flags.tree.empty()) {
    return UsageError("--tree describes one module; pick it with --module=N");
  }
  return Output::With(flags.output, console, [&](Output& output) {
    const auto write = [&](Output* trees) {
      const FileRewriter rewriter(file, pipeline, flags, console, write_tree, trees);
      return modules.empty() ? rewriter.WriteBare(bare, output)
                             : rewriter.WriteContainer(modules, output);
    };
    if (flags.tree.empty()) return write(nullptr);
    return Output::With(flags.tree, console,
                        [&](Output& trees) { return IgnoreClosedPipe(write(&trees)); });
  });
}

}  // namespace cfgkit::cli
