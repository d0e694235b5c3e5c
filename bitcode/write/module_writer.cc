#include "bitcode/write/module_writer.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bitcode/bulk.h"
#include "bitcode/losses.h"
#include "bitcode/lto/function_summary.h"
#include "bitcode/lto/plan.h"
#include "bitcode/write/attribute_writer.h"
#include "bitcode/write/block_addresses.h"
#include "bitcode/write/body_writer.h"
#include "bitcode/write/limits.h"
#include "bitcode/write/numbering.h"
#include "bitcode/write/survey.h"
#include "bitcode/write/table_writer.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/data_layout.h"
#include "cfg/support/parallel.h"
#include "cfg/support/slab.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::write {

struct ModuleWriter::State {
  State(const Module& module, WriteOptions options, std::vector<GlobalId> functions, Survey survey)
      : module(module),
        options(std::move(options)),
        functions(std::move(functions)),
        survey(std::move(survey)),
        numbering(module, std::ranges::any_of(this->survey.block_addresses,
                                              [](const auto& use) { return !use.user; })),
        metadata(module, this->survey.metadata),
        lto(lto::Plan::For(module, this->options.lto_digests)),
        tables(module, numbering, lto),
        constant_meter(module),
        bodies(this->functions.size()),
        slabs(bodies.size()),
        summaries(lto.has_summary() ? bodies.size() : 0) {}

  const Module& module;
  const WriteOptions options;
  const std::vector<GlobalId> functions;
  Survey survey;
  // Whether the survey covers all bodies.
  bool is_settled = false;
  ModuleNumbering numbering;
  MetadataNumbers metadata;
  AttributeWriter attributes;
  const lto::Plan lto;
  TableWriter tables;
  std::atomic_flag globals_taken;
  ConstantMeter constant_meter;
  uint32_t alloca_address_space = 0;

  // By job.
  std::vector<std::string_view> bodies;
  std::vector<internal::Slab> slabs;
  std::vector<lto::FunctionSummary> summaries;
  std::vector<LabelPositions> labels;  // Of those that were encoded before all was settled.

  std::mutex mutex;  // For the rest.
  std::map<size_t, Body> kept;
  Survey encoded;  // What the tables and the encoded bodies use, without the types.
};

class ModuleWriter::Encoder::Worker {
 public:
  explicit Worker(State& state)
      : state_(state),
        context_{state.module, state.numbering, state.metadata, state.survey.block_addresses,
                 state.alloca_address_space},
        stream_(Records<shapes::kModule>::kIdWidth),
        writer_(stream_, context_),
        meter_(&state.constant_meter) {
    if (state.lto.has_summary()) summarizer_.emplace(state.module, state.lto);
  }

  ~Worker() {
    if (state_.is_settled) return;
    const std::scoped_lock lock(state_.mutex);
    writer_.AddUsesTo(state_.encoded);
  }

  absl::Status Encode(size_t job, const Body& body) {
    CFGKIT_RETURN_IF_ERROR(meter_.Check(body.constants(), Owner::kBody));
    if (!state_.is_settled && (TakesAddress(body) || body.label_count() != 0))
      return Keep(job, body);
    CFGKIT_RETURN_IF_ERROR(writer_.Write(body));
    if (writer_.lacks_type()) return Keep(job, body);

    const std::string_view bytes = stream_.bytes();
    state_.slabs[job] = slabs_.Allocate(bytes.size());
    void* copy = std::memcpy(state_.slabs[job].data(), bytes.data(), bytes.size());
    state_.bodies[job] = {static_cast<const char*>(copy), bytes.size()};
    if (summarizer_) state_.summaries[job] = summarizer_->Summarize(body);
    if (!state_.is_settled) state_.labels[job] = LabelPositions(body);
    return absl::OkStatus();
  }

 private:
  absl::Status Keep(size_t job, const Body& body) {
    if (state_.is_settled) return absl::InternalError("a body has a type that was not surveyed");
    Body copy = body.Clone();
    const std::scoped_lock lock(state_.mutex);
    state_.kept.emplace(job, std::move(copy));
    return absl::OkStatus();
  }

  State& state_;
  const ModuleContext context_;
  StreamWriter stream_;
  BodyWriter writer_;
  ConstantMeter meter_;
  std::optional<lto::FunctionSummarizer> summarizer_;
  internal::SlabPool slabs_;
};

ModuleWriter::Encoder::Encoder(ModuleWriter& writer)
    : worker_(std::make_unique<Worker>(*writer.state_)) {}
