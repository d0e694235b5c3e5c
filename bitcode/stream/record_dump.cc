#include "bitcode/stream/record_dump.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/codes.h"
#include "bitcode/stream/cursor.h"
#include "bitcode/stream/record.h"

namespace cfgkit {
namespace {

constexpr size_t kFlushSize = size_t{32} << 10;
constexpr size_t kShownBlobBytes = 64;
// Fewer printable operands than this at the end of a record are more likely numbers than text.
constexpr size_t kMinTextLength = 4;

std::string FieldText(AbbreviationField field) {
  using Encoding = AbbreviationField::Encoding;
  switch (field.encoding) {
    case Encoding::kLiteral:
      return absl::StrCat(field.value);
    case Encoding::kFixed:
      return absl::StrCat("fixed(", field.value, ")");
    case Encoding::kVbr:
      return absl::StrCat("vbr(", field.value, ")");
    case Encoding::kArray:
      return "array";
    case Encoding::kChar6:
      return "char6";
    case Encoding::kBlob:
      return "blob";
  }
  return {};
}

// The operands at the end of a record that are printable characters.
std::string TrailingText(std::span<const uint64_t> operands) {
  const auto last_number = std::find_if(operands.rbegin(), operands.rend(),
                                        [](uint64_t value) { return value < ' ' || value > '~'; });
  return {last_number.base(), operands.end()};
}

class RecordDumper {
 public:
  explicit RecordDumper(Cursor& cursor) : cursor_(cursor) {}

  absl::Status Run(const std::function<void(std::string_view)>& write) {
    for (Entry entry = cursor_.Next(); entry != Entry::kEnd; entry = cursor_.Next()) {
      Print(entry);
      if (text_.size() >= kFlushSize) {
        write(text_);
        text_.clear();
      }
    }
    PrintSizes();
    write(text_);
    return cursor_.status();
  }

 private:
  struct BlockTotals {
    uint64_t instances = 0;
    uint64_t records = 0;
    uint64_t bits = 0;  // Without those of nested blocks.
  };

  void Print(Entry entry) {
    // The cursor has already left a block when it reports the end.
    if (entry != Entry::kEndBlock) block_ = cursor_.block().id;
    BlockTotals& totals = totals_[block_];
    totals.bits += cursor_.next_bit() - cursor_.entry_bit();
    text_.append(2 * (cursor_.depth() - (entry == Entry::kEnterBlock ? 1 : 0)), ' ');
    if (entry == Entry::kEnterBlock) {
      ++totals.instances;
      const BlockExtent& block = cursor_.block();
      absl::StrAppend(&text_, BlockName(block.id), " {  ; id ", block.id, ", at bit ",
                      cursor_.entry_bit(), ", ", (block.end_bit - block.begin_bit) / 8, " bytes");
    } else if (entry == Entry::kEndBlock) {
      text_ += '}';
      if (cursor_.depth() > 0) block_ = cursor_.block().id;
    } else if (entry == Entry::kAbbreviation) {
      text_ += "abbreviation";
      for (AbbreviationField field : cursor_.abbreviation()) {
        absl::StrAppend(&text_, " ", FieldText(field));
      }
    } else {
      ++totals.records;
      PrintRecord(cursor_.record());
    }
    text_ += '\n';
  }

  void PrintRecord(const Record& record) {
    text_ += RecordName(block_, record.code);
    for (const uint64_t operand : record.operands) absl::StrAppend(&text_, " ", operand);
    if (!record.blob.empty()) {
      const std::string shown(record.blob.substr(0, kShownBlobBytes));
      absl::StrAppend(&text_, " blob of ", record.blob.size(), " bytes \"", absl::CHexEscape(shown),
                      shown.size() < record.blob.size() ? "\"..." : "\"");
    } else if (const std::string text = TrailingText(record.operands);
               text.size() >= kMinTextLength) {
      absl::StrAppend(&text_, "  ; \"", absl::CHexEscape(text), "\"");
    }
  }

  void PrintSizes() {
    uint64_t all_bits = 0;
    for (const auto& [id, totals] : totals_) all_bits += totals.bits;
    absl::StrAppendFormat(&text_, "\n%-28s %10s %10s %12s %7s\n", "block", "count", "records",
                          "bytes", "share");
    for (const auto& [id, totals] : totals_) {
      absl::StrAppendFormat(
          &text_, "%-28s %10d %10d %12d %6.1f%%\n", BlockName(id), totals.instances, totals.records,
          totals.bits / 8,
          100.0 * static_cast<double>(totals.bits) / static_cast<double>(all_bits));
    }
  }

  Cursor& cursor_;
  uint32_t block_ = 0;
  std::map<uint32_t, BlockTotals> totals_;
  std::string text_;
};

}  // namespace

absl::Status DumpRecords(Cursor cursor, const std::function<void(std::string_view)>& write) {
  return RecordDumper(cursor).Run(write);
}

}  // namespace cfgkit
