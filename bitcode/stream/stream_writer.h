// Writes the blocks, abbreviations and records of a bitstream into memory. It knows no IR.
//
//   StreamWriter out;
//   out.WriteMagic(kBitcodeMagic);
//   out.EnterBlock(block_id::kModule, /*id_width=*/3);
//   out.WriteRecord(module_code::kVersion, operands);
//   out.EndBlock();
//   Use(out.bytes());

#ifndef BITCODE_STREAM_STREAM_WRITER_H_
#define BITCODE_STREAM_STREAM_WRITER_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_writer.h"

namespace cfgkit {

class StreamWriter {
 public:
  using Fields = std::span<const AbbreviationField>;
  using Operands = std::span<const uint64_t>;

  // Another width is for writing whole blocks that will be joined into a block of that width.
  explicit StreamWriter(unsigned id_width = bitstream::kTopLevelIdWidth) : id_width_(id_width) {}

  // All that is written, which is complete after `WriteMagic` or `EndBlock`.
  std::string_view bytes() const { return {storage_.get(), size()}; }
  // Outside every block: starts again, and keeps the memory.
  void Clear() { bits_.MoveTo(storage_.get()); }

  void WriteMagic(uint32_t magic);

  void EnterBlock(uint32_t block, unsigned id_width);
  // `spliced_bytes` are whole inner blocks that the caller will insert, after the end of another.
  void EndBlock(size_t spliced_bytes = 0);

  // The abbreviations of a block have the ids from `kFirstAbbreviationId`, BLOCKINFO's first.
  void DefineAbbreviation(Fields fields);

  // A record without an abbreviation. Each byte of `text` is a further operand.
  void WriteRecord(uint32_t code, Operands operands, std::string_view text = {});

  // The same through the abbreviation `id`, which `fields` define. If they end in a blob, that is
  // `text`. Writes nothing and returns false if the record does not fit them. For constant fields
  // this compiles to straight-line code. Without the unrolling, `cfgtool opt` takes 19% more
  // instructions to copy GoogleTest with debug info.
  [[gnu::always_inline]] bool TryWriteRecord(uint32_t id, Fields fields, uint32_t code,
                                             Operands operands, std::string_view text = {}) {
    const bool has_blob = fields.back().encoding == Encoding::kBlob;
    const bool has_array = fields.size() > 2 && fields.end()[-2].encoding == Encoding::kArray;
    const size_t scalars = fields.size() - (has_array ? 3 : has_blob ? 2 : 1);
    if (has_array ? operands.size() < scalars : operands.size() != scalars) return false;
    if (!has_array && !has_blob && !text.empty()) return false;

    bool fits = Fits(fields[0], code);
#pragma GCC unroll 24
    for (size_t at = 0; at < scalars; ++at) fits &= Fits(fields[at + 1], operands[at]);
    const AbbreviationField element = fields.back();
    const Operands rest = operands.subspan(scalars);
    if (has_array) {
      for (const uint64_t operand : rest) fits &= Fits(element, operand);
      fits &= TextFits(element, text);
    }
    if (!fits) return false;

    bitstream::BitWriter bits = Reserve(operands.size(), text.size());
    bits.Add(id, id_width_);
    unsigned waiting = kWidestId;
    if (id_width_ > kWidestId) [[unlikely]] {
      bits.Flush();
    }
    Add(bits, waiting, fields[0], code);
#pragma GCC unroll 24
    for (size_t at = 0; at < scalars; ++at) Add(bits, waiting, fields[at + 1], operands[at]);
    if (has_array) {
      Add(bits, waiting, AbbreviationField::Vbr(bitstream::kOperandVbr), rest.size() + text.size());
    }
    bits.Flush();
    if (has_array) {
      for (const uint64_t operand : rest) Put(bits, element, operand);
      if (IsCharacter(element) && !text.empty()) {
        bits.PutText(text, element.value);
      } else {
        for (const unsigned char c : text) Put(bits, element, c);
      }
    }
    bits_ = bits;
    if (has_blob) WriteBlob(text);
    return true;
  }

