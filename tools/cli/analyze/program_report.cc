#include "tools/cli/analyze/program_report.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "cfg/analysis/debug_info.h"
#include "cfg/analysis/function_size.h"
#include "cfg/analysis/gpu/call_survey.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::cli {
namespace {

bool VerifiesWholeModule(const Module& module, const Sections& sections, const Flags& flags) {
  // What holds of one GPU function depends on the others.
  return !flags.function || ReadsEveryBody(sections, flags) ||
         GpuTargetOf(module) != GpuTarget::kNone;
}

uint32_t SortKeyOf(const FunctionSize& size, const std::string& key) {
  if (key == "blocks") return size.blocks;
  if (key == "instructions") return size.instructions;
  return key == "complexity" ? size.cyclomatic_complexity : size.loop_depth;
}

class ReportWriter {
 public:
  ReportWriter(Program& program, std::span<const ProgramFunctionId> functions,
               const Sections& sections, const Flags& flags, Output& output)
      : program_(program),
        functions_(functions),
        sections_(sections),
        flags_(flags),
        output_(output),
        rows_(functions.size()),
        rows_of_module_(program.module_count()),
        keeps_order_(flags.sort.empty() && !flags.path_to) {
    for (uint32_t row = 0; row < functions.size(); ++row) {
      rows_of_module_[program.graph().function(functions[row]).module].push_back(row);
    }
  }

  absl::Status Run() {
    if (flags_.json) pending_ = R"({"functions":[)";
    const bool needs_bodies = sections_.size() > (Has(sections_, ReportCalls) ? 1 : 0);
    CFGKIT_RETURN_IF_ERROR(needs_bodies ? DescribeBodies() : DescribeFromGraph());
    if (!keeps_order_) {
      std::stable_sort(rows_.begin(), rows_.end(),
                       [](const Row& left, const Row& right) { return left.key > right.key; });
    }
    CFGKIT_RETURN_IF_ERROR(WriteRowsBefore(rows_.size()));
    return output_.Write(pending_ + (flags_.json ? "]}\n" : ""));
  }

  bool wrote_a_row() const { return wrote_a_row_; }

 private:
  struct Row {
    std::string text;  // Empty if it is left out.
    uint32_t key = 0;
  };

  void OpenRow(ProgramFunctionId id, const SourceLocation& location, Report& report) const {
    const ProgramFunction& function = program_.graph().function(id);
    const bool is_one_of_several = program_.module_count() > 1;
    Label label = program_.LabelOf(id);
    label.module = {};
    report.OpenRow("name", label);
    if (flags_.json && flags_.demangle) report.Word("symbol", function.name.Plain());
    if (flags_.json && is_one_of_several) report.Number("id", id.index());
    if (!function.is_defined) {
      report.Flag("only_declared", true);
      return;
    }
    if (flags_.json || is_one_of_several) {
      report.Text("module", program_.module_name(function.module))
          .Word("linkage",
                Spelling(KeywordFamily::kLinkage, static_cast<uint16_t>(function.linkage)));
    }
    report.PlaceOnNewLine(location);
  }

  void DescribeWithoutBody(uint32_t row, Report& report) {
    OpenRow(functions_[row], program_.LocationOf(functions_[row]), report);
    if (Has(sections_, ReportCalls)) ReportCallsOf(program_, functions_[row], report);
    report.Close();
    rows_[row].text = report.TakeRow();
  }

  absl::Status DescribeFromGraph() {
    Report report(flags_.json);
    for (uint32_t row = 0; row < rows_.size(); ++row) {
      DescribeWithoutBody(row, report);
      CFGKIT_RETURN_IF_ERROR(WriteRowsBefore(row + 1));
    }
    return absl::OkStatus();
  }

  // In batches, so that only the text of some modules is held at once.
  absl::Status DescribeBodies() {
    const size_t batch_size = size_t{16} * flags_.threads;
    std::vector<uint32_t> batch;
    for (uint32_t module = 0; module < program_.module_count(); ++module) {
      if (!rows_of_module_[module].empty()) batch.push_back(module);
      if (batch.empty() || (batch.size() < batch_size && module + 1 < program_.module_count())) {
        continue;
      }
      const absl::Status status = program_.ForEach(
          batch, [&](uint32_t index, Module& loaded) { return DescribeModule(index, loaded); });
      if (!status.ok()) return FailAfterFinishedRows(status);
      if (keeps_order_) {
        CFGKIT_RETURN_IF_ERROR(WriteRowsBefore(rows_of_module_[batch.back()].back() + 1));
      }
      batch.clear();
    }
    return absl::OkStatus();
  }

  // The batches depend on the number of threads, and what a failed run has printed must not.
  absl::Status FailAfterFinishedRows(const absl::Status& error) {
    size_t end = next_row_;
    while (end < rows_.size() && is_finished_[program_.graph().function(functions_[end]).module]) {
      ++end;
    }
    if (keeps_order_ && WriteRowsBefore(end).ok() && wrote_a_row_) {
      output_.Write(pending_).IgnoreError();
    }
    return error;
  }

