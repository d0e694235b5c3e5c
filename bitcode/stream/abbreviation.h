// The vocabulary of the bitstream container that decoding and encoding share: abbreviations and
// the fixed widths of the container's own fields.

#ifndef BITCODE_STREAM_ABBREVIATION_H_
#define BITCODE_STREAM_ABBREVIATION_H_

#include <cstdint>
#include <string_view>
#include <vector>

namespace cfgkit {

// How one field of an abbreviated record is stored.
struct AbbreviationField {
  // Except for kLiteral, the numbers are those that the stream uses.
  enum class Encoding : uint8_t {
    kLiteral = 0,  // Always `value`; takes no bits.
    kFixed = 1,    // `value` bits.
    kVbr = 2,      // Chunks of `value` bits; the top bit of a chunk says that another follows.
    kArray = 3,    // A count, then elements stored as the next field, which is the last, says.
    kChar6 = 4,    // An index into `bitstream::kChar6Alphabet`.
    kBlob = 5,     // A count, then word-aligned bytes. Must be the last field.
  };

  static constexpr AbbreviationField Literal(uint64_t value) { return {Encoding::kLiteral, value}; }
  static constexpr AbbreviationField Fixed(unsigned width) { return {Encoding::kFixed, width}; }
  static constexpr AbbreviationField Vbr(unsigned width) { return {Encoding::kVbr, width}; }
  static constexpr AbbreviationField Array() { return {Encoding::kArray, 0}; }
  static constexpr AbbreviationField Char6() { return {Encoding::kChar6, 0}; }
  static constexpr AbbreviationField Blob() { return {Encoding::kBlob, 0}; }

  bool has_width() const { return encoding == Encoding::kFixed || encoding == Encoding::kVbr; }
  // Of a scalar.
  uint64_t least_bits() const;
  bool operator==(const AbbreviationField&) const = default;

  Encoding encoding = Encoding::kLiteral;
  uint64_t value = 0;
};

// The layout of a record. The first field is the record's code.
using Abbreviation = std::vector<AbbreviationField>;

namespace bitstream {

// Every entry of a block starts with one of these ids, or with that of a defined abbreviation.
inline constexpr uint32_t kEndBlockId = 0;
inline constexpr uint32_t kEnterBlockId = 1;
inline constexpr uint32_t kDefineAbbreviationId = 2;
inline constexpr uint32_t kUnabbreviatedId = 3;
inline constexpr uint32_t kFirstAbbreviationId = 4;

// Widths in bits. Those named "Vbr" are chunk widths.
inline constexpr unsigned kWordWidth = 32;
inline constexpr unsigned kTopLevelIdWidth = 2;
inline constexpr unsigned kBlockIdVbr = 8;
inline constexpr unsigned kIdWidthVbr = 4;
inline constexpr unsigned kFieldCountVbr = 5;
inline constexpr unsigned kLiteralVbr = 8;
inline constexpr unsigned kEncodingWidth = 3;
inline constexpr unsigned kFieldWidthVbr = 5;
inline constexpr unsigned kOperandVbr = 6;  // Unabbreviated records, and array and blob lengths.
inline constexpr unsigned kChar6Width = 6;

// The widest abbreviation id, fixed field or VBR chunk that the format allows.
inline constexpr unsigned kMaxFieldWidth = 32;

inline constexpr std::string_view kChar6Alphabet =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

}  // namespace bitstream

inline uint64_t AbbreviationField::least_bits() const {
  if (encoding == Encoding::kChar6) return bitstream::kChar6Width;
  return has_width() ? value : 0;
}

}  // namespace cfgkit

#endif  // BITCODE_STREAM_ABBREVIATION_H_
