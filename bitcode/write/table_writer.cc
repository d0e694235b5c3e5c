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
      globals_stream_(Records<shapes::kModule>::kIdWidth),
      globals_out_(globals_stream_),
      globals_(globals_out_, module, numbering, lto.new_names) {}

// Each piece starts and ends beside a block, and so on a word.
void TableWriter::WriteGlobals() {
  WriteHeader();
  globals_.WriteGlobals();
  TypeNumbers types(numbering_);
  const ValueNumbers values(module_, numbering_);
  ConstantWriter(globals_stream_, module_, numbering_, types, values).Write(IrView(module_));
  WriteAttachmentKinds(globals_stream_, module_, numbering_.version);
}

void TableWriter::WriteTables(const AttributeWriter& attributes, MetadataNumbers& metadata,
                              std::span<const uint8_t> used_metadata) {
  stream_.WriteMagic(kBitcodeMagic);
  if (numbering_.version >= Llvm(3, 8)) WriteIdentification();
  out_.Enter(block_id::kModule);
  block_start_ = stream_.bytes().size();
  out_ << (has_string_table() ? layout::kNamesInStringTable : layout::kRelativeOperands);
  out_.Emit(module_code::kVersion);
  WriteBlockInfo();
  // Attributes came first until LLVM 9 let them name types.
  const bool types_first = numbering_.version >= Llvm(9);
  if (types_first) WriteTypes(stream_, module_.types(), numbering_);
  attributes.Write(stream_);
  if (!types_first) WriteTypes(stream_, module_.types(), numbering_);
  globals_place_ = stream_.bytes().size();
  if (globals_stream_.bytes().empty()) WriteGlobals();

  TypeNumbers types(numbering_);
  const ValueNumbers values(module_, numbering_);
  MetadataWriter(stream_, numbering_.version, types, values, metadata)
      .WriteModule(module_, used_metadata);
  if (!module_.bundle_tags().empty()) {
    WriteNames(block_id::kOperandBundleTags, module_.bundle_tags());
  }
  if (module_.sync_scopes().size() > kSystemScope + 1) {
    WriteNames(block_id::kSyncScopeNames, module_.sync_scopes());
  }
  globals_.WriteSymbolTable(stream_);
  bodies_place_ = stream_.bytes().size();
}

void TableWriter::WriteSummary(std::span<const GlobalId> functions,
                               std::span<const lto::FunctionSummary> summaries) {
  lto::WriteSummary(module_, lto_, functions, summaries, stream_, globals_.string_table());
}

absl::Status TableWriter::Finish(std::span<const std::string_view> bodies, const ByteSink& sink) {
  if (lto_.old_hash) WriteHash(bodies);
  uint64_t spliced_bytes = globals_stream_.bytes().size();
  for (const std::string_view body : bodies) spliced_bytes += body.size();
  stream_.EndBlock(spliced_bytes);
  CFGKIT_RETURN_IF_ERROR(CheckLimit("the length of the bitcode in bytes",
                                    stream_.bytes().size() + spliced_bytes,
                                    internal::kMaxStreamBytes - 1));
  if (has_string_table()) WriteStringTable();

  OrderedOutput output(sink);
  for (const std::string_view piece : Pieces(0, bodies)) {
    CFGKIT_RETURN_IF_ERROR(output.Append(piece));
  }
  return output.Flush();
}

std::vector<std::string_view> TableWriter::Pieces(size_t start,
                                                  std::span<const std::string_view> bodies) const {
  const std::string_view own = stream_.bytes();
  std::vector<std::string_view> pieces = {
      own.substr(start, globals_place_ - start), globals_stream_.bytes(),
      own.substr(globals_place_, bodies_place_ - globals_place_)};
  pieces.reserve(pieces.size() + bodies.size() + 1);
  pieces.insert(pieces.end(), bodies.begin(), bodies.end());
  pieces.push_back(own.substr(bodies_place_));
  return pieces;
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
    if (!text.empty()) globals_out_.Emit(code, text);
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
  std::vector<std::string_view> pieces = Pieces(block_start_, bodies);
  pieces.insert(pieces.begin(), globals_.string_table());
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
