// From a file of any kind to a module: bitcode in any container, or assembly.
//
//   absl::StatusOr<Module> module = LoadModuleFile("shader.dxil");

#ifndef BITCODE_LOAD_LOAD_H_
#define BITCODE_LOAD_LOAD_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/container/container.h"
#include "bitcode/load/input.h"
#include "bitcode/read/reader.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/module.h"

namespace cfgkit {

struct LoadOptions {
  // Which module, from 0. It may be left out unless the file has several.
  std::optional<size_t> module = std::nullopt;
  // For bitcode.
  ReadOptions read = {};
  // For assembly: see `ParseOptions::dialect`.
  std::optional<LlvmVersion> dialect = std::nullopt;
  // Whether assembly is verified as it is loaded, which shows a fault at its line.
  bool verify_assembly = true;
  // For compressed bundles and thin archives. `ModuleFile` takes it on construction instead.
  FindOptions find = {};
};

// Errors start with the input's name. Bitcode is not verified yet; a Pipeline does that.
absl::StatusOr<Module> LoadModule(const Input& input, const LoadOptions& options = {});
absl::StatusOr<Module> LoadModuleFile(const std::string& path, const LoadOptions& options = {});

// For going through all the modules of a file.
class ModuleFile {
 public:
  // Finds the modules, and decodes none.
  explicit ModuleFile(Input input, FindOptions options = {});

  // Whether the file is undamaged, as far as finding its modules shows, and has any.
  const absl::Status& status() const { return contents_.status; }
  // How many of `modules()` come before any damage, and so may be loaded by number.
  size_t sound_count() const;
  // Whether the whole file is one module's text. For a bundle, see `FoundModule::assembly`.
  bool is_assembly() const { return is_assembly_; }
  std::span<const FoundModule> modules() const { return contents_.modules; }
  const FileContents& contents() const { return contents_; }
  const Input& input() const { return input_; }

  // The index that `LoadOptions::module` stands for. If it stands for none, the error lists the
  // choices and is kFailedPrecondition.
  absl::StatusOr<size_t> Choose(std::optional<size_t> module) const;

  // What messages call a module: the input's name, and its place if there are several.
  std::string NameOf(size_t index) const;

  absl::StatusOr<Module> Load(const LoadOptions& options = {}) const;

 private:
  absl::StatusOr<Module> Read(size_t index, const ReadOptions& options) const;
  std::string ListChoices() const;

  Input input_;
  bool is_assembly_;
  FileContents contents_;
};

}  // namespace cfgkit

#endif  // BITCODE_LOAD_LOAD_H_
