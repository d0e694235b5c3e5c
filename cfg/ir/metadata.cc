#include "cfg/ir/metadata.h"

#include <cstring>

namespace cfgkit {
namespace {

constexpr size_t WordsFor(size_t bytes) {
  return (bytes + sizeof(uint32_t) - 1) / sizeof(uint32_t);
}

}  // namespace

// The words of a string are its size, and then its characters or a pointer to them.
std::string_view MetadataView::string() const {
  const char* text = reinterpret_cast<const char*>(words_ + 1);
  if (header_.wide) std::memcpy(static_cast<void*>(&text), words_ + 1, sizeof(text));
  return {text, words_[0]};
}

MetadataId MetadataPool::AddString(std::string_view text) {
  const uint32_t start = words_.Push(static_cast<uint32_t>(text.size()));
  text.copy(reinterpret_cast<char*>(words_.Extend(WordsFor(text.size()))), text.size());
  return Add(MetadataKind::kString, start, 0, /*distinct=*/false, /*wide=*/false);
}

MetadataId MetadataPool::AddBorrowedString(std::string_view text) {
  const uint32_t start = words_.Push(static_cast<uint32_t>(text.size()));
  const char* pointer = text.data();
  std::memcpy(words_.Extend(WordsFor(sizeof(pointer))), static_cast<const void*>(&pointer),
              sizeof(pointer));
  return Add(MetadataKind::kString, start, 0, /*distinct=*/false, /*wide=*/true);
}

MetadataId MetadataPool::AddTuple(std::span<const MetadataId> operands, bool distinct) {
  const uint32_t start = words_.size();
  uint32_t* words = words_.Extend(operands.size());
  for (MetadataId operand : operands) *words++ = operand.bits();
  return Add(MetadataKind::kTuple, start, operands.size(), distinct, /*wide=*/false);
}

MetadataId MetadataPool::AddNode(MetadataKind kind, bool distinct,
                                 std::span<const uint64_t> fields) {
  const uint32_t start = words_.size();
  uint32_t* words = words_.Extend(fields.size());
  uint64_t all_bits = 0;
  for (uint64_t field : fields) {
    *words++ = static_cast<uint32_t>(field);
    all_bits |= field;
  }
  const bool wide = all_bits > UINT32_MAX;
  if (wide) {
    words_.Extend(fields.size());
    std::memcpy(&words_[start], fields.data(), fields.size_bytes());
  }
  return Add(kind, start, fields.size(), distinct, wide);
}

void MetadataPool::SetReference(uint32_t index, uint32_t field, MetadataId target) {
  const Header header = headers_[index];
  words_[header.start + (header.wide ? 2 * field : field)] = target.bits();
}

void MetadataPool::MoveLastTo(uint32_t index) {
  headers_[index] = headers_[size() - 1];
  headers_.Erase(size() - 1);
}

}  // namespace cfgkit