ModuleWriter::Encoder::~Encoder() = default;

absl::Status ModuleWriter::Encoder::Encode(size_t job, const Body& body) {
  return worker_->Encode(job, body);
}

ModuleWriter::ModuleWriter(std::unique_ptr<State> state) : state_(std::move(state)) {}
ModuleWriter::ModuleWriter(ModuleWriter&&) noexcept = default;
ModuleWriter::~ModuleWriter() = default;

std::span<const GlobalId> ModuleWriter::functions() const { return state_->functions; }

void ModuleWriter::WriteAhead() {
  const bool has_block_address = state_->numbering.index_of_one != kUnnumbered;
  if (!has_block_address && !state_->globals_taken.test_and_set()) state_->tables.WriteGlobals();
}

absl::StatusOr<ModuleWriter> ModuleWriter::Start(const Module& module, Numbers numbers,
                                                 const WriteOptions& options) {
  std::vector<GlobalId> functions = module.DefinedFunctions();
  Survey of_tables;
  CFGKIT_ASSIGN_OR_RETURN(Survey survey, numbers == Numbers::kFromInput
                                             ? SurveyInput(module, of_tables)
                                             : SurveyModule(module, functions, options.threads));
  auto state = std::make_unique<State>(module, options, std::move(functions), std::move(survey));
  CFGKIT_RETURN_IF_ERROR(state->constant_meter.Check(module.constants(), Owner::kModule));
  state->numbering.AddTypes(module.types(), state->survey.types);
  CFGKIT_RETURN_IF_ERROR(state->attributes.Prepare(
      module.attributes(), state->survey.attribute_lists, state->numbering));
  if (const absl::StatusOr<DataLayout> layout = DataLayout::Of(module); layout.ok()) {
    state->alloca_address_space = layout->alloca_address_space();
  }
  state->is_settled = numbers == Numbers::kFromBodies;
  if (state->is_settled) {
    BodyLoader loader(module);
    CFGKIT_RETURN_IF_ERROR(
        NumberAddressedBlocks(module, state->survey.block_addresses, state->numbering,
                              [&](GlobalId function) -> absl::StatusOr<LabelPositions> {
                                CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(function));
                                return LabelPositions(*body);
                              }));
  } else {
    state->labels.resize(state->functions.size());
    state->encoded = std::move(of_tables);
  }
  return ModuleWriter(std::move(state));
}

// Their new types are numbered in the order of the functions, whichever thread met them first.
absl::Status ModuleWriter::EncodeKeptBodies() {
  State& state = *state_;
  std::vector<size_t> jobs;
  std::vector<const Body*> bodies;
  for (const auto& [job, body] : state.kept) {
    jobs.push_back(job);
    bodies.push_back(&body);
    state.labels[job] = LabelPositions(body);
  }
  state.survey = SurveyRest(state.module, bodies, state.encoded);
  state.attributes.KeepOnly(state.survey.attribute_lists, state.numbering);
  state.numbering.AddTypes(state.module.types(), state.survey.types);
  CFGKIT_RETURN_IF_ERROR(NumberAddressedBlocks(
      state.module, state.survey.block_addresses, state.numbering, [&](GlobalId function) {
        return state
            .labels[std::ranges::lower_bound(state.functions, function) - state.functions.begin()];
      }));
  state.is_settled = true;
  return RunInParallel(jobs.size(), state.options.threads, [&](WorkQueue& queue) {
    Encoder encoder(*this);
    queue.Drain([&](size_t index) { return encoder.Encode(jobs[index], *bodies[index]); });
  });
}

absl::Status ModuleWriter::Finish(const ByteSink& sink) {
  State& state = *state_;
  if (!state.is_settled) CFGKIT_RETURN_IF_ERROR(EncodeKeptBodies());
  CFGKIT_RETURN_IF_ERROR(CheckTableLimits(state.module, state.numbering.type_order));
  std::vector<std::string> losses = OmissionsOf(state.module);
  losses.insert(losses.end(), state.lto.losses.begin(), state.lto.losses.end());
  CFGKIT_RETURN_IF_ERROR(CheckLosses(losses, state.options.allow_loss, state.options.warn));

  TableWriter& tables = state.tables;
  tables.WriteTables(state.attributes, state.metadata, state.survey.metadata);
  if (state.lto.has_summary()) tables.WriteSummary(state.functions, state.summaries);
  return tables.Finish(state.bodies, sink);
}

}  // namespace cfgkit::write
