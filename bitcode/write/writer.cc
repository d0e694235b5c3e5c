#include "bitcode/write/writer.h"

#include <span>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bitcode/bulk.h"
#include "bitcode/losses.h"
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
  ModuleWriter(const Module& module, const Survey& survey, ModuleNumbering numbering)
      : module_(module),
        survey_(survey),
        numbering_(std::move(numbering)),
        metadata_(module, survey),
        out_(stream_),
        globals_(out_, module, numbering_) {}

  absl::Status Write(std::span<const GlobalId> functions, int threads, const ByteSink& sink) {
    stream_.WriteMagic(kBitcodeMagic);
    if (numbering_.version >= Llvm(3, 8)) WriteIdentification();
    out_.Enter(block_id::kModule);
    CFGKIT_RETURN_IF_ERROR(WriteTables());
    const size_t tables_end = stream_.bytes().size();

    CFGKIT_ASSIGN_OR_RETURN(const std::vector<std::string> bodies,
                            EncodeBodies(functions, threads));
    uint64_t body_bytes = 0;
    for (const std::string& body : bodies) body_bytes += body.size();
    CFGKIT_RETURN_IF_ERROR(CheckLimit("the length of the bitcode in bytes",
                                      tables_end + body_bytes + sizeof(uint32_t),
                                      internal::kMaxStreamBytes - 1));
    stream_.EndBlock(body_bytes);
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

  void WriteStringTable() {
    Records<shapes::kStringTable> out(stream_);
    out.Enter(block_id::kStrtab);
    // LLVM takes an empty table for a missing one.
    out.Emit<table_code::kBlob>(globals_.string_table().empty() ? " " : globals_.string_table());
    out.End();
  }

  absl::StatusOr<std::vector<std::string>> EncodeBodies(std::span<const GlobalId> functions,
                                                        int threads) const {
    const absl::StatusOr<DataLayout> layout = DataLayout::Of(module_);
    const ModuleContext context = {module_, survey_, numbering_, metadata_,
                                   layout.ok() ? layout->alloca_address_space() : 0};
    std::vector<std::string> bodies(functions.size());
    CFGKIT_RETURN_IF_ERROR(RunInParallel(functions.size(), threads, [&](WorkQueue& queue) {
      StreamWriter stream(Records<shapes::kModule>::kIdWidth);
      BodyWriter writer(stream, context);
      BodyLoader loader(module_);
      queue.Drain([&](size_t job) -> absl::Status {
        CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(functions[job]));
        stream.Clear();
        CFGKIT_RETURN_IF_ERROR(writer.Write(*body));
        bodies[job] = stream.bytes();
        return absl::OkStatus();
      });
    }));
    return bodies;
  }

  const Module& module_;
  const Survey& survey_;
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
  CFGKIT_RETURN_IF_ERROR(CheckLosses(OmissionsOf(module), options.allow_loss, options.warn));
  if (module.lto_summary() != nullptr && options.warn) {
    options.warn("the output leaves out the ThinLTO summary");
  }
  return write::ModuleWriter(module, survey, std::move(numbering))
      .Write(functions, options.threads, sink);
}

absl::StatusOr<std::string> WriteModule(const Module& module, const WriteOptions& options) {
  std::string bytes;
  CFGKIT_RETURN_IF_ERROR(WriteModule(module, AppendTo(bytes), options));
  return bytes;
}

}  // namespace cfgkit
