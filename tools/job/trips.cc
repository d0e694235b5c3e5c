#include "tools/job/trips.h"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "cfg/analysis/gpu/call_surveyor.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_macros.h"
#include "passes/step_runner.h"
#include "tools/job/stopwatch.h"

namespace cfgkit::job {
namespace {

// The stages of a trip, in order. Each pass has two: itself, and the verifier's look at its work.
using Stage = uint32_t;
constexpr Stage kDecode = 0;
constexpr Stage kVerify = 1;
constexpr Stage StageOfPass(size_t step) { return 2 + 2 * step; }

// The error of the earliest stage, and there of the earliest function. Any thread may use it.
class FirstError {
 public:
  // Whether an error here would still come first.
  bool Allows(Stage stage, size_t job) const {
    return RankOf(stage, job) < rank_.load(std::memory_order_relaxed);
  }
  // Returns whether `status` is OK.
  bool Note(Stage stage, size_t job, absl::Status status) {
    if (status.ok()) return true;
    const std::scoped_lock lock(mutex_);
    if (Allows(stage, job)) {
      rank_ = RankOf(stage, job);
      error_ = std::move(status);
    }
    return false;
  }
  // For when the threads are done.
  absl::Status UpTo(Stage stage) const { return rank_ >> 32 <= stage ? error_ : absl::OkStatus(); }

 private:
  static uint64_t RankOf(Stage stage, size_t job) { return uint64_t{stage} << 32 | job; }

  std::atomic<uint64_t> rank_ = UINT64_MAX;
  std::mutex mutex_;
  absl::Status error_;
};

// What all threads share.
struct Tour {
  Stage encode_stage() const { return StageOfPass(steps.size()); }

  const Module& module;
  const std::span<const internal::Step> steps;
  write::ModuleWriter* const writer;
  const JobOptions& options;
  const std::span<const GlobalId> functions;
  // While a GPU's calls are being surveyed.
  internal::CallSurveyor* surveyor = nullptr;
  FirstError error = {};

  std::mutex mutex = {};  // For the rest.
  std::vector<size_t> postponed = {};
  std::vector<PassResult> results = std::vector<PassResult>(steps.size());
  std::vector<double> seconds = std::vector<double>(encode_stage() + 1);  // By stage.
  size_t heap_bytes = 0;
};

// One thread's working memory.
class Traveller {
 public:
  // A function is verified and measured on its first trip alone.
  Traveller(Tour& tour, bool is_first_trip)
      : tour_(tour),
        options_(tour.options.pipeline),
        is_first_trip_(is_first_trip),
        watch_(tour.options.costs != nullptr),
        loader_(tour.module),
        verifier_(tour.module),
        seconds_(tour.seconds.size()) {
    runners_.reserve(tour.steps.size());
    for (const internal::Step& step : tour.steps)
      runners_.emplace_back(step, tour.module, options_);
    if (tour.writer == nullptr) return;
    encoder_.emplace(*tour.writer);
    tour.writer->WriteAhead();
    seconds_[tour.encode_stage()] += watch_.Lap();
  }

  void Travel(size_t job) {
    job_ = job;
    Body* body = nullptr;
    const auto decode = [&]() -> absl::Status {
      CFGKIT_ASSIGN_OR_RETURN(body, loader_.Decode(tour_.functions[job]));
      return absl::OkStatus();
    };
    if (!Do(kDecode, decode) || (is_first_trip_ && !Admit(*body))) return;
    if (!options_.only_function || options_.only_function == body->function()) {
      if (needs_survey_) return postponed_.push_back(job);
      if (!Transform(*body)) return;
    }
    if (encoder_) Do(tour_.encode_stage(), [&] { return encoder_->Encode(job, *body); });
  }

  // `share` is this thread's part in a phase's time.
  void Report(double share) {
    const std::scoped_lock lock(tour_.mutex);
    for (size_t step = 0; step < runners_.size(); ++step) runners_[step].AddTo(tour_.results[step]);
    for (Stage stage = 0; stage < seconds_.size(); ++stage) {
      tour_.seconds[stage] += seconds_[stage] * share;
    }
    tour_.heap_bytes += heap_bytes_;
    tour_.postponed.insert(tour_.postponed.end(), postponed_.begin(), postponed_.end());
  }

