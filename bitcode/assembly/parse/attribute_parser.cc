#include "bitcode/assembly/parse/attribute_parser.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_split.h"
#include "cfg/ir/schema/attribute_numbers.h"

namespace cfgkit::parse {
namespace {

// From this release on, `uwtable` holds a number.
constexpr LlvmVersion kTypedAttributes = Llvm(9);
constexpr LlvmVersion kUnwindTableKinds = Llvm(15);
// And `dead_on_return`.
constexpr LlvmVersion kDeadByteCounts = Llvm(23);

const Keyword* Find(std::span<const Keyword> keywords, std::string_view spelling) {
  const auto found = std::ranges::find(keywords, spelling, &Keyword::spelling);
  return found == keywords.end() ? nullptr : &*found;
}

// A key or value, which in bitcode ends at the first NUL.
std::string_view ParseText(Lexer& in) {
  const Token string = in.Expect(TokenKind::kString, "a string");
  if (string.text.find('\0') != string.text.npos) {
    in.FailOn(string, "has a NUL, which an attribute cannot hold");
  }
  return string.text;
}

// Of an attribute that is given twice, the last holds. The others keep their order.
void DropOverridden(std::vector<Attribute>& attributes) {
  absl::flat_hash_set<std::pair<AttributeKind, std::string_view>> seen;
  size_t first_kept = attributes.size();
  for (size_t index = attributes.size(); index-- > 0;) {
    const Attribute& each = attributes[index];
    if (seen.emplace(each.kind, each.key).second) attributes[--first_kept] = each;
  }
  attributes.erase(attributes.begin(), attributes.begin() + first_kept);
}

}  // namespace

AttributeParser::AttributeParser(Context& context, TypeParser& types, ConstantParser& constants)
    : context_(context), in_(context.in()), types_(types), constants_(constants) {
  for (const AttributeInfo& info : KnownAttributes()) known_[info.spelling] = &info;
}

void AttributeParser::DefineGroup() {
  in_.Take();
  const Token name = in_.Expect(TokenKind::kAttributeGroup, "a group such as '#0'");
  GroupId& id = group_ids_[name];
  if (!id) {
    id = GroupId(groups_.size());
    groups_.emplace_back();
  }
  in_.Expect('=');
  in_.Expect('{');
  while (in_.ok() && !in_.Accept('}')) groups_[id.index()].push_back(ParseAttribute());
}

bool AttributeParser::AtAttribute() const {
  if (in_.Is(TokenKind::kWord)) return known_.contains(in_.token().text);
  return in_.Is(TokenKind::kString) || in_.Is(TokenKind::kAttributeGroup);
}

AttributeSetId AttributeParser::ParseFunctionSet(Alignment& alignment) {
  if (!AtAttribute()) return {};
  const Set set = ParseSome(/*of_global=*/true);
  if (set.alignment != Alignment::kUnspecified) alignment = set.alignment;
  return set.id;
}

AttributeParser::Set AttributeParser::ParseSome(bool of_global) {
  const char* start = in_.token().start;
  attributes_.clear();
  named_groups_.clear();
  while (AtAttribute()) {
    if (!in_.Is(TokenKind::kAttributeGroup)) {
      attributes_.push_back(ParseAttribute());
    } else if (const GroupId group = group_ids_[in_.Take()]) {
      named_groups_.push_back(group);  // For LLVM, too, a group that is not defined is empty.
    }
  }
  if (!in_.ok()) return {};
  const auto [entry, is_new] = sets_.try_emplace({in_.Since(start), of_global});
  if (is_new) entry->second = MakeSet(of_global);
  return entry->second;
}

AttributeParser::Set AttributeParser::MakeSet(bool of_global) {
  for (GroupId group : named_groups_) {
    for (const Attribute& attribute : groups_[group.index()]) {
      const size_t bytes =
          attribute.key.size() + attribute.value.size() + attribute.bounds.size_bytes();
      if (!context_.Expand(sizeof(attribute) + bytes)) return {};
      attributes_.push_back(attribute);
    }
  }
  DropOverridden(attributes_);

  Set set;
  const auto align = std::ranges::find(attributes_, AttributeKind::kAlign, &Attribute::kind);
  if (of_global && align != attributes_.end()) {
    set.alignment = AlignmentOf(align->integer);
    attributes_.erase(align);
  }
  if (!attributes_.empty()) set.id = context_.module().attributes().AddSet(attributes_);
  return set;
}

AttributeListId AttributeParser::MakeList(std::vector<SlotAttributes>& slots) {
  std::erase_if(slots, [](const SlotAttributes& entry) { return !entry.set; });
  if (slots.empty()) return {};
  // Bitcode lists the function's own first.
  if (slots.back().slot == AttributeSlot::kFunction) std::ranges::rotate(slots, slots.end() - 1);
  list_key_.clear();
  for (const SlotAttributes& entry : slots) {
    list_key_.insert(list_key_.end(), {static_cast<uint32_t>(entry.slot), entry.set.index()});
  }
  AttributeListId& list = lists_[list_key_];
  if (!list) list = context_.module().attributes().AddList(slots);
  return list;
}

Attribute AttributeParser::ParseAttribute() {
  if (in_.Is(TokenKind::kString)) {
    Attribute attribute = {.form = AttributeForm::kString, .key = ParseText(in_)};
    if (in_.Accept('=')) attribute.value = ParseText(in_);
    return attribute;
  }
  const auto found = in_.Is(TokenKind::kWord) ? known_.find(in_.token().text) : known_.end();
  if (found == known_.end()) {
    in_.FailExpecting("an attribute");
    return {};
  }
  const AttributeInfo& info = *found->second;
  context_.Require(info.since, in_.Take());
  Attribute attribute = {.kind = info.kind, .form = info.form};
  if (info.form == AttributeForm::kFlag) return attribute;
  if (info.form == AttributeForm::kInteger) {
    ParseInteger(attribute);
    return attribute;
  }
  // Until LLVM 13, some could leave their type to the pointer.
  if (info.form == AttributeForm::kType && info.since < kTypedAttributes && !in_.Is('(') &&
      !context_.module().dialect().Has(Feature::kOpaquePointers)) {
    return {.kind = info.kind};
  }
  in_.Expect('(');
  if (info.form == AttributeForm::kType) attribute.type = types_.Parse();
  if (info.form == AttributeForm::kRange) ParseRange(attribute);
  if (info.form == AttributeForm::kRangeList) ParseRangeList(attribute);
  in_.Expect(')');
  return attribute;
}

void AttributeParser::ParseInteger(Attribute& attribute) {
  const AttributeKind kind = attribute.kind;
  if (in_.Accept('(')) {
    attribute.integer = ParseBracketedInteger(kind);
    in_.Expect(')');
  } else if (kind == AttributeKind::kAlign || kind == AttributeKind::kAlignStack) {
    in_.Accept('=');  // As a group has it.
    attribute.integer = BytesOf(context_.ParseAlignment());
  } else if (kind != AttributeKind::kUwTable && kind != AttributeKind::kDeadOnReturn) {
    in_.Expect('(');
  } else if (kind == AttributeKind::kUwTable && context_.version() >= kUnwindTableKinds) {
    attribute.integer = kAsyncUnwindTable;
  } else if (kind == AttributeKind::kDeadOnReturn && context_.version() >= kDeadByteCounts) {
    attribute.integer = kAllBytesDead;
  } else {
    attribute.form = AttributeForm::kFlag;
  }
}

uint64_t AttributeParser::ParseBracketedInteger(AttributeKind kind) {
  switch (kind) {
    case AttributeKind::kAlign:
    case AttributeKind::kAlignStack:
      return BytesOf(context_.ParseAlignment());
    case AttributeKind::kUwTable:
      context_.Require(kUnwindTableKinds, in_.token());
      return ExpectKeyword(kUnwindTables, "'sync' or 'async'");
    case AttributeKind::kAllocSize:
    case AttributeKind::kVScaleRange: {
      const uint64_t first = in_.ExpectUnsigned(UINT32_MAX);
      const uint64_t implied = kind == AttributeKind::kAllocSize ? kNoAllocSizeCount : first;
      return first << 32 | (in_.Accept(',') ? in_.ExpectUnsigned(UINT32_MAX) : implied);
    }
    case AttributeKind::kAllocKind:
      return ParseAllocKind();
    case AttributeKind::kMemory:
      return ParseMemory();
    case AttributeKind::kCaptures:
      return ParseCaptures();
    case AttributeKind::kDenormalFpEnv:
      return ParseDenormalModes();
    case AttributeKind::kDeadOnReturn: {
      const Token number = in_.token();
      context_.Require(kDeadByteCounts, number);
      const uint64_t bytes = in_.ExpectUnsigned();
      if (bytes == 0) in_.FailOn(number, "is too few bytes");
      return bytes;
    }
    case AttributeKind::kNoFpClass: {
      if (in_.Is(TokenKind::kNumber)) return in_.ExpectUnsigned(kFloatClasses[0].number);
      uint64_t classes = 0;
      do {
        classes |= ExpectKeyword(kFloatClasses, "a class of floating-point values");
      } while (in_.Is(TokenKind::kWord));
      return classes;
    }
    default:
      return in_.ExpectUnsigned();
  }
}

uint64_t AttributeParser::ParseMemory() {
  const uint64_t version = MemoryVersionIn(context_.version());
  const std::span<const Keyword> locations = MemoryLocations(version);
  uint64_t bits = 0;
  bool is_first = true;
  do {
    const Token name = in_.OptionalName(TokenKind::kLabel);
    if (name.text.empty() && !is_first) in_.FailExpecting("a location: the default comes first");
    const bool is_target = name.text == kTargetMemory;
    if (is_target) {
      context_.Require(Llvm(23), name);
    } else if (Find(locations, name.text) == nullptr) {
      if (Find(kMemoryLocations1, name.text) != nullptr) context_.Require(Llvm(22), name);
      in_.FailOn(name, "is not a memory location");
    }
    const uint64_t access = ExpectKeyword(kMemoryAccesses, "a kind of access");
    for (const Keyword& location : locations) {
      const bool is_named =
          is_target ? location.spelling.starts_with(name.text) : location.spelling == name.text;
      if (!name.text.empty() && !is_named) continue;
      bits = (bits & ~(kMemoryAccessMask << location.number)) | access << location.number;
    }
    is_first = false;
  } while (in_.Accept(','));
  return bits | version << kMemoryVersionShift;
}

uint64_t AttributeParser::ParseCaptures() {
  uint64_t other = 0;
  std::optional<uint64_t> result;
  do {
    if (!result && in_.token().text == "ret" && in_.Accept(TokenKind::kLabel)) result = 0;
    if (in_.Accept("none")) continue;
    (result ? *result : other) |= ExpectKeyword(kCaptureComponents, "what is captured");
  } while (in_.Accept(','));
  return other << kCaptureBits | result.value_or(other);
}

uint64_t AttributeParser::ParseDenormalModes() {
  const auto parse_mode = [&] { return ExpectKeyword(kDenormalModes, "a denormal mode"); };
  const auto parse_pair = [&] {
    const uint64_t output = parse_mode();
    return output | (in_.Accept('|') ? parse_mode() : output) << kDenormalModeBits;
  };
  const bool has_usual = !in_.Is(TokenKind::kLabel);
  const uint64_t usual = has_usual ? parse_pair() : 0;
  uint64_t of_float = usual;
  if (!has_usual || in_.Accept(',')) {
    if (in_.token().text != "float" || !in_.Accept(TokenKind::kLabel))
      in_.FailExpecting("'float:'");
    of_float = parse_pair();
  }
  return usual | of_float << 2 * kDenormalModeBits;
}

uint64_t AttributeParser::ParseAllocKind() {
  const Token list = in_.Expect(TokenKind::kString, "a string");
  uint64_t kinds = 0;
  for (absl::string_view word :
       absl::StrSplit(absl::string_view(list.text.data(), list.text.size()), ',')) {
    const Keyword* kind = Find(kAllocKinds, {word.data(), word.size()});
    if (kind == nullptr) {
      in_.FailOn(list, "is not a list of allocation kinds");
      break;
    }
    kinds |= kind->number;
  }
  return kinds;
}

uint32_t AttributeParser::ExpectKeyword(std::span<const Keyword> keywords, std::string_view what) {
  const std::optional<uint32_t> number = context_.AcceptKeyword(keywords);
  if (!number) in_.FailExpecting(what);
  return number.value_or(0);
}

// `i8 -1, 5`
void AttributeParser::ParseRange(Attribute& attribute) {
  const Token start = in_.token();
  const TypeId type = types_.Parse();
  const Type& integer = context_.module().types()[type];
  if (!integer.is_integer()) return in_.FailOn(start, "is not an integer type");
  if (integer.bits > internal::kMaxRangeBits) {
    return in_.FailOn(
        start, "has more than the " + std::to_string(internal::kMaxRangeBits) + " bits of a range");
  }
  attribute.integer = integer.bits;
  std::vector<uint64_t> bounds;
  const auto parse_bound = [&] {
    Words words = constants_.ToWords(in_.Expect(TokenKind::kNumber, "an integer"), type);
    if (integer.bits <= 64) words[0] = SignExtend(words[0], integer.bits);
    bounds.insert(bounds.end(), words.begin(), words.end());
  };
  parse_bound();
  in_.Expect(',');
  parse_bound();
  attribute.bounds = bounds_.Copy<uint64_t>(bounds);
}

// `(0, 4), (8, 12)`
void AttributeParser::ParseRangeList(Attribute& attribute) {
  attribute.integer = 64;
  std::vector<uint64_t> bounds;
  do {
    in_.Expect('(');
    bounds.push_back(in_.ExpectSigned());
    in_.Expect(',');
    bounds.push_back(in_.ExpectSigned());
    in_.Expect(')');
  } while (in_.Accept(','));
  attribute.bounds = bounds_.Copy<uint64_t>(bounds);
}

}  // namespace cfgkit::parse
