// The C API's files: finding modules in them, reading those, and putting them back.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bitcode/compression/compression.h"
#include "bitcode/load/load.h"
#include "bitcode/rewrap/rewrap.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_context.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

struct cfgkit_file {
  cfgkit::ModuleFile file;
};

namespace cfgkit::c_api {
namespace {

ModuleFile ModulesOf(Input input) {
  return ModuleFile(std::move(input), {.decompress = Decompress});
}

Input CopyOf(const void* bytes, size_t size, const char* name) {
  std::string copy(std::string_view(static_cast<const char*>(bytes), size));
  return name != nullptr ? Input::Own(std::move(copy), name) : Input::Own(std::move(copy));
}

cfgkit_module* Read(const ModuleFile& file, std::optional<size_t> index, char** error) {
  auto owner = std::make_unique<cfgkit_module>();
  const auto warn = [&](std::string_view warning) { owner->Warn(warning); };
  absl::StatusOr<Module> module = file.Load({.module = index, .read = {.warn = warn}});
  if (!Succeeded(module.status(), error)) return nullptr;
  // Reading leaves undecoded a body that it does not understand, and `Verify` then fails on it.
  const std::string name = file.NameOf(index.value_or(0));
  if (!Succeeded(internal::InContext(name, Verify(*module)), error)) return nullptr;
  owner->module = *std::move(module);
  owner->NoteNewTables();
  return owner.release();
}

cfgkit_file* Open(Input input, char** error) {
  ModuleFile file = ModulesOf(std::move(input));
  return Succeeded(file.status(), error) ? new cfgkit_file{std::move(file)} : nullptr;
}

}  // namespace

extern "C" {

cfgkit_module* cfgkit_read(const void* bytes, size_t size, const char* name, char** error) {
  return Read(ModulesOf(CopyOf(bytes, size, name)), std::nullopt, error);
}

cfgkit_module* cfgkit_read_nth(const void* bytes, size_t size, const char* name, size_t index,
                               char** error) {
  return Read(ModulesOf(CopyOf(bytes, size, name)), index, error);
}

cfgkit_module* cfgkit_read_file(const char* path, char** error) {
  const absl::StatusOr<Input> input = Input::FromFile(path);
  return Succeeded(input.status(), error) ? Read(ModulesOf(*input), std::nullopt, error) : nullptr;
}

cfgkit_file* cfgkit_open_bytes(const void* bytes, size_t size, const char* name, char** error) {
  return Open(CopyOf(bytes, size, name), error);
}

cfgkit_file* cfgkit_open_file(const char* path, char** error) {
  const absl::StatusOr<Input> input = Input::FromFile(path);
  return Succeeded(input.status(), error) ? Open(*input, error) : nullptr;
}

void cfgkit_file_destroy(cfgkit_file* file) { delete file; }

uint32_t cfgkit_member_count(const cfgkit_file* file) { return file->file.modules().size(); }

cfgkit_member cfgkit_member_at(const cfgkit_file* file, uint32_t index) {
  if (index >= cfgkit_member_count(file)) return {Wrap(""), Wrap(""), Wrap(""), false, false};
  const FoundModule& found = file->file.modules()[index];
  return {Wrap(found.container), Wrap(found.processor), Wrap(found.why_fixed), found.auxiliary,
          found.assembly};
}

cfgkit_module* cfgkit_read_member(const cfgkit_file* file, uint32_t index, char** error) {
  return Read(file->file, index == CFGKIT_NONE ? std::nullopt : std::optional<size_t>(index),
              error);
}

void* cfgkit_rewrap(const cfgkit_file* file, const cfgkit_new_member* members, size_t count,
                    bool real_dxbc_digest, size_t* size, char** warnings, char** error) {
  std::vector<NewModule> modules;
  for (const cfgkit_new_member& member : std::span(members, count)) {
    modules.push_back({member.index, {static_cast<const char*>(member.bytes), member.size}});
  }
  std::string lines;
  const auto warn = [&](std::string_view warning) { lines.append(warning).append("\n"); };
  const absl::StatusOr<std::string> bytes =
      Rewrap(file->file, modules, {.real_dxbc_digest = real_dxbc_digest, .warn = warn});
  if (!Succeeded(bytes.status(), error)) return nullptr;
  if (warnings != nullptr) *warnings = Export(lines);
  *size = bytes->size();
  return Export(*bytes);
}

}  // extern "C"
}  // namespace cfgkit::c_api
