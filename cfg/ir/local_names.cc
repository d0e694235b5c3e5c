#include "cfg/ir/local_names.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

namespace cfgkit {
namespace {

constexpr uint32_t kEmptySlot = UINT32_MAX;

constexpr bool IsDigit(unsigned char c) { return c >= '0' && c <= '9'; }

constexpr auto kIsNameCharacter = [] {
  std::array<bool, 256> table = {};
  for (int c = 0; c < 256; ++c) {
    table[c] = IsDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' ||
               c == '.' || c == '_';
  }
  return table;
}();

// Whether a `blockaddress` may name the block. One in another function need not have bound a label.
bool MayBeAddressed(const Body& body, BlockId block) {
  if (body.has_address_taken(block)) return true;
  for (const BlockId from : body.predecessors(block)) {
    if (!body.insts(from).empty() && body.opcode(body.terminator(from)) == Opcode::kIndirectBr)
      return true;
  }
  return false;
}

// The assemblers of LLVM 13 to 19 silently take one `blockaddress` of a function for another if
// some go by name and some by number. That of 22 does not.
bool MustNameAddressedBlocks(const Module& module, const Body& body) {
  const auto is_named_target = [&](BlockId block) {
    return !body.name(block).empty() && MayBeAddressed(body, block);
  };
  return module.dialect().version < Llvm(22) && std::ranges::any_of(body.blocks(), is_named_target);
}

}  // namespace

bool internal::NeedsQuotes(std::string_view name) {
  return name.empty() || IsDigit(name[0]) ||
         !std::ranges::all_of(name, [](unsigned char c) { return kIsNameCharacter[c]; });
}

char* internal::WriteEscaped(std::string_view text, char* out) {
  constexpr std::string_view kHexDigits = "0123456789ABCDEF";
  for (const unsigned char c : text) {
    if (c >= ' ' && c <= '~' && c != '"') {
      *out++ = static_cast<char>(c);
      if (c == '\\') *out++ = '\\';
    } else {
      *out++ = '\\';
      *out++ = kHexDigits[c >> 4];
      *out++ = kHexDigits[c & 0xF];
    }
  }
  return out;
}

std::string Name::Plain() const {
  return text.empty() ? std::to_string(number) : std::string(text);
}

std::string Name::Spell(std::string_view sigil) const {
  std::string spelling(sigil);
  if (text.empty() || !internal::NeedsQuotes(text)) return spelling + Plain();
  std::string escaped(text.size() * internal::kMostEscapedBytes, '\0');
  escaped.resize(internal::WriteEscaped(text, escaped.data()) - escaped.data());
  return spelling + '"' + escaped + '"';
}

uint32_t& internal::NameDeduplicator::SlotOf(std::string_view text, std::span<const Name> names) {
  const size_t mask = table_.size() - 1;
  size_t slot = std::hash<std::string_view>()(text) & mask;
  while (table_[slot] != kEmptySlot && names[table_[slot]].text != text) slot = (slot + 1) & mask;
  return table_[slot];
}

void internal::NameDeduplicator::Run(std::span<Name> names) {
  table_.assign(std::bit_ceil(2 * names.size() + 1), kEmptySlot);
  new_texts_.clear();
  std::vector<uint32_t> clashes;
  for (uint32_t index = 0; index < names.size(); ++index) {
    if (names[index].text.empty()) continue;
    uint32_t& slot = SlotOf(names[index].text, names);
    if (slot == kEmptySlot) {
      slot = index;
    } else {
      clashes.push_back(index);
    }
  }
  if (clashes.empty()) return;

  std::vector<uint32_t> last_suffixes(names.size());  // By the first holder of a text.
  for (const uint32_t index : clashes) {
    uint32_t& suffix = last_suffixes[SlotOf(names[index].text, names)];
    std::string& text = new_texts_.emplace_back();
    do {
      text = std::string(names[index].text) + '.' + std::to_string(++suffix);
    } while (SlotOf(text, names) != kEmptySlot);
    SlotOf(text, names) = index;
    names[index].text = text;
  }
}

void LocalNames::Compute(const Module& module, const Body& body) {
  const size_t arguments = module.types()[module.global(body.function()).value_type].members.size();
  const size_t most_names = 1 + arguments + body.block_count() + body.inst_count();
  if (names_.size() < most_names) names_.resize(most_names);
  block_slots_.Assign(body.block_count());
  inst_slots_.Assign(body.inst_count());

  uint32_t size = 1;
  uint32_t next_number = 0;
  const auto add = [&](std::string_view text) {
    names_[size] = {text, next_number};
    if (text.empty()) ++next_number;
    return size++;
  };
  const bool named = body.has_names();
  const bool names_targets = named && MustNameAddressedBlocks(module, body);
  for (uint32_t position = 0; position < arguments; ++position) {
    add(named ? body.argument_name(position) : "");
  }
  for (const BlockId block : body.blocks()) {
    const std::string_view name = named ? body.name(block) : "";
    const bool gains_name = names_targets && name.empty() && MayBeAddressed(body, block);
    block_slots_[block] = add(gains_name ? "addressed" : name);
    for (const InstId inst : body.insts(block)) {
      const Inst& fixed = body.inst(inst);
      if (!fixed.has_result()) continue;
      // Assembly takes the bare result of an old cmpxchg from a pair, which has the number before.
      if (fixed.opcode == Opcode::kCmpXchg && fixed.has_flag(kBareResult)) ++next_number;
      inst_slots_[inst] = add(named ? body.name(inst) : "");
    }
  }
  if (named) deduplicator_.Run(std::span(names_).first(size));
}

GlobalNames::GlobalNames(const Module& module) : names_(module.global_count()) {
  uint32_t next_number = 0;
  for (const GlobalKind kind : internal::kGlobalKindsInAssemblyOrder) {
    for (const GlobalId id : module.globals()) {
      const Global& global = module.global(id);
      if (global.kind == kind) names_[id] = {global.name, global.name.empty() ? next_number++ : 0};
    }
  }
}

}  // namespace cfgkit
