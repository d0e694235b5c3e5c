#include "bitcode/write/writer.h"

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bitcode/bulk.h"
#include "bitcode/losses.h"
#include "bitcode/lto/function_summary.h"
#include "bitcode/lto/plan.h"
#include "bitcode/lto/summary_writer.h"
#include "bitcode/ordered_output.h"
#include "bitcode/record_layouts.h"
#include "bitcode/write/attribute_writer.h"
#include "bitcode/write/body_writer.h"
#include "bitcode/write/constant_writer.h"
#include "bitcode/write/global_writer.h"
#include "bitcode/write/limits.h"
#include "bitcode/write/metadata_writer.h"
#include "bitcode/write/numbering.h"
#include "bitcode/write/records.h"
#include "bitcode/write/survey.h"
#include "bitcode/write/type_writer.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/data_layout.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace write {
namespace {

// The tables go into one stream. Each body is a whole number of words and names no position, so any
// thread may encode it; the bodies are spliced in at the end of the module's block.
class ModuleWriter {
 public:
  ModuleWriter(const Module& module, const Survey& survey, ModuleNumbering numbering,
               const lto::Plan& lto)
      : module_(module),
        survey_(survey),
        lto_(lto),
        numbering_(std::move(numbering)),
        metadata_(module, survey),
        out_(stream_),
        globals_(out_, module, numbering_, lto.new_names) {}

  absl::Status Write(std::span<const GlobalId> functions, int threads, const ByteSink& sink) {
    stream_.WriteMagic(kBitcodeMagic);
    if (numbering_.version >= Llvm(3, 8)) WriteIdentification();
    out_.Enter(block_id::kModule);
    const size_t tables_start = stream_.bytes().size();
    CFGKIT_RETURN_IF_ERROR(WriteTables());
    const size_t tables_end = stream_.bytes().size();

    std::vector<lto::FunctionSummary> summaries(lto_.has_summary() ? functions.size() : 0);
    CFGKIT_ASSIGN_OR_RETURN(const std::vector<std::string> bodies,
                            EncodeBodies(functions, threads, summaries));
    if (lto_.has_summary()) {
      lto::WriteSummary(module_, lto_, functions, summaries, stream_, globals_.string_table());
    }
    if (lto_.old_hash) WriteHash(tables_start, tables_end, bodies);
    uint64_t body_bytes = 0;
    for (const std::string& body : bodies) body_bytes += body.size();
    stream_.EndBlock(body_bytes);
    CFGKIT_RETURN_IF_ERROR(CheckLimit("the length of the bitcode in bytes",
                                      stream_.bytes().size() + body_bytes,
                                      internal::kMaxStreamBytes - 1));
    if (has_string_table()) WriteStringTable();

    OrderedOutput output(sink);
    CFGKIT_RETURN_IF_ERROR(output.Append(stream_.bytes().substr(0, tables_end)));
    for (const std::string& body : bodies) CFGKIT_RETURN_IF_ERROR(output.Append(body));
    CFGKIT_RETURN_IF_ERROR(output.Append(stream_.bytes().substr(tables_end)));
    return output.Flush();
  }

 private:
  bool has_string_table() const { return module_.dialect().Has(Feature::kStringTable); }

  // Readers take the dialect from the producer, so a module that was read keeps its own.
  void WriteIdentification() {
    std::string producer = module_.header().producer;
    if (producer.empty() && module_.body_source() == nullptr) {
      producer = absl::StrCat("LLVM", MajorOf(numbering_.version), ".", MinorOf(numbering_.version),
                              ".0-cfgkit");
    }
    Records<shapes::kNone> out(stream_);
    out.Enter(block_id::kIdentification);
    out.Emit(identification_code::kString, producer);
    (out << 0).Emit(identification_code::kEpoch);
    out.End();
  }

  // They end with a block, and so on a word.
  absl::Status WriteTables() {
    out_ << (has_string_table() ? layout::kNamesInStringTable : layout::kRelativeOperands);
    out_.Emit(module_code::kVersion);
    WriteBlockInfo();
    // Attributes came first until LLVM 9 let them name types.
    const bool types_first = numbering_.version >= Llvm(9);
    if (types_first) WriteTypes(stream_, module_.types(), numbering_);
    CFGKIT_RETURN_IF_ERROR(
        WriteAttributes(stream_, module_.attributes(), survey_.attribute_lists, numbering_));
    if (!types_first) WriteTypes(stream_, module_.types(), numbering_);
    WriteHeader();
    globals_.WriteGlobals();

    const ValueNumbers values(module_, numbering_);
    ConstantWriter(stream_, module_, numbering_, values).Write(IrView(module_));
    MetadataWriter(stream_, numbering_, values, metadata_).WriteModule(module_);
    if (!module_.bundle_tags().empty()) {
      WriteNames(block_id::kOperandBundleTags, module_.bundle_tags());
    }
    if (module_.sync_scopes().size() > kSystemScope + 1) {
      WriteNames(block_id::kSyncScopeNames, module_.sync_scopes());
    }
    globals_.WriteSymbolTable(stream_);
    return absl::OkStatus();
  }

