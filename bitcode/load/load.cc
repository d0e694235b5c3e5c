#include "bitcode/load/load.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/container/format.h"
#include "bitcode/load/member_files.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace {

constexpr size_t kMaxChoicesListed = 20;

}  // namespace

absl::StatusOr<Module> LoadModule(const Input& input, const LoadOptions& options) {
  return ModuleFile(input, options.find).Load(options);
}

absl::StatusOr<Module> LoadModuleFile(const std::string& path, const LoadOptions& options) {
  CFGKIT_ASSIGN_OR_RETURN(const Input input, Input::FromFile(path));
  return LoadModule(input, options);
}

ModuleFile::ModuleFile(Input input, FindOptions options)
    : input_(std::move(input)), is_assembly_(container::IsText(input_.bytes())) {
  if (is_assembly_) {
    FoundModule& module = contents_.modules.emplace_back();
    module.container = "assembly";
    module.assembly = true;
    module.stream = input_.bytes();
    module.size = module.stream.size();
  } else {
    const std::optional<Input::Access> access = input_.file_access();
    internal::MemberFiles members(input_.name(), [&](const std::string& path) {
      return Input::FromFile(path, access.value_or(Input::Access::kRead));
    });
    if (!options.read_member && access) options.read_member = members.Reader();
    contents_ = FindModules(input_.bytes(), options);
    contents_.status = internal::InContext(input_.name(), contents_.status);
  }
}

size_t ModuleFile::sound_count() const {
  if (status().ok()) return modules().size();
  return std::ranges::find_if(modules(), &FoundModule::damaged) - modules().begin();
}

absl::StatusOr<size_t> ModuleFile::Choose(std::optional<size_t> module) const {
  if (modules().empty()) return status();
  if (module && *module < modules().size()) return *module;
  if (!module && std::ranges::all_of(modules().subspan(1), &FoundModule::auxiliary)) return 0;
  const std::string fault = module ? absl::StrCat("has no module ", *module)
                                   : absl::StrCat("has ", modules().size(), " modules");
  return absl::FailedPreconditionError(
      absl::StrCat(input_.name(), " ", fault, "; choose one of:", ListChoices()));
}

std::string ModuleFile::ListChoices() const {
  std::string text;
  for (size_t index = 0; index < std::min(modules().size(), kMaxChoicesListed); ++index) {
    absl::StrAppend(&text, "\n  ", index, "  ", modules()[index].container);
    if (modules()[index].assembly) continue;
    const absl::StatusOr<Module> module = Read(index, {.lazy = true});
    if (module.ok()) absl::StrAppend(&text, "  ", module->header().source_filename);
  }
  if (modules().size() > kMaxChoicesListed)
    absl::StrAppend(&text, "\n  and so on, to ", modules().size() - 1);
  return text;
}

std::string ModuleFile::NameOf(size_t index) const {
  if (modules().size() == 1) return input_.name();
  return absl::StrCat(input_.name(), ", module ", index, " in ", modules()[index].container);
}

absl::StatusOr<Module> ModuleFile::Load(const LoadOptions& options) const {
  if (!options.module || *options.module >= sound_count()) CFGKIT_RETURN_IF_ERROR(status());
  CFGKIT_ASSIGN_OR_RETURN(const size_t index, Choose(options.module));
  if (modules()[index].assembly) {
    const std::string name = NameOf(index);
    return ParseAssembly(
        modules()[index].stream,
        {.file_name = name, .dialect = options.dialect, .verify = options.verify_assembly});
  }
  absl::StatusOr<Module> module = Read(index, options.read);
  CFGKIT_RETURN_IF_ERROR(internal::InContext(NameOf(index), module.status()));
  if (const std::optional<size_t> warning = modules()[index].warning) {
    if (options.read.warn) options.read.warn(contents_.warnings[*warning]);
    module->AddOmission("unknown blocks outside the module");
  }
  return module;
}

absl::StatusOr<Module> ModuleFile::Read(size_t index, const ReadOptions& options) const {
  const FoundModule& found = modules()[index];
  ModuleBytes bytes = {found.stream, found.offset, found.string_table,
                       found.owner ? found.owner : input_.owner()};
  // So a job holds little more than the larger of its input and its output: 6 MB less on
  // PostgreSQL.
  if (input_.is_mapped() && !found.owner) {
    bytes.passed = [input = input_](std::string_view part) { input.Release(part); };
  }
  return ReadModule(bytes, options);
}

}  // namespace cfgkit
