// The C API's modules: reading, running passes, and output.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bitcode/assembly/printer.h"
#include "bitcode/compression/compression.h"
#include "bitcode/load/load.h"
#include "bitcode/lto/llvm_digests.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_context.h"
#include "cfg/support/version.h"
#include "passes/pipeline.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {

char* Export(std::string_view bytes) {
  char* copy = new char[bytes.size() + 1];
  copy[bytes.copy(copy, bytes.size())] = '\0';
  return copy;
}

bool Succeeded(const absl::Status& status, char** error) {
  if (!status.ok() && error != nullptr) *error = Export(std::string(status.message()));
  return status.ok();
}

namespace {

auto WarningsOf(const cfgkit_module& owner) {
  return [&owner](std::string_view warning) { owner.warnings.append(warning).append("\n"); };
}

void Install(cfgkit_module& owner, Module module) {
  owner.layout.reset();
  owner.module = std::move(module);
  absl::StatusOr<DataLayout> layout = DataLayout::Of(owner.module);
  if (!layout.ok()) return WarningsOf(owner)(std::string(layout.status().message()));
  owner.layout = *std::move(layout);
}

cfgkit_module* Read(const absl::StatusOr<Input>& input, std::optional<size_t> index, char** error) {
  if (!Succeeded(input.status(), error)) return nullptr;
  auto owner = std::make_unique<cfgkit_module>();
  absl::StatusOr<Module> module = LoadModule(
      *input,
      {.module = index, .read = {.warn = WarningsOf(*owner)}, .find = {.decompress = Decompress}});
  // Reading leaves undecoded a body that it does not understand, and `Verify` then fails on it.
  if (!Succeeded(module.status(), error) ||
      !Succeeded(internal::InContext(input->name(), Verify(*module)), error)) {
    return nullptr;
  }
  Install(*owner, *std::move(module));
  return owner.release();
}

Input CopyOf(const void* bytes, size_t size, const char* name) {
  std::string copy(std::string_view(static_cast<const char*>(bytes), size));
  return name != nullptr ? Input::Own(std::move(copy), name) : Input::Own(std::move(copy));
}

void NoteWarnings(cfgkit_module& owner, const PassResult& result) {
  for (const Remark& remark : result.remarks) {
    std::string warning = result.name + ": ";
    if (remark.function) {
      warning.append("@").append(owner.module.global(remark.function).name).append(": ");
    }
    WarningsOf(owner)(warning + remark.message);
  }
}

}  // namespace

extern "C" {

bool cfgkit_handle_is_null(cfgkit_handle handle) { return handle.module == nullptr; }

bool cfgkit_handle_same(cfgkit_handle left, cfgkit_handle right) {
  return left.module == right.module && left.function == right.function && left.id == right.id;
}

const char* cfgkit_version() { return Wrap(kVersion).data; }
void cfgkit_free(void* memory) { delete[] static_cast<char*>(memory); }

cfgkit_module* cfgkit_read(const void* bytes, size_t size, const char* name, char** error) {
  return Read(CopyOf(bytes, size, name), std::nullopt, error);
}

cfgkit_module* cfgkit_read_nth(const void* bytes, size_t size, const char* name, size_t index,
                               char** error) {
  return Read(CopyOf(bytes, size, name), index, error);
}

cfgkit_module* cfgkit_read_file(const char* path, char** error) {
  return Read(Input::FromFile(path), std::nullopt, error);
}

void cfgkit_module_destroy(cfgkit_module* module) { delete module; }

void cfgkit_allow_unstructured(cfgkit_module* module, bool allow) {
  module->allow_unstructured = allow;
}

void cfgkit_allow_loss(cfgkit_module* module, bool allow) { module->allow_loss = allow; }

bool cfgkit_run_passes(cfgkit_module* module, const char* pipeline, char** error) {
  const absl::StatusOr<Pipeline> passes = Pipeline::Parse(pipeline);
  if (!Succeeded(passes.status(), error)) return false;
  const absl::StatusOr<std::vector<PassResult>> results = passes->Run(
      module->module, {.verify_input = false, .allow_unstructured = module->allow_unstructured});
  if (!Succeeded(results.status(), error)) {
    Install(*module, Module(module->module.dialect()));
    module->module.AddOmission("all that the module held before a pass failed");
    return false;
  }
  for (const PassResult& result : *results) NoteWarnings(*module, result);
  return true;
}

char* cfgkit_print(const cfgkit_module* module, char** error) {
  const absl::StatusOr<std::string> text =
      PrintModule(module->module, {.allow_loss = module->allow_loss, .warn = WarningsOf(*module)});
  return Succeeded(text.status(), error) ? Export(*text) : nullptr;
}

void* cfgkit_write(cfgkit_module* module, size_t* size, char** error) {
  const absl::StatusOr<std::string> bytes =
      WriteModule(module->module, {.warn = WarningsOf(*module),
                                   .allow_loss = module->allow_loss,
                                   .lto_digests = &kLlvmDigests});
  if (!Succeeded(bytes.status(), error)) return nullptr;
  *size = bytes->size();
  return Export(*bytes);
}

const char* cfgkit_warnings(const cfgkit_module* module) { return module->warnings.c_str(); }

cfgkit_string cfgkit_module_triple(const cfgkit_module* module) {
  return Wrap(module->module.header().triple);
}

cfgkit_string cfgkit_module_data_layout(const cfgkit_module* module) {
  return Wrap(module->module.header().data_layout);
}

uint32_t cfgkit_global_count(const cfgkit_module* module) { return module->module.global_count(); }

cfgkit_value cfgkit_global_at(const cfgkit_module* module, uint32_t index) {
  if (index >= cfgkit_global_count(module)) return {};
  return Wrap({module, CFGKIT_NONE, 0}, ValueId(GlobalId(index)));
}

cfgkit_value cfgkit_find_global(const cfgkit_module* module, const char* name) {
  return cfgkit_global_at(module, module->module.FindGlobal(name).index());
}

}  // extern "C"
}  // namespace cfgkit::c_api