  // Bits outside any entry, for the contents of a blob or for a stream that is damaged on purpose.
  void WriteFixed(uint32_t value, unsigned width);
  void WriteVbr(uint64_t value, unsigned width);
  void AlignToWord();

 private:
  using Encoding = AbbreviationField::Encoding;

  struct OpenBlock {
    size_t start;  // Of its first entry, which its length precedes.
    unsigned outer_id_width;
  };

  static constexpr unsigned kWidestId = 5;  // Of the blocks that the IR's writer makes.
  static constexpr uint8_t kNotChar6 = UINT8_MAX;
  static constexpr std::array<uint8_t, 256> kChar6Codes = [] {
    std::array<uint8_t, 256> codes = {};
    codes.fill(kNotChar6);
    uint8_t code = 0;
    for (const unsigned char c : bitstream::kChar6Alphabet) codes[c] = code++;
    return codes;
  }();

  [[gnu::always_inline]] static bool Fits(AbbreviationField field, uint64_t value) {
    if (field.encoding == Encoding::kLiteral) return value == field.value;
    if (field.encoding == Encoding::kChar6) return value < 256 && kChar6Codes[value] != kNotChar6;
    return (field.encoding == Encoding::kVbr && field.value != 0) || value >> field.value == 0;
  }
  [[gnu::always_inline]] static bool IsCharacter(AbbreviationField field) {
    return field.encoding == Encoding::kFixed && (field.value == 7 || field.value == 8);
  }
  [[gnu::always_inline]] static bool TextFits(AbbreviationField field, std::string_view text) {
    uint64_t bits = 0;
    for (const unsigned char c : text) {
      bits |= field.encoding == Encoding::kFixed ? c : !Fits(field, c);
    }
    return field.encoding == Encoding::kFixed ? Fits(field, bits) : bits == 0;
  }
  // `waiting` bounds the bits that are not flushed. For constant fields it is a constant too.
  [[gnu::always_inline]] static void Add(bitstream::BitWriter& bits, unsigned& waiting,
                                         AbbreviationField field, uint64_t value) {
    if (field.encoding == Encoding::kLiteral) return;
    const bool is_vbr = field.encoding == Encoding::kVbr && field.value != 0;
    const bool is_char6 = field.encoding == Encoding::kChar6;
    const unsigned width = is_char6 ? bitstream::kChar6Width : field.value;
    const unsigned most = is_vbr ? 2 * width : width;
    if (waiting + most > bitstream::BitWriter::kMaxPutWidth) {
      bits.Flush();
      waiting = 0;
    }
    waiting += most;
    is_vbr ? bits.AddVbr(value, width) : bits.Add(is_char6 ? kChar6Codes[value] : value, width);
  }
  [[gnu::always_inline]] static void Put(bitstream::BitWriter& bits, AbbreviationField field,
                                         uint64_t value) {
    unsigned waiting = 0;
    Add(bits, waiting, field, value);
    bits.Flush();
  }

  size_t size() const { return bits_.next_byte() - storage_.get(); }

  // Makes room for an entry with that many numbers and characters, however they are encoded.
  bitstream::BitWriter Reserve(size_t numbers, size_t characters = 0) {
    constexpr size_t kMostNumberBytes = 16;
    constexpr size_t kMostCharacterBytes = 4;
    constexpr size_t kMostHeaderBytes = 40 + bitstream::BitWriter::kSlackBytes;
    const size_t bytes =
        kMostHeaderBytes + numbers * kMostNumberBytes + characters * kMostCharacterBytes;
    if (static_cast<size_t>(end_ - bits_.next_byte()) < bytes) [[unlikely]] {
      Grow(bytes);
    }
    return bits_;
  }
  void Grow(size_t more_bytes);
  void WriteBlob(std::string_view blob);

  bitstream::BitWriter bits_;
  char* end_ = nullptr;
  unsigned id_width_;
  std::unique_ptr<char[]> storage_;
  std::vector<OpenBlock> open_blocks_;
};

}  // namespace cfgkit

#endif  // BITCODE_STREAM_STREAM_WRITER_H_