  absl::Status DescribeModule(uint32_t index, Module& module) {
    const bool is_only_module = program_.module_count() == 1;
    if (!is_only_module) CFGKIT_RETURN_IF_ERROR(VerifyForSections(module, sections_, flags_, 1));
    const bool bodies_are_verified = VerifiesWholeModule(module, sections_, flags_);
    std::vector<Kernel> kernels;
    if (Has(sections_, ReportKernel)) {
      CFGKIT_ASSIGN_OR_RETURN(kernels, FindKernels(module));
    }
    std::map<GlobalId, const Kernel*> kernel_of;
    for (const Kernel& kernel : kernels) kernel_of[kernel.function] = &kernel;

    const GpuTarget target = flags_.gpu.empty() ? GpuTargetOf(module) : GpuTargetNamed(flags_.gpu);
    const GlobalNames global_names(module);
    const DebugInfo debug_info(module);
    LocalNames local_names;
    Graph graph;
    BodyLoader loader(module);
    BodyVerifier verifier(module);
    Report report(flags_.json);
    for (const uint32_t row : rows_of_module_[index]) {
      const ProgramFunction& function = program_.graph().function(functions_[row]);
      if (!function.is_defined) {
        DescribeWithoutBody(row, report);
        continue;
      }
      const Kernel* kernel = kernel_of[function.global];
      if (kernel == nullptr && sections_ == Sections{ReportKernel}) continue;
      CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(function.global));
      if (!bodies_are_verified) CFGKIT_RETURN_IF_ERROR(verifier.Verify(module, *body));
      BuildFlowGraph(*body, graph);
      local_names.Compute(module, *body);
      const Subject subject = {.ir = IrView(module, *body),
                               .graph = graph,
                               .global_names = global_names,
                               .local_names = local_names,
                               .target = target,
                               .program = program_,
                               .function = functions_[row],
                               .kernel = kernel};
      OpenRow(functions_[row], debug_info.SubprogramOf(*body).location(), report);
      for (Section* section : sections_) section(subject, report);
      report.Close();
      rows_[row].text = report.TakeRow();
      if (!flags_.sort.empty())
        rows_[row].key = SortKeyOf(MeasureFunction(subject.ir), flags_.sort);
      if (is_only_module && keeps_order_) CFGKIT_RETURN_IF_ERROR(WriteRowsBefore(row + 1));
    }
    is_finished_[index] = 1;
    return absl::OkStatus();
  }

  absl::Status WriteRowsBefore(size_t end) {
    constexpr size_t kBytesAtOnce = size_t{32} << 10;
    while (next_row_ < end) {
      const std::string text = std::move(rows_[next_row_++].text);
      if (text.empty()) continue;
      if (std::exchange(wrote_a_row_, true) && flags_.json) pending_ += ',';
      pending_ += text;
      if (pending_.size() < kBytesAtOnce) continue;
      CFGKIT_RETURN_IF_ERROR(output_.Write(pending_));
      pending_.clear();
    }
    return absl::OkStatus();
  }

  Program& program_;
  std::span<const ProgramFunctionId> functions_;
  const Sections& sections_;
  const Flags& flags_;
  Output& output_;
  std::vector<Row> rows_;  // Parallel to `functions_`, until they are sorted.
  std::vector<std::vector<uint32_t>> rows_of_module_;
  std::vector<uint8_t> is_finished_ = std::vector<uint8_t>(rows_of_module_.size());
  const bool keeps_order_;  // Whether the rows come in order of module.
  size_t next_row_ = 0;
  std::string pending_;
  bool wrote_a_row_ = false;
};

}  // namespace

bool ReadsEveryBody(const Sections& sections, const Flags& flags) {
  return Has(sections, ReportCalls) || Has(sections, ReportKernel) || flags.reachable_from;
}

absl::Status VerifyForSections(Module& module, const Sections& sections, const Flags& flags,
                               int threads) {
  if (!VerifiesWholeModule(module, sections, flags)) return VerifyTables(module);
  CFGKIT_RETURN_IF_ERROR(Verify(module, threads));
  return SurveyGpuCalls(module);
}

absl::Status WriteReport(Program& program, std::span<const ProgramFunctionId> functions,
                         const Sections& sections, const Flags& flags, Console& console,
                         Output& output) {
  ReportWriter writer(program, functions, sections, flags, output);
  CFGKIT_RETURN_IF_ERROR(writer.Run());
  if (sections == Sections{ReportKernel} && !writer.wrote_a_row()) {
    console.Warn("no OpenMP kernel was found");
  }
  return absl::OkStatus();
}

}  // namespace cfgkit::cli
