// What stands behind a cfgkit_module: the module, and what has been worked out about it.

#ifndef TOOLS_C_API_OWNER_H_
#define TOOLS_C_API_OWNER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/assembly/printer.h"
#include "cfg/analysis/debug_info.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/local_names.h"
#include "cfg/ir/module.h"
#include "tools/c_api/cfgkit.h"

namespace cfgkit::c_api {

// Made at the first question about uses or positions in a function. Edits keep it true.
struct FunctionIndex {
  FunctionIndex(const Module& module, Body& body);

  Editor editor;
  IdMap<BlockId, uint32_t> positions;  // In the layout.
  bool has_funclets = false;
  bool has_addressed_blocks = false;
};

}  // namespace cfgkit::c_api

// Every body is loaded. Questions fill the caches, which is why even they are for one thread.
struct cfgkit_module {
  void Warn(std::string_view warning) const { warnings.append(warning).append("\n"); }

  // Each forgets what such a change outdates. The last three need a sound module, and make handles
  // stale.
  void NoteEdit(cfgkit::GlobalId function);
  void NoteNewGlobal();
  void NoteNewBlocks();  // A body has been rearranged, but makes no new call.
  void NotePasses();
  void NoteNewTables();
  // Drops a module that a failure has left half changed. `cause` is "a pass failed".
  void Empty(std::string_view cause);

  // An error while edits leave the module unsound.
  absl::Status CheckSound() const;
  // The same, and then brings up to date what GPU analyses know of calls.
  absl::Status Survey() const;

  cfgkit::c_api::FunctionIndex& IndexOf(cfgkit::GlobalId function) const;
  // For the ids of a function, or if that is none, only for the module's.
  cfgkit::FragmentPrinter& PrinterFor(cfgkit::GlobalId function) const;
  const cfgkit::LocalNames& NamesOf(cfgkit::GlobalId function) const;
  const cfgkit::DebugCatalog& Catalog() const;

  mutable cfgkit::Module module{cfgkit::Dialect::Of(cfgkit::kNewestLlvm)};
  mutable std::string warnings;
  bool allow_unstructured = false;
  bool allow_loss = false;
  bool is_emptied = false;
  // What a handle must hold: one of the module's tables, and one of a body.
  uint32_t table_generation = 0;
  uint32_t body_generation = 0;
  mutable std::optional<cfgkit::DataLayout> layout;  // None if the module's is malformed.

 private:
  void ForgetNames();

  mutable bool is_verified_ = true;
  mutable bool is_surveyed_ = false;
  mutable std::vector<std::unique_ptr<cfgkit::c_api::FunctionIndex>> indexes_;  // By global.
  mutable std::optional<cfgkit::FragmentPrinter> printer_;
  mutable cfgkit::GlobalId printed_function_;
  mutable cfgkit::LocalNames names_;
  mutable cfgkit::GlobalId named_function_;
  mutable std::optional<cfgkit::DebugCatalog> catalog_;
};

#endif  // TOOLS_C_API_OWNER_H_
