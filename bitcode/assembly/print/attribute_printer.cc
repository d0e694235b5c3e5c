#include "bitcode/assembly/print/attribute_printer.h"

#include <algorithm>
#include <set>

#include "bitcode/assembly/print/numbers.h"
#include "cfg/ir/schema/attribute_numbers.h"

namespace cfgkit::assembly {
namespace {

constexpr size_t kMostRememberedSetBytes = 512;

bool IsKnown(const Attribute& attribute) {
  if (attribute.kind != AttributeKind::kMemory) return FindInfo(attribute.kind) != nullptr;
  return !MemoryLocations(attribute.integer >> kMemoryVersionShift).empty();
}

// LLVM takes any calling convention as a number, but only those that it knows as keywords.
bool ReaderHasKeyword(uint16_t convention, LlvmVersion version) {
  constexpr uint16_t kPreserveNone = 21;
  constexpr uint16_t kRetiredHhvm[] = {81, 82};
  constexpr uint16_t kTail = 18;
  constexpr uint16_t kLastInLlvm7 = 96;
  constexpr uint16_t kLastInLlvm14 = 100;
  constexpr uint16_t kLastInLlvm19 = 110;
  if (std::ranges::count(kRetiredHhvm, convention) != 0) return version <= Llvm(16);
  if (version < Llvm(14) && convention >= kTail && convention <= kPreserveNone) return false;
  if (version < Llvm(14)) return convention <= kLastInLlvm7;
  if (convention > kLastInLlvm19) return version >= Llvm(22);
  return version >= Llvm(19) || (convention <= kLastInLlvm14 && convention != kPreserveNone);
}

}  // namespace

AttributePrinter::AttributePrinter(ValuePrinter& values)
    : values_(values),
      out_(values.out()),
      table_(values.context().module().attributes()),
      spellings_(table_.set_count()) {}

void AttributePrinter::Print(AttributeSetId set, TypeId type) {
  if (!set) return;
  Snippet& spelling = spellings_[set.index()];
  if (!spelling.empty()) {
    out_ << spelling;
    return;
  }
  const size_t start = out_.size();
  const bool states_pointees = values_.context().reader() >= Llvm(13);
  for (const Attribute& attribute : table_.set(set)) {
    if (out_.overflowed()) return;
    out_ << ' ';
    PrintOne(attribute, Place::kInline,
             states_pointees ? values_.view().types()[type].element : TypeId());
  }
  if (!out_.overflowed() && out_.size() - start <= kMostRememberedSetBytes &&
      std::ranges::none_of(table_.set(set), internal::LeavesTypeOut)) {
    spelling = Snippet(out_.Since(start));
  }
}

std::string AttributePrinter::GroupText(AttributeSetId set) {
  const size_t start = out_.size();
  Separator space(" ");
  for (const Attribute& attribute : table_.set(set)) {
    out_ << space;
    PrintOne(attribute, Place::kGroup);
  }
  return out_.TakeSince(start);
}

void AttributePrinter::PrintComment(AttributeSetId set) {
  bool any = false;
  for (const Attribute& attribute : table_.set(set)) {
    if (attribute.form == AttributeForm::kString) continue;
    out_ << (any ? " " : "; Function Attrs: ");
    PrintOne(attribute, Place::kInline);
    any = true;
  }
  if (any) out_ << '\n';
}

void AttributePrinter::PrintOne(const Attribute& attribute, Place place, TypeId pointee) {
  if (attribute.form == AttributeForm::kString) {
    out_.Quoted(attribute.key);
    if (attribute.value.empty()) return;
    out_ << '=';
    return out_.Quoted(attribute.value);
  }
  if (!IsKnown(attribute)) return PrintUnknown(attribute);
  out_ << FindInfo(attribute.kind)->spelling;
  if (attribute.form == AttributeForm::kInteger) {
    PrintArgument(attribute.kind, attribute.integer, place);
  } else if (attribute.form == AttributeForm::kRange ||
             attribute.form == AttributeForm::kRangeList) {
    PrintRanges(attribute);
  } else if (const TypeId type = internal::LeavesTypeOut(attribute) ? pointee : attribute.type) {
    out_ << '(';
    values_.PrintType(type);
    out_ << ')';
  }
}

// As a string attribute, so that it shows and the text still assembles.
void AttributePrinter::PrintUnknown(const Attribute& attribute) {
  out_ << "\"unknown-attribute-" << static_cast<uint32_t>(attribute.kind) << '"';
  if (attribute.form == AttributeForm::kInteger) out_ << "=\"" << attribute.integer << '"';
}

void AttributePrinter::PrintArgument(AttributeKind kind, uint64_t number, Place place) {
  const bool is_alignment = kind == AttributeKind::kAlign || kind == AttributeKind::kAlignStack;
  if (kind == AttributeKind::kAlign || (is_alignment && place == Place::kGroup)) {
    out_ << (place == Place::kGroup ? '=' : ' ') << number;
    return;
  }
  if (kind == AttributeKind::kUwTable && number == kAsyncUnwindTable) return;
  if (kind == AttributeKind::kDeadOnReturn && number == kAllBytesDead) return;
  const auto low_half = static_cast<uint32_t>(number);
  out_ << '(';
  switch (kind) {
    case AttributeKind::kUwTable:
      PrintBitSet(out_, number, kUnwindTables, " ");
      break;
    case AttributeKind::kAllocSize:
    case AttributeKind::kVScaleRange:
      out_ << (number >> 32);
      if (kind != AttributeKind::kAllocSize || low_half != kNoAllocSizeCount) {
        out_ << ',' << low_half;
      }
      break;
    case AttributeKind::kAllocKind:
      out_ << '"';
      PrintBitSet(out_, number, kAllocKinds, ",");
      out_ << '"';
      break;
    case AttributeKind::kNoFpClass:
      PrintBitSet(out_, number, kFloatClasses, " ");
      break;
    case AttributeKind::kMemory:
      PrintMemory(number);
      break;
    case AttributeKind::kCaptures:
      PrintCaptures(number);
      break;
    case AttributeKind::kDenormalFpEnv:
      PrintDenormalModes(number);
      break;
    default:
      out_ << number;
  }
  out_ << ')';
}

void AttributePrinter::PrintMemory(uint64_t effects) {
  std::span<const Keyword> locations = MemoryLocations(effects >> kMemoryVersionShift);
  // LLVM 21 has the encoding of 22, but not the target's locations.
  const Module& module = values_.context().module();
  if (module.header().has_exact_dialect && module.dialect().version < Llvm(22)) {
    while (locations.back().spelling.starts_with(kTargetMemory))
      locations = locations.first(locations.size() - 1);
  }
  const auto access_of = [&](const Keyword& location) {
    return kMemoryAccesses[effects >> location.number & kMemoryAccessMask];
  };
  const Keyword usual = access_of(*std::ranges::find(locations, "", &Keyword::spelling));
  const auto is_usual = [&](const Keyword& location) {
    return access_of(location).number == usual.number;
  };
  Separator comma;
  if (usual.number != 0 || std::ranges::all_of(locations, is_usual)) {
    out_ << comma << usual.spelling;
  }
  // The target's two locations are the last.
  const bool joins_targets =
      module.dialect().version >= Llvm(23) &&
      locations.back().spelling.starts_with(kTargetMemory) &&
      access_of(locations.back()).number == access_of(locations.rbegin()[1]).number;
  for (const Keyword& location : locations) {
    if (is_usual(location)) continue;
    const bool is_joined = joins_targets && location.spelling.starts_with(kTargetMemory);
    out_ << comma << (is_joined ? kTargetMemory : location.spelling) << ": "
         << access_of(location).spelling;
    if (is_joined) return;
  }
}

void AttributePrinter::PrintDenormalModes(uint64_t modes) {
  constexpr int kPairBits = 2 * kDenormalModeBits;
  const auto print_pair = [&](uint64_t pair) {
    const uint64_t output = Truncate(pair, kDenormalModeBits);
    const uint64_t input = pair >> kDenormalModeBits;
    out_ << kDenormalModes[output].spelling;
    if (input != output) out_ << '|' << kDenormalModes[input].spelling;
  };
  const uint64_t usual = Truncate(modes, kPairBits);
  const uint64_t of_float = Truncate(modes >> kPairBits, kPairBits);
  if (usual != 0 || of_float == 0) print_pair(usual);
  if (of_float == usual) return;
  out_ << (usual != 0 ? ", float: " : "float: ");
  print_pair(of_float);
}

void AttributePrinter::PrintCaptures(uint64_t captures) {
  const auto print = [&](uint64_t components) {
    if (components == 0) {
      out_ << "none";
    } else {
      PrintBitSet(out_, components, kCaptureComponents, ", ");
    }
  };
  const uint64_t other = captures >> kCaptureBits;
  const uint64_t returned = Truncate(captures, kCaptureBits);
  if (other != 0 || returned == 0) print(other);
  if (other == returned) return;
  out_ << (other != 0 ? ", ret: " : "ret: ");
  print(returned);
}

void AttributePrinter::PrintRanges(const Attribute& attribute) {
  const bool is_list = attribute.form == AttributeForm::kRangeList;
  const size_t words = std::max<size_t>((attribute.integer + 63) / 64, 1);
  out_ << '(';
  if (!is_list) out_ << 'i' << attribute.integer << ' ';
  Separator comma;
  for (auto rest = attribute.bounds; rest.size() >= 2 * words; rest = rest.subspan(2 * words)) {
    out_ << comma << (is_list ? "(" : "");
    PrintWideInteger(out_, rest.first(words), attribute.integer, /*is_signed=*/true);
    out_ << ", ";
    PrintWideInteger(out_, rest.subspan(words, words), attribute.integer, /*is_signed=*/true);
    out_ << (is_list ? ")" : "");
  }
  out_ << ')';
}

std::vector<std::string> UnknownAttributes(const AttributeTable& table) {
  std::set<uint32_t> kinds;
  for (const AttributeSetId set : IdRange<AttributeSetId>(table.set_count())) {
    for (const Attribute& attribute : table.set(set)) {
      if (attribute.form == AttributeForm::kString || IsKnown(attribute)) continue;
      kinds.insert(static_cast<uint32_t>(attribute.kind));
    }
  }
  std::vector<std::string> unknown;
  for (const uint32_t kind : kinds) unknown.push_back("unknown attribute " + std::to_string(kind));
  return unknown;
}

void PrintCallingConvention(TextBuffer& out, uint16_t convention, LlvmVersion version) {
  if (convention == 0) return;
  const std::string_view keyword = Spelling(KeywordFamily::kCallingConvention, convention);
  if (keyword.empty() || !ReaderHasKeyword(convention, version)) {
    out << " cc" << convention;
  } else {
    out << ' ' << keyword;
  }
}

}  // namespace cfgkit::assembly
