#include "bitcode/write/table_writer.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bitcode/bulk.h"
#include "bitcode/lto/summary_writer.h"
#include "bitcode/ordered_output.h"
#include "bitcode/record_layouts.h"
#include "bitcode/write/constant_writer.h"
#include "bitcode/write/metadata_writer.h"
#include "bitcode/write/type_writer.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::write {

TableWriter::TableWriter(const Module& module, const ModuleNumbering& numbering,
                         const lto::Plan& lto)
    : module_(module),
      numbering_(numbering),
      lto_(lto),
      out_(stream_),
      globals_(out_, module, numbering, lto.new_names) {}

// They end with a block, and so on a word.
void TableWriter::WriteTables(const AttributeWriter& attributes, MetadataNumbers& metadata,
                              std::span<const uint8_t> used_metadata) {
  stream_.WriteMagic(kBitcodeMagic);
  if (numbering_.version >= Llvm(3, 8)) WriteIdentification();
  out_.Enter(block_id::kModule);
  tables_start_ = stream_.bytes().size();
  out_ << (has_string_table() ? layout::kNamesInStringTable : layout::kRelativeOperands);
  out_.Emit(module_code::kVersion);
  WriteBlockInfo();
  // Attributes came first until LLVM 9 let them name types.
  const bool types_first = numbering_.version >= Llvm(9);
  if (types_first) WriteTypes(stream_, module_.types(), numbering_);
  attributes.Write(stream_);
  if (!types_first) WriteTypes(stream_, module_.types(), numbering_);
  WriteHeader();
  globals_.WriteGlobals();

  TypeNumbers types(numbering_);
  const ValueNumbers values(module_, numbering_);
  ConstantWriter(stream_, module_, numbering_, types, values).Write(IrView(module_));
  MetadataWriter(stream_, numbering_.version, types, values, metadata)
      .WriteModule(module_, used_metadata);
  if (!module_.bundle_tags().empty()) {
    WriteNames(block_id::kOperandBundleTags, module_.bundle_tags());
  }
  if (module_.sync_scopes().size() > kSystemScope + 1) {
    WriteNames(block_id::kSyncScopeNames, module_.sync_scopes());
  }
  globals_.WriteSymbolTable(stream_);
  tables_end_ = stream_.bytes().size();
}

void TableWriter::WriteSummary(std::span<const GlobalId> functions,
                               std::span<const lto::FunctionSummary> summaries) {
  lto::WriteSummary(module_, lto_, functions, summaries, stream_, globals_.string_table());
}

absl::Status TableWriter::Finish(std::span<const std::string_view> bodies, const ByteSink& sink) {
  if (lto_.old_hash) WriteHash(bodies);
  uint64_t body_bytes = 0;
  for (const std::string_view body : bodies) body_bytes += body.size();
  stream_.EndBlock(body_bytes);
  CFGKIT_RETURN_IF_ERROR(CheckLimit("the length of the bitcode in bytes",
                                    stream_.bytes().size() + body_bytes,
                                    internal::kMaxStreamBytes - 1));
  if (has_string_table()) WriteStringTable();

  OrderedOutput output(sink);
  CFGKIT_RETURN_IF_ERROR(output.Append(stream_.bytes().substr(0, tables_end_)));
  for (const std::string_view body : bodies) CFGKIT_RETURN_IF_ERROR(output.Append(body));
  CFGKIT_RETURN_IF_ERROR(output.Append(stream_.bytes().substr(tables_end_)));
  return output.Flush();
}

// Readers take the dialect from the producer, so a module that was read keeps its own.
void TableWriter::WriteIdentification() {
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

void TableWriter::WriteBlockInfo() {
  stream_.EnterBlock(block_id::kBlockInfo, bitstream::kTopLevelIdWidth);
  Records<shapes::kNames>::Share(stream_, block_id::kValueSymtab);
  Records<shapes::kConstants>::Share(stream_, block_id::kConstants);
  Records<shapes::kFunction>::Share(stream_, block_id::kFunction);
  Records<shapes::kMetadata>::Share(stream_, block_id::kMetadata);
  Records<shapes::kAttachments>::Share(stream_, block_id::kMetadataAttachment);
  stream_.EndBlock();
}

void TableWriter::WriteHeader() {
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

void TableWriter::WriteNames(uint32_t block, std::span<const std::string_view> names) {
  Records<shapes::kNone> out(stream_);
  out.Enter(block);
  for (const std::string_view name : names) out.Emit(name_code::kName, name);
  out.End();
}

// Of the names, and of all that the module's block holds so far.
void TableWriter::WriteHash(std::span<const std::string_view> bodies) {
  std::vector<std::string_view> pieces = {
      globals_.string_table(), stream_.bytes().substr(tables_start_, tables_end_ - tables_start_)};
  pieces.insert(pieces.end(), bodies.begin(), bodies.end());
  pieces.push_back(stream_.bytes().substr(tables_end_));
  for (const uint32_t word : lto_.HashOf(pieces)) out_ << word;
  out_.Emit(module_code::kHash);
}

void TableWriter::WriteStringTable() {
  Records<shapes::kStringTable> out(stream_);
  out.Enter(block_id::kStrtab);
  const std::string_view names = globals_.string_table();
  // LLVM takes an empty table for a missing one.
  out.Emit<table_code::kBlob>(names.empty() ? " " : names);
  out.End();
}

}  // namespace cfgkit::write