 private:
  // Returns whether the trip goes on.
  template <typename Work>
  bool Do(Stage stage, Work work) {
    if (!tour_.error.Allows(stage, job_)) return false;
    const bool ok = tour_.error.Note(stage, job_, work());
    seconds_[stage] += watch_.Lap();
    return ok;
  }

  bool Admit(const Body& body) {
    if (tour_.options.costs != nullptr) {
      heap_bytes_ += sizeof(Body) + body.Clone().HeapBytes();
      watch_.Lap();
    }
    const auto verify = [&] { return verifier_.Verify(tour_.module, body); };
    if (options_.verify_input && !Do(kVerify, verify)) return false;
    needs_survey_ = tour_.surveyor != nullptr && tour_.surveyor->Add(body);
    return true;
  }

  bool Transform(Body& body) {
    for (size_t step = 0; step < runners_.size(); ++step) {
      if (!Do(StageOfPass(step), [&] { return runners_[step].Run(body); })) return false;
      const auto verify = [&] {
        return Blame(tour_.steps[step], verifier_.Verify(tour_.module, body));
      };
      if (options_.verify_each && !Do(StageOfPass(step) + 1, verify)) return false;
    }
    return true;
  }

  Tour& tour_;
  const PipelineOptions& options_;
  const bool is_first_trip_;
  Stopwatch watch_;
  BodyLoader loader_;
  BodyVerifier verifier_;
  std::vector<internal::FunctionRunner> runners_;
  std::optional<write::ModuleWriter::Encoder> encoder_;
  size_t job_ = 0;
  bool needs_survey_ = false;
  std::vector<size_t> postponed_;
  std::vector<double> seconds_;
  size_t heap_bytes_ = 0;
};

void TravelAll(Tour& tour, std::span<const size_t> jobs, bool is_first_trip) {
  const size_t threads = std::min<size_t>(std::max(tour.options.pipeline.threads, 1), jobs.size());
  RunInParallel(jobs.size(), static_cast<int>(threads), [&](WorkQueue& queue) {
    Traveller traveller(tour, is_first_trip);
    queue.Drain(
        [&](size_t index) {
          traveller.Travel(jobs[index]);
          return absl::OkStatus();
        },
        WorkQueue::BatchFor(jobs.size()));
    traveller.Report(1.0 / static_cast<double>(threads));
  }).IgnoreError();
}

}  // namespace

// On a GPU, a function whose analyses read the survey of calls waits for it, and is decoded again.
absl::StatusOr<std::vector<PassResult>> MakeTrips(Module& module,
                                                  std::span<const GlobalId> functions,
                                                  const Pipeline& pipeline,
                                                  write::ModuleWriter* writer,
                                                  const JobOptions& options) {
  Tour tour = {module, pipeline.steps(), writer, options, functions};
  std::optional<internal::CallSurveyor> surveyor;
  if (!tour.steps.empty() && GpuTargetOf(module) != GpuTarget::kNone) {
    tour.surveyor = &surveyor.emplace(module);
  }
  std::vector<size_t> jobs(tour.functions.size());
  std::iota(jobs.begin(), jobs.end(), 0);
  TravelAll(tour, jobs, /*is_first_trip=*/true);
  CFGKIT_RETURN_IF_ERROR(tour.error.UpTo(kVerify));
  if (!tour.postponed.empty()) {
    CFGKIT_RETURN_IF_ERROR(std::exchange(tour.surveyor, nullptr)->Finish());
    jobs = std::move(tour.postponed);
    std::ranges::sort(jobs);
    TravelAll(tour, jobs, /*is_first_trip=*/false);
  }

  if (JobCosts* costs = options.costs) {
    costs->read_seconds += tour.seconds[kDecode];
    costs->verify_seconds += tour.seconds[kVerify];
    costs->write_seconds += tour.seconds[tour.encode_stage()];
    costs->heap_bytes += tour.heap_bytes;
  }
  for (size_t step = 0; step < tour.steps.size(); ++step) {
    PassResult& result = tour.results[step];
    result.name = tour.steps[step].name;
    result.seconds = tour.seconds[StageOfPass(step)];
    CFGKIT_RETURN_IF_ERROR(tour.error.UpTo(StageOfPass(step)));
    CFGKIT_RETURN_IF_ERROR(EndStep(tour.steps[step], module, options.pipeline, result));
  }
  CFGKIT_RETURN_IF_ERROR(tour.error.UpTo(tour.encode_stage()));
  return std::move(tour.results);
}

}  // namespace cfgkit::job
