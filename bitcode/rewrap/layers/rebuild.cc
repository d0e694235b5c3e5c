#include "bitcode/rewrap/layers/rebuild.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/compression/compression.h"
#include "bitcode/container/format.h"
#include "bitcode/container/layer.h"
#include "bitcode/rewrap/layers/rewriters.h"
#include "bitcode/rewrap/layers/splices.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::rewrap {
namespace {

using container::kNoLayer;
using container::LayerKind;

ModuleSource SourceOf(const FoundModule& module, bool is_new) {
  return {module.stream, module.stream.substr(module.offset, module.size), module.string_table,
          is_new};
}

absl::Status FindSource(std::string_view bytes, bool assembly, ModuleSource& source) {
  if (assembly) {
    if (!container::IsText(bytes)) return absl::InvalidArgumentError("it must be assembly");
    source = {bytes, bytes, {}, true};
    return absl::OkStatus();
  }
  const FileContents contents = FindModules(bytes);
  CFGKIT_RETURN_IF_ERROR(contents.status);
  if (contents.modules.size() != 1 || contents.modules.front().assembly) {
    return absl::InvalidArgumentError("it must be the bitcode of one module");
  }
  source = SourceOf(contents.modules.front(), true);
  return absl::OkStatus();
}

class Rebuilder {
 public:
  Rebuilder(std::string_view file, const FileContents& contents, const Context& context)
      : contents_(contents), context_(context), first_new_(contents.layers.size(), kNone) {
    for (const FoundModule& module : contents.modules) sources_.push_back(SourceOf(module, false));
    for (const container::Layer& layer : contents.layers) splices_.emplace_back(layer.content);
    splices_.emplace_back(file);
  }

  absl::Status Replace(const NewModule& module) {
    const std::string name = "module " + std::to_string(module.index);
    if (module.index >= sources_.size()) return absl::InvalidArgumentError("there is no " + name);
    if (sources_[module.index].is_new) return absl::InvalidArgumentError(name + " is given twice");
    const FoundModule& old = contents_.modules[module.index];
    CFGKIT_RETURN_IF_ERROR(Involve(module.index));
    return internal::InContext("the new " + name,
                               FindSource(module.bytes, old.assembly, sources_[module.index]));
  }

  absl::Status Run(std::string& result) {
    if (contents_.layers.empty()) {
      result = sources_.front().stream;
      return absl::OkStatus();
    }
    if (context_.options.real_dxbc_digest) CFGKIT_RETURN_IF_ERROR(InvolveShaders());
    for (size_t index = contents_.layers.size(); index-- > 0;) {
      if (first_new_[index] == kNone) continue;
      const container::Layer& layer = contents_.layers[index];
      std::string bytes;
      CFGKIT_RETURN_IF_ERROR(CannotRewrite(first_new_[index], Rewrite(index, bytes)));
      splices_[index] = Splices("");
      splices_[layer.parent == kNoLayer ? contents_.layers.size() : layer.parent].Add(
          layer.bytes, std::move(bytes));
    }
    if (splices_.back().empty()) {
      result = splices_.back().old();
      return absl::OkStatus();
    }
    CFGKIT_RETURN_IF_ERROR(splices_.back().Settle());
    result = splices_.back().Apply();
    return Check(result);
  }

 private:
  static constexpr size_t kNone = SIZE_MAX;

  absl::Status CannotRewrite(size_t module, const absl::Status& status) const {
    if (status.ok()) return status;
    return internal::InContext("cannot rewrite " + contents_.modules[module].container, status);
  }

  // Marks the layers round a module for rewriting.
  absl::Status Involve(size_t index) {
    const FoundModule& module = contents_.modules[index];
    if (!module.why_fixed.empty()) {
      return CannotRewrite(index, absl::FailedPreconditionError(std::string(module.why_fixed)));
    }
    for (size_t layer = module.layer; layer != kNoLayer && first_new_[layer] == kNone;
         layer = contents_.layers[layer].parent) {
      first_new_[layer] = index;
    }
    return absl::OkStatus();
  }

