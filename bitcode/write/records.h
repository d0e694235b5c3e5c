// Builds the records of one kind of block, an operand at a time.

#ifndef BITCODE_WRITE_RECORDS_H_
#define BITCODE_WRITE_RECORDS_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "bitcode/stream/stream_writer.h"
#include "bitcode/write/abbreviations.h"

namespace cfgkit::write {

// `kShapes` are the block's abbreviations.
//
//   out << left << right;
//   out.Emit<function_code::kBinop>();
template <const auto& kShapes>
class Records {
 public:
  static constexpr unsigned kIdWidth =
      std::bit_width(bitstream::kFirstAbbreviationId - 1 + std::size(kShapes));

  explicit Records(StreamWriter& stream) : stream_(stream) {}
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;

  // Inside BLOCKINFO, defines the abbreviations for every block with that id.
  static void Share(StreamWriter& stream, uint64_t block) {
    stream.WriteRecord(block_info_code::kSetBlockId, {&block, 1});
    Define(stream);
  }
  void EnterShared(uint32_t block) { stream_.EnterBlock(block, kIdWidth); }
  // For a block that defines its own abbreviations.
  void Enter(uint32_t block) {
    EnterShared(block);
    Define(stream_);
  }
  void End() { stream_.EndBlock(); }

  template <typename Number>
  requires std::is_integral_v<Number> || std::is_enum_v<Number>
  [[gnu::always_inline]] Records& operator<<(Number operand) {
    if (next_ == end_) [[unlikely]] {
      Grow(1);
    }
    *next_++ = static_cast<uint64_t>(operand);
    return *this;
  }
  // Adds an operand for each character.
  void AddText(std::string_view text) {
    for (const unsigned char c : text) *this << c;
  }
  // Adds `count` operands for the caller to fill.
  std::span<uint64_t> Extend(size_t count) {
    if (static_cast<size_t>(end_ - next_) < count) Grow(count);
    return {std::exchange(next_, next_ + count), count};
  }
  std::span<const uint64_t> operands() const { return {storage_.data(), next_}; }
  void Truncate(size_t size) { next_ = storage_.data() + size; }

  // These write the operands so far, and then one for each character of `text`. The first uses an
  // abbreviation if it can.
  template <uint32_t kCode>
  [[gnu::always_inline]] void Emit(std::string_view text = {}) {
    if (!TryShapes<kCode>(operands(), text, std::make_index_sequence<std::size(kShapes)>())) {
      stream_.WriteRecord(kCode, operands(), text);
    }
    Truncate(0);
  }
  // A whole record at once, while none is being built. Its operands stay in registers.
  template <uint32_t kCode, typename... Numbers>
  [[gnu::always_inline]] void Write(Numbers... numbers) {
    const uint64_t all[] = {static_cast<uint64_t>(numbers)...};
    if (!TryShapes<kCode>(all, {}, std::make_index_sequence<std::size(kShapes)>())) {
      (*this << ... << numbers).Emit(kCode);
    }
  }
  void Emit(uint32_t code, std::string_view text = {}) {
    stream_.WriteRecord(code, operands(), text);
    Truncate(0);
  }

 private:
  [[gnu::noinline]] void Grow(size_t count) {
    const size_t size = operands().size();
    storage_.resize(2 * size + count);
    end_ = storage_.data() + storage_.size();
    Truncate(size);
  }

  static void Define(StreamWriter& stream) {
    for (const Shape& shape : kShapes) stream.DefineAbbreviation(shape.fields());
  }

  template <uint32_t kCode, size_t... kRows>
  [[gnu::always_inline]] bool TryShapes([[maybe_unused]] StreamWriter::Operands all,
                                        [[maybe_unused]] std::string_view text,
                                        std::index_sequence<kRows...> /*rows*/) {
    return (... || TryShape<kCode, kRows>(all, text));
  }
  template <uint32_t kCode, size_t kRow>
  [[gnu::always_inline]] bool TryShape([[maybe_unused]] StreamWriter::Operands all,
                                       [[maybe_unused]] std::string_view text) {
    if constexpr (kShapes[kRow].code() == kCode) {
      constexpr StreamWriter::Fields kFields = kShapes[kRow].fields();
      return stream_.TryWriteRecord(bitstream::kFirstAbbreviationId + kRow, kFields, kCode, all,
                                    text);
    }
    return false;
  }

  StreamWriter& stream_;
  // Unlike `push_back`, adding to these is always inlined.
  std::vector<uint64_t> storage_;
  uint64_t* next_ = nullptr;
  uint64_t* end_ = nullptr;
};

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_RECORDS_H_
