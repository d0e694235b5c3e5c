#include "bitcode/stream/stream_writer.h"

#include <cstring>
#include <utility>

namespace cfgkit {

using bitstream::BitWriter;
using bitstream::kOperandVbr;
using bitstream::kWordWidth;

void StreamWriter::WriteMagic(uint32_t magic) { WriteFixed(magic, kWordWidth); }

void StreamWriter::EnterBlock(uint32_t block, unsigned id_width) {
  BitWriter bits = Reserve(0);
  bits.PutFixed(bitstream::kEnterBlockId, id_width_);
  bits.PutVbr(block, bitstream::kBlockIdVbr);
  bits.PutVbr(id_width, bitstream::kIdWidthVbr);
  bits.AlignToWord(storage_.get());
  bits.PutFixed(0, kWordWidth);  // The length, for `EndBlock` to fill in.
  bits_ = bits;
  open_blocks_.push_back({size(), std::exchange(id_width_, id_width)});
}

void StreamWriter::EndBlock(size_t spliced_bytes) {
  WriteFixed(bitstream::kEndBlockId, id_width_);
  AlignToWord();
  const OpenBlock block = open_blocks_.back();
  open_blocks_.pop_back();
  id_width_ = block.outer_id_width;
  const auto words = static_cast<uint32_t>((size() - block.start + spliced_bytes) / 4);
  std::memcpy(&storage_[block.start - sizeof(words)], &words, sizeof(words));
}

void StreamWriter::DefineAbbreviation(Fields fields) {
  WriteFixed(bitstream::kDefineAbbreviationId, id_width_);
  WriteVbr(fields.size(), bitstream::kFieldCountVbr);
  for (const AbbreviationField& field : fields) {
    WriteFixed(field.encoding == Encoding::kLiteral, 1);
    if (field.encoding == Encoding::kLiteral) {
      WriteVbr(field.value, bitstream::kLiteralVbr);
      continue;
    }
    WriteFixed(static_cast<uint32_t>(field.encoding), bitstream::kEncodingWidth);
    if (field.has_width()) WriteVbr(field.value, bitstream::kFieldWidthVbr);
  }
}

void StreamWriter::WriteRecord(uint32_t code, Operands operands, std::string_view text) {
  BitWriter bits = Reserve(operands.size(), text.size());
  bits.PutFixed(bitstream::kUnabbreviatedId, id_width_);
  bits.PutVbr(code, kOperandVbr);
  bits.PutVbr(operands.size() + text.size(), kOperandVbr);
  for (const uint64_t operand : operands) bits.PutVbr(operand, kOperandVbr);
  for (const unsigned char c : text) bits.PutVbr(c, kOperandVbr);
  bits_ = bits;
}

void StreamWriter::WriteFixed(uint32_t value, unsigned width) {
  Reserve(1);
  bits_.PutFixed(value, width);
}

void StreamWriter::WriteVbr(uint64_t value, unsigned width) {
  Reserve(1);
  bits_.PutVbr(value, width);
}

void StreamWriter::AlignToWord() {
  Reserve(1);
  bits_.AlignToWord(storage_.get());
}

// `TryWriteRecord` has made room.
void StreamWriter::WriteBlob(std::string_view blob) {
  bits_.PutVbr(blob.size(), kOperandVbr);
  bits_.AlignToWord(storage_.get());
  bits_.MoveTo(std::copy_n(blob.data(), blob.size(), bits_.next_byte()));
  bits_.AlignToWord(storage_.get());
}

void StreamWriter::Grow(size_t more_bytes) {
  constexpr size_t kLeastCapacity = 4096;
  const size_t capacity = std::max(2 * size() + more_bytes, kLeastCapacity);
  auto storage = std::make_unique_for_overwrite<char[]>(capacity);
  bits_.MoveTo(std::copy_n(storage_.get(), size(), storage.get()));
  storage_ = std::move(storage);
  end_ = storage_.get() + capacity;
}

}  // namespace cfgkit
