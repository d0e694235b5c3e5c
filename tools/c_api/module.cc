// The C API's modules: running passes, output, and what a module says about itself.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bitcode/assembly/printer.h"
#include "bitcode/lto/llvm_digests.h"
#include "bitcode/write/writer.h"
#include "cfg/support/version.h"
#include "passes/convert/convert.h"
#include "passes/pipeline.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {
namespace {

auto WarningsOf(const cfgkit_module& owner) {
  return [&owner](std::string_view warning) { owner.Warn(warning); };
}

void NoteWarnings(cfgkit_module& owner, const PassResult& result) {
  for (const Remark& remark : result.remarks) {
    std::string warning = result.name + ": ";
    if (remark.function) {
      warning.append("@").append(owner.module.global(remark.function).name).append(": ");
    }
    owner.Warn(warning + remark.message);
  }
}

int UsefulThreads(uint32_t asked) {
  return std::max(1U, std::min(asked, std::thread::hardware_concurrency()));
}

absl::Status RunPasses(cfgkit_module& owner, const char* text, const cfgkit_pass_options& options,
                       bool keeps_unstructured) {
  const absl::StatusOr<Pipeline> pipeline = Pipeline::Parse(text);
  if (!pipeline.ok()) return pipeline.status();
  if (absl::Status sound = owner.CheckSound(); !sound.ok()) return sound;
  const GlobalId function = IdOf(options.function).global();
  owner.NotePasses();
  const absl::StatusOr<std::vector<PassResult>> results =
      pipeline->Run(owner.module, {.threads = UsefulThreads(options.threads),
                                   .verify_input = false,
                                   .ignore_optnone = options.ignore_optnone,
                                   .only_function = function,
                                   .allow_unstructured = owner.allow_unstructured});
  if (results.ok()) {
    for (const PassResult& result : *results) NoteWarnings(owner, result);
  } else if (!keeps_unstructured || !IsUnstructuredError(results.status())) {
    owner.Empty("a pass failed");
  }
  return results.status();
}

}  // namespace

extern "C" {

const char* cfgkit_version() { return Literal(kVersion); }
void cfgkit_free(void* memory) { delete[] static_cast<char*>(memory); }

void cfgkit_module_destroy(cfgkit_module* module) { delete module; }

void cfgkit_allow_unstructured(cfgkit_module* module, bool allow) {
  module->allow_unstructured = allow;
}

void cfgkit_allow_loss(cfgkit_module* module, bool allow) { module->allow_loss = allow; }

bool cfgkit_run_passes(cfgkit_module* module, const char* pipeline, char** error) {
  return Succeeded(RunPasses(*module, pipeline, {}, /*keeps_unstructured=*/false), error);
}

bool cfgkit_run_passes_with(cfgkit_module* module, const char* pipeline,
                            const cfgkit_pass_options* options, char** error) {
  const cfgkit_value function = options->function;
  return Require(CFGKIT_IS_NULL(function) ||
                     (function.handle.module == module && BodyOf(function) != nullptr),
                 "the function to change is no definition of this module", error) &&
         Succeeded(RunPasses(*module, pipeline, *options, /*keeps_unstructured=*/true), error);
}

bool cfgkit_convert(cfgkit_module* module, uint32_t release, char** error) {
  constexpr uint32_t kOldest = MajorOf(kOldestConversionTarget);
  constexpr uint32_t kNewest = MajorOf(kNewestLlvm);
  if (release < kOldest || release > kNewest) {
    return Fail(absl::StrCat("a module can be converted to LLVM ", kOldest, " to ", kNewest,
                             ", and not to ", release),
                error);
  }
  if (!cfgkit_verify(module, error)) return false;
  module->NotePasses();
  const absl::Status status =
      ConvertModule(
          module->module, Llvm(release),
          {.allow_loss = module->allow_loss, .warn = WarningsOf(*module), .verify_input = false})
          .status();
  status.ok() ? module->NoteNewTables() : module->Empty("a conversion failed");
  return Succeeded(status, error);
}

bool cfgkit_module_is_emptied(const cfgkit_module* module) { return module->is_emptied; }

bool cfgkit_verify(const cfgkit_module* module, char** error) {
  return Succeeded(module->CheckSound(), error);
}

char* cfgkit_print(const cfgkit_module* module, char** error) {
  if (!cfgkit_verify(module, error)) return nullptr;
  const absl::StatusOr<std::string> text =
      PrintModule(module->module, {.allow_loss = module->allow_loss, .warn = WarningsOf(*module)});
  return Succeeded(text.status(), error) ? Export(*text) : nullptr;
}

void* cfgkit_write(cfgkit_module* module, size_t* size, char** error) {
  if (!cfgkit_verify(module, error)) return nullptr;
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

cfgkit_string cfgkit_module_source_filename(const cfgkit_module* module) {
  return Wrap(module->module.header().source_filename);
}

cfgkit_string cfgkit_module_producer(const cfgkit_module* module) {
  return Wrap(module->module.header().producer);
}

uint32_t cfgkit_module_dialect(const cfgkit_module* module) {
  return static_cast<uint32_t>(module->module.dialect().version);
}

uint32_t cfgkit_global_count(const cfgkit_module* module) { return module->module.global_count(); }

cfgkit_value cfgkit_global_at(const cfgkit_module* module, uint32_t index) {
  if (index >= cfgkit_global_count(module)) return {};
  return Wrap(Inside(*module), GlobalId(index));
}

uint32_t* cfgkit_outline_globals(const cfgkit_module* module, size_t* count) {
  std::vector<uint32_t> words;
  for (const GlobalId id : module->module.globals()) {
    const cfgkit_value global = Wrap(Inside(*module), id);
    words.insert(words.end(),
                 {CFGKIT_ID(global), cfgkit_kind_of(global), cfgkit_is_declaration(global)});
  }
  return Export(words, count);
}

cfgkit_value cfgkit_find_global(const cfgkit_module* module, const char* name) {
  return Wrap(Inside(*module), module->module.FindGlobal(name));
}

}  // extern "C"
}  // namespace cfgkit::c_api
