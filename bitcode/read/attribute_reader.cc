#include "bitcode/read/attribute_reader.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "bitcode/record_layouts.h"
#include "bitcode/stream/codes.h"
#include "cfg/ir/module.h"

namespace cfgkit::read {
namespace {

namespace stored_form = layout::attribute_form;

using internal::kMaxRangeBits;

// Writers number their groups from 1, but any number is allowed.
constexpr uint64_t kDenseGroups = 1 << 16;

// Before LLVM 3.3, a set was one word. These are its flags, by bit.
constexpr std::pair<int, AttributeKind> kMaskFlags[] = {
    {0, AttributeKind::kZeroExt},
    {1, AttributeKind::kSignExt},
    {2, AttributeKind::kNoReturn},
    {3, AttributeKind::kInReg},
    {4, AttributeKind::kStructRet},
    {5, AttributeKind::kNoUnwind},
    {6, AttributeKind::kNoAlias},
    {7, AttributeKind::kByVal},
    {8, AttributeKind::kNest},
    {9, AttributeKind::kReadNone},
    {10, AttributeKind::kReadOnly},
    {11, AttributeKind::kNoInline},
    {12, AttributeKind::kAlwaysInline},
    {13, AttributeKind::kOptSize},
    {14, AttributeKind::kSsp},
    {15, AttributeKind::kSspReq},
    {32, AttributeKind::kNoCapture},
    {33, AttributeKind::kNoRedZone},
    {34, AttributeKind::kNoImplicitFloat},
    {35, AttributeKind::kNaked},
    {36, AttributeKind::kInlineHint},
    {40, AttributeKind::kReturnsTwice},
    {41, AttributeKind::kUwTable},
    {42, AttributeKind::kNonLazyBind},
    {43, AttributeKind::kSanitizeAddress},
    {44, AttributeKind::kMinSize},
    {45, AttributeKind::kNoDuplicate},
    {46, AttributeKind::kSspStrong},
    {47, AttributeKind::kSanitizeThread},
    {48, AttributeKind::kSanitizeMemory},
    {49, AttributeKind::kNoBuiltin},
    {50, AttributeKind::kReturned},
    {51, AttributeKind::kCold},
};
constexpr int kMaskAlignShift = 16;       // 16 bits: a number of bytes.
constexpr int kMaskAlignStackShift = 37;  // 3 bits: an Alignment.

void ExpandMask(uint64_t mask, std::vector<Attribute>& attributes) {
  attributes.clear();
  for (const auto& [bit, kind] : kMaskFlags) {
    if ((mask >> bit & 1) != 0) attributes.push_back({.kind = kind});
  }
  const auto add_integer = [&](AttributeKind kind, uint64_t value) {
    if (value == 0) return;
    attributes.push_back({.kind = kind, .form = AttributeForm::kInteger, .integer = value});
  };
  add_integer(AttributeKind::kAlign, mask >> kMaskAlignShift & 0xFFFF);
  add_integer(AttributeKind::kAlignStack,
              BytesOf(static_cast<Alignment>(mask >> kMaskAlignStackShift & 0x7)));
}

AttributeSlot TakeSlot(Records& in) {
  return static_cast<AttributeSlot>(in.Below(in.Take(), uint64_t{1} << 32, "attribute slot"));
}

// May reorder them. LLVM writes the function's slot first, and then the others in order.
bool RepeatsSlot(std::span<SlotAttributes> slots) {
  const auto rank = [](SlotAttributes each) { return static_cast<uint32_t>(each.slot) + 1; };
  if (std::ranges::adjacent_find(slots, std::greater_equal(), rank) == slots.end()) return false;
  std::ranges::sort(slots, {}, rank);
  return std::ranges::adjacent_find(slots, {}, rank) != slots.end();
}

}  // namespace

void AttributeReader::ReadGroups(Records& in) {
  evidence_.Saw(Llvm(3, 3));
  while (in.Next()) {
    if (in.code() == attribute_code::kGroup) {
      ReadGroup(in);
    } else {
      in.SkipUnknownRecord();
    }
  }
}

void AttributeReader::ReadGroup(Records& in) {
  const uint64_t number = in.Take();
  const AttributeSlot slot = TakeSlot(in);
  attributes_.clear();
  bounds_.clear();
  characters_.clear();
  characters_.reserve(in.remaining());  // So that the strings in it do not move.
  while (!in.at_end() && in.ok()) {
    Attribute attribute;
    if (!ReadAttribute(in, attribute)) break;
    attributes_.push_back(attribute);
  }
  const SlotAttributes group = {slot, table_.AddSet(attributes_)};
  if (number >= kDenseGroups) {
    sparse_groups_[number] = group;
    return;
  }
  if (number >= groups_.size()) groups_.resize(number + 1);
  groups_[number] = group;
}

bool AttributeReader::ReadAttribute(Records& in, Attribute& attribute) {
  switch (const uint64_t form = in.Take()) {
    case stored_form::kFlag:
      attribute = {.kind = TakeKind(in)};
      return true;
    case stored_form::kInteger:
      attribute = {.kind = TakeKind(in), .form = AttributeForm::kInteger, .integer = in.Take()};
      return true;
    case stored_form::kKey:
    case stored_form::kKeyAndValue:
      attribute = {.form = AttributeForm::kString, .key = TakeString(in)};
      if (form == stored_form::kKeyAndValue) attribute.value = TakeString(in);
      return true;
    case stored_form::kTypeLeftOut:
    case stored_form::kType:
      evidence_.Saw(Llvm(9));
      attribute = {.kind = TakeKind(in), .form = AttributeForm::kType};
      if (form == stored_form::kType) attribute.type = in.TakeType();
      return true;
    case stored_form::kRange:
      attribute = {.kind = TakeKind(in), .form = AttributeForm::kRange};
      ReadRanges(in, 1, attribute);
      return true;
    case stored_form::kRangeList:
      attribute = {.kind = TakeKind(in), .form = AttributeForm::kRangeList};
      ReadRanges(in, in.Take(), attribute);
      return true;
    default:
      in.Omit(absl::StrCat("an attribute of unknown form ", form, " and the rest of its group"));
      return false;
  }
}

AttributeKind AttributeReader::TakeKind(Records& in) {
  const uint64_t number = in.Take();
  if (number == 0 || number > UINT32_MAX) in.FailRange("attribute", number);
  const auto kind = static_cast<AttributeKind>(number);
  if (const AttributeInfo* info = FindInfo(kind)) {
    evidence_.Saw(info->since);
    evidence_.SawWord(info->since);
  } else if (in.ok()) {
    in.Warn(absl::StrCat("unknown attribute ", number, " is kept, but has no effect here"));
  }
  return kind;
}

std::string_view AttributeReader::TakeString(Records& in) {
  const size_t start = characters_.size();
  for (uint64_t c = in.Take(); c != 0; c = in.Take()) {
    // LLVM sign-extends these characters.
    if (!std::in_range<uint8_t>(c) && !std::in_range<int8_t>(static_cast<int64_t>(c))) {
      in.FailRange("character", c);
    }
    characters_ += static_cast<char>(c);
  }
  return std::string_view(characters_).substr(start);
}

void AttributeReader::ReadRanges(Records& in, uint64_t count, Attribute& attribute) {
  attribute.integer = in.Take();
  if (attribute.integer == 0) in.FailRange("range width", 0);
  if (attribute.integer > kMaxRangeBits) in.FailLimit("the width of a range", kMaxRangeBits);
  const uint64_t words = (attribute.integer + 63) / 64;
  std::vector<uint64_t>& bounds = bounds_.emplace_back();
  for (uint64_t range = 0; range < count && in.ok(); ++range) {
    // Wide bounds leave out their high words that are zero, and say how many each keeps.
    constexpr uint64_t kOneWordEach = uint64_t{1} << 32 | 1;
    const uint64_t kept = words == 1 ? kOneWordEach : in.Take();
    for (const uint64_t size : {kept & UINT32_MAX, kept >> 32}) {
      const size_t end = bounds.size() + words;
      const std::span<const uint64_t> stored = in.Take(in.Below(size, words + 1, "range size"));
      std::ranges::transform(stored, std::back_inserter(bounds), DecodeSigned);
      bounds.resize(end);
    }
  }
  attribute.bounds = bounds;
}

void AttributeReader::ReadLists(Records& in) {
  while (in.Next()) {
    slots_.clear();
    if (in.code() == attribute_code::kEntry) {
      ReadListOfGroups(in);
    } else if (in.code() == attribute_code::kEntryOld) {
      ReadListOfMasks(in);
    } else {
      in.SkipUnknownRecord();
      continue;
    }
    table_.AddList(slots_);
    if (RepeatsSlot(slots_)) in.Fail("an attribute list has two groups for one slot");
  }
}

void AttributeReader::ReadListOfGroups(Records& in) {
  for (const uint64_t number : in.TakeRest()) {
    if (number < groups_.size() && groups_[number].set) {
      slots_.push_back(groups_[number]);
    } else if (const auto group = sparse_groups_.find(number); group != sparse_groups_.end()) {
      slots_.push_back(group->second);
    } else {
      in.FailRange("attribute group", number);
      return;
    }
  }
}

void AttributeReader::ReadListOfMasks(Records& in) {
  while (!in.at_end()) {
    const AttributeSlot slot = TakeSlot(in);
    ExpandMask(in.Take(), attributes_);
    slots_.push_back({slot, table_.AddSet(attributes_)});
  }
}

}  // namespace cfgkit::read
