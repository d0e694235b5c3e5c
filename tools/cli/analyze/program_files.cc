#include "tools/cli/analyze/program_files.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "cfg/support/status_macros.h"
#include "tools/cli/collisions.h"
#include "tools/cli/inputs.h"
#include "tools/cli/paths.h"

namespace cfgkit::cli {
namespace {

// Links to folders are not followed, since they may go round in a circle.
absl::Status ListFolder(const std::string& folder, std::vector<std::string>& paths) {
  std::error_code error;
  std::string last = folder;
  for (std::filesystem::recursive_directory_iterator at(folder, error), end; !error && at != end;
       at.increment(error)) {
    last = at->path().string();
    std::error_code dangling;
    if (at->is_regular_file(dangling)) paths.push_back(last);
  }
  if (error) return absl::ErrnoToStatus(error.value(), last);
  std::sort(paths.begin(), paths.end());
  return absl::OkStatus();
}

// "(a.o)", or empty if the module is in no archive.
std::string MemberNameOf(const FoundModule& module) {
  constexpr std::string_view kArchive = "archive(";
  const size_t start = module.container.rfind(kArchive);
  if (start == std::string::npos) return "";
  const std::string rest = module.container.substr(start + kArchive.size() - 1);
  return rest.substr(0, rest.find(" > "));
}

class ModuleFinder {
 public:
  ModuleFinder(const Flags& flags, Console& console, std::vector<ProgramModule>& modules)
      : flags_(flags), console_(console), modules_(modules) {}

  absl::Status Run() {
    for (const std::string& path : flags_.files) {
      std::error_code error;
      const bool is_folder = path != kStandardStream && std::filesystem::is_directory(path, error);
      CFGKIT_RETURN_IF_ERROR(is_folder ? AddFolder(path) : AddFile(path, /*is_named=*/true));
    }
    Flags with_every_input = flags_;
    with_every_input.files = std::move(inputs_);
    return CheckOutputPaths(with_every_input);
  }

 private:
  absl::Status AddFolder(const std::string& folder) {
    std::vector<std::string> paths;
    CFGKIT_RETURN_IF_ERROR(ListFolder(folder, paths));
    passed_over_.clear();
    for (const std::string& path : paths) CFGKIT_RETURN_IF_ERROR(AddFile(path, /*is_named=*/false));
    if (passed_over_.size() == paths.size()) {
      return absl::NotFoundError(folder + ": no file in this folder holds a module");
    }
    if (!passed_over_.empty()) {
      console_.Warn(absl::StrCat(folder, ": no module was found in ", passed_over_.size(), " of ",
                                 paths.size(), " files, such as ", passed_over_[0]));
    }
    return absl::OkStatus();
  }

  absl::Status AddFile(const std::string& path, bool is_named) {
    const std::optional<FileIdentity> identity = Identify(path, STDIN_FILENO);
    const auto key = identity ? std::pair(identity->device, identity->inode) : FileKey();
    if (identity && identity->name_to_be.empty() && seen_.contains(key)) return absl::OkStatus();
    CFGKIT_ASSIGN_OR_RETURN(ModuleFile file, OpenFile(path, flags_, console_));
    // Any text would pass for assembly.
    if (!is_named && !path.ends_with(".bc") && !path.ends_with(".ll") &&
        (file.is_assembly() || file.modules().empty())) {
      passed_over_.push_back(path);
      return absl::OkStatus();
    }
    seen_.insert(key);
    inputs_.push_back(path);
    return AddModules(std::make_shared<const ModuleFile>(std::move(file)));
  }

  absl::Status AddModules(const std::shared_ptr<const ModuleFile>& file) {
    std::vector<size_t> chosen;
    if (flags_.module) {
      CFGKIT_ASSIGN_OR_RETURN(const size_t index, ChooseModule(*file, flags_));
      chosen.push_back(index);
    } else {
      CFGKIT_RETURN_IF_ERROR(file->status());
      chosen = ProgramsIn(*file);
    }
    std::map<std::string, size_t> uses;
    for (const size_t index : chosen) ++uses[MemberNameOf(file->modules()[index])];
    for (const size_t index : chosen) {
      const std::string member = MemberNameOf(file->modules()[index]);
      std::string name = file->input().name() + member;
      if (uses[member] > 1) absl::StrAppend(&name, "#", index);
      modules_.push_back({file, index, std::move(name), !member.empty()});
    }
    return absl::OkStatus();
  }

  using FileKey = std::pair<dev_t, ino_t>;

  const Flags& flags_;
  Console& console_;
  std::vector<ProgramModule>& modules_;
  std::set<FileKey> seen_;
  std::vector<std::string> inputs_;
  std::vector<std::string> passed_over_;
};

}  // namespace

absl::Status FindProgramModules(const Flags& flags, Console& console,
                                std::vector<ProgramModule>& modules) {
  return ModuleFinder(flags, console, modules).Run();
}

}  // namespace cfgkit::cli
