#include "tools/cli/inputs.h"

#include <unistd.h>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "bitcode/compression/compression.h"
#include "bitcode/load/input.h"
#include "bitcode/load/member_files.h"
#include "cfg/analysis/gpu/call_survey.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"
#include "passes/convert/convert.h"
#include "tools/cli/collisions.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/mapped_inputs.h"
#include "tools/cli/selection.h"

namespace cfgkit::cli {
namespace {

absl::Status VisitModulesOf(
    const std::string& path, const Flags& flags, Console& console,
    const std::function<void(const std::string&, const ModuleFile&, size_t)>& visit) {
  CFGKIT_ASSIGN_OR_RETURN(const ModuleFile file, OpenFile(path, flags, console));
  if (flags.module) {
    CFGKIT_ASSIGN_OR_RETURN(const size_t index, ChooseModule(file, flags));
    visit(path, file, index);
    return absl::OkStatus();
  }
  for (size_t index = 0; index < file.sound_count(); ++index) visit(path, file, index);
  return file.status();
}

// Text that is only reported on must fit the release that --dialect names. Text that is converted
// counts as the release that it needs, unless only the rules of another allow it.
absl::StatusOr<Module> LoadForDialect(const ModuleFile& file, LoadOptions options,
                                      const Flags& flags) {
  if (flags.dialect && !flags.converts) options.dialect = Llvm(*flags.dialect);
  absl::StatusOr<Module> module = file.Load(options);
  if (module.ok() || !flags.converts || !file.modules()[options.module.value_or(0)].assembly)
    return module;
  for (const int release : {13, 7, flags.dialect.value_or(0)}) {
    options.dialect = Llvm(release);
    if (absl::StatusOr<Module> older = file.Load(options); older.ok()) return older;
  }
  return module;
}

}  // namespace

absl::StatusOr<ModuleFile> OpenFile(const std::string& path, const Flags& flags, Console& console) {
  CFGKIT_ASSIGN_OR_RETURN(Input input, path == kStandardStream
                                           ? Input::FromDescriptor(STDIN_FILENO, "<stdin>")
                                           : MapAndWatch(path));
  FindOptions options = {.decompress = Decompress};
  absl::Status collision;
  internal::MemberFiles members(path, [&](const std::string& member) -> absl::StatusOr<Input> {
    collision.Update(internal::InContext(path + ": " + member, CheckMemberPath(member, flags)));
    return MapAndWatch(member);
  });
  if (input.file_access()) options.read_member = members.Reader();
  ModuleFile file(std::move(input), std::move(options));
  CFGKIT_RETURN_IF_ERROR(collision);
  for (const std::string& fault : file.contents().passed_over) {
    if (!file.modules().empty()) console.Warn(file.input().name() + ": passed over " + fault);
  }
  return file;
}

std::vector<size_t> ProgramsIn(const ModuleFile& file) {
  std::vector<size_t> programs;
  for (size_t index = 0; index < file.modules().size(); ++index) {
    if (!file.modules()[index].auxiliary) programs.push_back(index);
  }
  if (programs.empty()) programs.push_back(0);
  return programs;
}

absl::StatusOr<size_t> ChooseModule(const ModuleFile& file, const Flags& flags) {
  absl::StatusOr<size_t> index = file.Choose(flags.module);
  if (!absl::IsFailedPrecondition(index.status())) return index;
  return UsageError(absl::StrCat(index.status().message(), "\nGive its number as --module=N."));
}

absl::Status WithModule(const ModuleFile& file, size_t index, const Flags& flags, Console& console,
                        Bodies bodies, const ModuleAction& action) {
  const std::string name = file.NameOf(index);
  LoadOptions options = {.module = index};
  options.read.lazy = bodies == Bodies::kForJob ||
                      (bodies == Bodies::kLazy && (!flags.time_passes || flags.function));
  options.read.threads = flags.threads;
  options.read.warn = [&](std::string_view warning) {
    console.Warn(name + ": " + std::string(warning));
  };
  options.verify_assembly = bodies != Bodies::kLazy || !flags.function;

  const auto load = [&] { return LoadForDialect(file, options, flags); };
  CFGKIT_ASSIGN_OR_RETURN(Module module, bodies == Bodies::kForJob
                                             ? console.StartPhase("read", load)
                                             : console.Phase("read", load));
  if (flags.time_passes && bodies != Bodies::kForJob) console.ReportHeap(module.HeapBytes());
  if (flags.dialect && !flags.converts && !file.modules()[index].assembly &&
      *flags.dialect != MajorOf(module.dialect().version)) {
    const std::string fault =
        flags.writes_module || *flags.dialect < MajorOf(kOldestConversionTarget)
            ? "--dialect converts bitcode only to LLVM 7 or later"
            : "--dialect has no effect, since no module is written";
    if (flags.writes_module) return UsageError(name + ": " + fault);
    options.read.warn(fault);
  }
  CFGKIT_RETURN_IF_ERROR(internal::InContext(name, action(module)));
  if (options.read.lazy && module.body_source() != nullptr) {
    for (const std::string& what : module.body_source()->Omissions(GlobalId())) {
      options.read.warn("skipped " + what);
    }
  }
  return absl::OkStatus();
}

absl::Status WithModule(const Flags& flags, Console& console, Bodies bodies,
                        const ModuleAction& action) {
  CFGKIT_ASSIGN_OR_RETURN(const ModuleFile file, OpenFile(flags.files.front(), flags, console));
  if (!flags.module) CFGKIT_RETURN_IF_ERROR(file.status());
  CFGKIT_ASSIGN_OR_RETURN(const size_t index, ChooseModule(file, flags));
  CFGKIT_RETURN_IF_ERROR(CheckReplacement(file, flags));
  return WithModule(file, index, flags, console, bodies, action);
}

absl::Status VerifySelection(const Module& module, const Flags& flags, Bodies bodies) {
  if (!flags.function || bodies == Bodies::kLoaded) return Verify(module, flags.threads);
  CFGKIT_RETURN_IF_ERROR(VerifyTables(module));
  CFGKIT_ASSIGN_OR_RETURN(const GlobalId function, FindFunction(module, *flags.function));
  if (!module.global(function).has_body) return absl::OkStatus();
  BodyLoader loader(module);
  CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(function));
  return BodyVerifier().Verify(module, *body);
}

absl::Status WithVerifiedModule(const Flags& flags, Console& console, Bodies bodies,
                                const ModuleAction& action) {
  return WithModule(flags, console, bodies, [&](Module& module) {
    // What holds of one GPU function depends on the others.
    const Bodies needed = GpuTargetOf(module) == GpuTarget::kNone ? bodies : Bodies::kLoaded;
    CFGKIT_RETURN_IF_ERROR(
        console.Phase("verify", [&] { return VerifySelection(module, flags, needed); }));
    CFGKIT_RETURN_IF_ERROR(SurveyGpuCalls(module));
    return action(module);
  });
}

void ForEachModule(
    const Flags& flags, Console& console,
    const std::function<void(const std::string& path, const ModuleFile&, size_t index)>& visit,
    const std::function<void(const std::string& path, const absl::Status&)>& refuse) {
  for (const std::string& path : flags.files) {
    if (const absl::Status status = VisitModulesOf(path, flags, console, visit); !status.ok())
      refuse(path, status);
  }
}

}  // namespace cfgkit::cli
