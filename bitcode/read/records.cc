#include "bitcode/read/records.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "bitcode/stream/codes.h"

namespace cfgkit::read {

std::string_view Records::TakeText() {
  return at_end() && !blob().empty() ? blob() : AsText(TakeRest());
}

std::string_view Records::AsText(std::span<const uint64_t> characters) {
  // Whole steps become vector instructions. A plain loop adds 0.4% to the instructions of `cfgtool
  // info` on PostgreSQL.
  constexpr size_t kStep = Record::kSpareOperands;
  if (text_.size() < characters.size() + kStep) text_.resize(characters.size() + kStep);
  const uint64_t* from = characters.data();
  char* to = text_.data();
  for (const char* const end = to + characters.size(); to < end; to += kStep, from += kStep) {
    std::array<char, kStep> step;
    for (size_t i = 0; i < kStep; ++i) step[i] = static_cast<char>(from[i]);
    std::memcpy(to, step.data(), kStep);
  }
  return {text_.data(), characters.size()};
}

void Records::Fail(std::string_view cause) { cursor_.Fail(cause); }

uint32_t Records::FailRange(const char* what, uint64_t value) {
  if (ok()) Fail(absl::StrCat(what, " ", value, " is out of range"));
  return 0;
}

uint32_t Records::FailUnknown(const char* what, uint64_t value) {
  cursor_.Fail(absl::StrCat("unknown ", what, " ", value, ", perhaps from a newer LLVM"),
               absl::StatusCode::kUnimplemented);
  return 0;
}

void Records::FailLimit(const char* what, uint64_t limit) {
  cursor_.Fail(absl::StrCat(what, " exceeds the limit of ", limit),
               absl::StatusCode::kResourceExhausted);
}

uint64_t Records::FailTooShort() {
  if (ok()) Fail(CurrentRecordName() + " has too few operands");
  return 0;
}

void Records::Omit(const std::string& what) {
  constexpr size_t kMaxListed = 32;
  if (!ok()) return;
  if (!in_body_) warnings_.Add("skipped " + what);
  if (omissions_.size() < kMaxListed && std::ranges::count(omissions_, what) == 0) {
    omissions_.push_back(what);
  }
}

void Records::SkipUnknownBlock() {
  Omit("an unknown or misplaced block, " + BlockName(cursor_.block().id));
  cursor_.SkipBlock();
}

void Records::SkipUnknownRecord() {
  TakeRest();
  Omit("an unknown record, " + CurrentRecordName() + " in " + BlockName(cursor_.block().id));
}

void Records::OmitOperands() { Omit("unknown operands at the end of " + CurrentRecordName()); }

std::string Records::CurrentRecordName() const { return RecordName(cursor_.block().id, code()); }

}  // namespace cfgkit::read