  void WriteBlockInfo() {
    stream_.EnterBlock(block_id::kBlockInfo, bitstream::kTopLevelIdWidth);
    Records<shapes::kNames>::Share(stream_, block_id::kValueSymtab);
    Records<shapes::kConstants>::Share(stream_, block_id::kConstants);
    Records<shapes::kFunction>::Share(stream_, block_id::kFunction);
    Records<shapes::kMetadata>::Share(stream_, block_id::kMetadata);
    Records<shapes::kAttachments>::Share(stream_, block_id::kMetadataAttachment);
    stream_.EndBlock();
  }

  void WriteHeader() {
    const auto write = [&](uint32_t code, std::string_view text) {
      if (!text.empty()) out_.Emit(code, text);
    };
    const ModuleHeader& header = module_.header();
    write(module_code::kTriple, header.triple);
    write(module_code::kDataLayout, header.data_layout);
    globals_.WriteAssembly();
    if (numbering_.version >= Llvm(3, 9)) {
      write(module_code::kSourceFilename, header.source_filename);
    }
  }

  void WriteNames(uint32_t block, std::span<const std::string_view> names) {
    Records<shapes::kNone> out(stream_);
    out.Enter(block);
    for (const std::string_view name : names) out.Emit(name_code::kName, name);
    out.End();
  }

  // Of the names, and of all that the module's block holds so far.
  void WriteHash(size_t tables_start, size_t tables_end, std::span<const std::string> bodies) {
    std::vector<std::string_view> pieces = {
        globals_.string_table(), stream_.bytes().substr(tables_start, tables_end - tables_start)};
    pieces.insert(pieces.end(), bodies.begin(), bodies.end());
    pieces.push_back(stream_.bytes().substr(tables_end));
    for (const uint32_t word : lto_.HashOf(pieces)) out_ << word;
    out_.Emit(module_code::kHash);
  }

  void WriteStringTable() {
    Records<shapes::kStringTable> out(stream_);
    out.Enter(block_id::kStrtab);
    const std::string_view names = globals_.string_table();
    // LLVM takes an empty table for a missing one.
    out.Emit<table_code::kBlob>(names.empty() ? " " : names);
    out.End();
  }

  // If the module gets a summary, this also fills `summaries` while each body is at hand.
  absl::StatusOr<std::vector<std::string>> EncodeBodies(
      std::span<const GlobalId> functions, int threads,
      std::span<lto::FunctionSummary> summaries) const {
    const absl::StatusOr<DataLayout> layout = DataLayout::Of(module_);
    const ModuleContext context = {module_, survey_, numbering_, metadata_,
                                   layout.ok() ? layout->alloca_address_space() : 0};
    std::vector<std::string> bodies(functions.size());
    CFGKIT_RETURN_IF_ERROR(RunInParallel(functions.size(), threads, [&](WorkQueue& queue) {
      StreamWriter stream(Records<shapes::kModule>::kIdWidth);
      BodyWriter writer(stream, context);
      BodyLoader loader(module_);
      std::optional<lto::FunctionSummarizer> summarizer;
      if (lto_.has_summary()) summarizer.emplace(module_, lto_);
      queue.Drain([&](size_t job) -> absl::Status {
        CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(functions[job]));
        stream.Clear();
        CFGKIT_RETURN_IF_ERROR(writer.Write(*body));
        bodies[job] = stream.bytes();
        if (summarizer) summaries[job] = summarizer->Summarize(*body);
        return absl::OkStatus();
      });
    }));
    return bodies;
  }

  const Module& module_;
  const Survey& survey_;
  const lto::Plan& lto_;
  ModuleNumbering numbering_;
  const MetadataNumbers metadata_;
  StreamWriter stream_;
  Records<shapes::kModule> out_;
  GlobalWriter globals_;
};

}  // namespace
}  // namespace write

absl::Status WriteModule(const Module& module, const ByteSink& sink, const WriteOptions& options) {
  const std::vector<GlobalId> functions = module.DefinedFunctions();
  CFGKIT_ASSIGN_OR_RETURN(const write::Survey survey,
                          write::SurveyModule(module, functions, options.threads));
  CFGKIT_ASSIGN_OR_RETURN(write::ModuleNumbering numbering,
                          write::ModuleNumbering::Of(module, survey));
  CFGKIT_RETURN_IF_ERROR(write::CheckTableLimits(module, numbering.type_order));
  const lto::Plan lto = lto::Plan::For(module, options.lto_digests);
  std::vector<std::string> losses = OmissionsOf(module);
  losses.insert(losses.end(), lto.losses.begin(), lto.losses.end());
  CFGKIT_RETURN_IF_ERROR(CheckLosses(losses, options.allow_loss, options.warn));
  return write::ModuleWriter(module, survey, std::move(numbering), lto)
      .Write(functions, options.threads, sink);
}

absl::StatusOr<std::string> WriteModule(const Module& module, const WriteOptions& options) {
  std::string bytes;
  CFGKIT_RETURN_IF_ERROR(WriteModule(module, AppendTo(bytes), options));
  return bytes;
}

}  // namespace cfgkit
