#include "tools/c_api/owner.h"

#include <memory>
#include <string>
#include <utility>

#include "cfg/analysis/gpu/call_survey.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"

cfgkit::c_api::FunctionIndex::FunctionIndex(const Module& module, Body& body)
    : editor(module, body), positions(body.block_count(), CFGKIT_NONE) {
  uint32_t position = 0;
  for (BlockId block : body.blocks()) {
    positions[block] = position++;
    has_addressed_blocks |= body.has_address_taken(block);
    for (InstId inst : body.insts(block)) {
      has_funclets |= IsPad(body.opcode(inst)) && body.opcode(inst) != Opcode::kLandingPad;
    }
  }
}

void cfgkit_module::ForgetNames() {
  printed_function_ = named_function_ = {};
  printer_.reset();
}

// A printer takes long to make. It remembers the names of blocks whose addresses it has printed.
void cfgkit_module::NoteEdit(cfgkit::GlobalId function) {
  if (IndexOf(function).has_addressed_blocks) printer_.reset();
  printed_function_ = named_function_ = {};
  is_verified_ = is_surveyed_ = false;
}

void cfgkit_module::NoteNewGlobal() {
  ForgetNames();
  is_verified_ = is_surveyed_ = false;
}

void cfgkit_module::NoteNewBlocks() {
  ForgetNames();
  indexes_.clear();
  catalog_.reset();
  ++body_generation;
}

void cfgkit_module::NotePasses() {
  NoteNewBlocks();
  is_surveyed_ = false;
}

void cfgkit_module::NoteNewTables() {
  NotePasses();
  ++table_generation;
  layout.reset();
  absl::StatusOr<cfgkit::DataLayout> parsed = cfgkit::DataLayout::Of(module);
  if (!parsed.ok()) return Warn(std::string(parsed.status().message()));
  layout = *std::move(parsed);
}

void cfgkit_module::Empty(std::string_view cause) {
  NotePasses();
  module = cfgkit::Module(module.dialect());
  module.AddOmission("all that the module held before " + std::string(cause));
  is_emptied = true;
  NoteNewTables();
}

absl::Status cfgkit_module::CheckSound() const {
  if (is_verified_) return absl::OkStatus();
  CFGKIT_RETURN_IF_ERROR(
      cfgkit::internal::InContext("an edit left the module unsound", cfgkit::Verify(module)));
  is_verified_ = true;
  return absl::OkStatus();
}

absl::Status cfgkit_module::Survey() const {
  if (is_surveyed_) return absl::OkStatus();
  CFGKIT_RETURN_IF_ERROR(CheckSound());
  CFGKIT_RETURN_IF_ERROR(cfgkit::SurveyGpuCalls(module));
  is_surveyed_ = true;
  return absl::OkStatus();
}

cfgkit::c_api::FunctionIndex& cfgkit_module::IndexOf(cfgkit::GlobalId function) const {
  if (function.index() >= indexes_.size()) indexes_.resize(function.index() + 1);
  auto& index = indexes_[function.index()];
  if (!index)
    index = std::make_unique<cfgkit::c_api::FunctionIndex>(module, *module.body(function));
  return *index;
}

cfgkit::FragmentPrinter& cfgkit_module::PrinterFor(cfgkit::GlobalId function) const {
  if (!printer_) printer_.emplace(module);
  if (function && std::exchange(printed_function_, function) != function) {
    printer_->SetBody(*module.body(function));
  }
  return *printer_;
}

const cfgkit::LocalNames& cfgkit_module::NamesOf(cfgkit::GlobalId function) const {
  if (std::exchange(named_function_, function) != function) {
    names_.Compute(module, *module.body(function));
  }
  return names_;
}

// Only a body that is not loaded can fail it.
const cfgkit::DebugCatalog& cfgkit_module::Catalog() const {
  if (!catalog_) catalog_ = *cfgkit::DebugCatalog::Build(module);
  return *catalog_;
}