  absl::Status InvolveShaders() {
    for (size_t index = 0; index < contents_.modules.size(); ++index) {
      const size_t parent = contents_.layers[contents_.modules[index].layer].parent;
      if (parent == kNoLayer || contents_.layers[parent].kind != LayerKind::kDxbc) continue;
      CFGKIT_RETURN_IF_ERROR(Involve(index));
    }
    return absl::OkStatus();
  }

  absl::Status Rewrite(size_t index, std::string& result) {
    Splices& splices = splices_[index];
    CFGKIT_RETURN_IF_ERROR(splices.Settle());
    switch (const container::Layer& layer = contents_.layers[index]; layer.kind) {
      case LayerKind::kStream:
      case LayerKind::kAssembly:
        return JoinModules(ModulesOf(index), result);
      case LayerKind::kTextBundle:
        result = splices.Apply();
        return absl::OkStatus();
      case LayerKind::kWrapper:
        return RewriteWrapper(splices, result);
      case LayerKind::kArchive:
        return RewriteArchive(splices, context_, result);
      case LayerKind::kUniversal:
        return RewriteUniversal(splices, result);
      case LayerKind::kElf:
        return RewriteElf(splices, result);
      case LayerKind::kBundle:
        return RewriteBundle(splices, result);
      case LayerKind::kCompressedBundle:
        return RewriteCompressedBundle(layer.bytes, splices, result);
      case LayerKind::kOffloadBinary:
        return RewriteOffloadBinary(splices, result);
      case LayerKind::kDxbc:
        return RewriteDxbc(splices, context_, result);
      case LayerKind::kMetallib:
        return RewriteMetallib(splices, result);
      case LayerKind::kThinArchive:
      case LayerKind::kOtherObject:
        break;
    }
    return absl::InternalError("a module in this container should be fixed");
  }

  // They are next to each other.
  std::span<const ModuleSource> ModulesOf(size_t layer) const {
    size_t first = first_new_[layer];
    size_t end = first;
    while (first > 0 && contents_.modules[first - 1].layer == layer) --first;
    while (end < sources_.size() && contents_.modules[end].layer == layer) ++end;
    return std::span(sources_).subspan(first, end - first);
  }

  // An auxiliary module may have been dropped.
  absl::Status Check(std::string_view result) const {
    const FileContents found = FindModules(result, {.decompress = Decompress});
    CFGKIT_RETURN_IF_ERROR(internal::InContext("the result would not load", found.status));
    size_t next = 0;
    bool complete = true;
    for (size_t index = 0; index < sources_.size(); ++index) {
      if (next < found.modules.size() &&
          found.modules[next].container == contents_.modules[index].container &&
          SourceOf(found.modules[next], false).blocks == sources_[index].blocks) {
        ++next;
      } else if (sources_[index].is_new || !contents_.modules[index].auxiliary) {
        complete = false;
      }
    }
    if (complete && next == found.modules.size()) return absl::OkStatus();
    return absl::InvalidArgumentError("cannot be rewritten, as its headers and modules overlap");
  }

  const FileContents& contents_;
  const Context& context_;
  std::vector<ModuleSource> sources_;  // For each module.
  std::vector<Splices> splices_;       // For each layer, and last for the file.
  std::vector<size_t> first_new_;      // For each layer, a module for whose sake it is rewritten.
};

}  // namespace

absl::StatusOr<std::string> Rebuild(std::string_view file, const FileContents& contents,
                                    std::span<const NewModule> modules, const Context& context) {
  Rebuilder rebuilder(file, contents, context);
  for (const NewModule& module : modules) CFGKIT_RETURN_IF_ERROR(rebuilder.Replace(module));
  std::string result;
  CFGKIT_RETURN_IF_ERROR(rebuilder.Run(result));
  return result;
}

}  // namespace cfgkit::rewrap
