// What all parts of the parser share: the input, the module, and the limits on both.

#ifndef BITCODE_ASSEMBLY_PARSE_CONTEXT_H_
#define BITCODE_ASSEMBLY_PARSE_CONTEXT_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bitcode/assembly/parse/lexer.h"
#include "bitcode/assembly/parse/numbers.h"
#include "bitcode/assembly/parse/symbol_table.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/bulk.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"

namespace cfgkit::parse {

// A `blockaddress` constant, which gets its label once every body is parsed.
struct BlockAddressUse {
  GlobalId user;  // The function whose body holds the constant; none if the module does.
  ValueId constant;
  GlobalId function;
  Token block;
};

class Context {
 public:
  // One level of recursion. Past the limit it fails, which ends the input and so the recursion.
  class Nesting {
   public:
    explicit Nesting(Context& context);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    int& depth_;
  };

  // `module` is empty.
  Context(Lexer& in, Module& module, const ParseOptions& options, size_t input_bytes);

  Lexer& in() const { return in_; }
  Module& module() const { return module_; }
  const ParseOptions& options() const { return options_; }
  LlvmVersion version() const { return module_.dialect().version; }
  SymbolTable<GlobalId>& globals() { return globals_; }
  const DataLayout& layout() const { return layout_; }
  void set_layout(DataLayout layout) { layout_ = std::move(layout); }
  std::vector<BlockAddressUse>& block_addresses() { return block_addresses_; }

  // These fail on `token` if the module's dialect lacks it.
  void Require(Feature feature, const Token& token);
  void Require(LlvmVersion since, const Token& token);
  // The release that the text needs, if that is why it failed.
  std::optional<LlvmVersion> lacked_release() const { return lacked_release_; }

  // Some text stands for far more than it spells, as a splat does. This keeps the total of such
  // bytes in proportion to the input: past that, it fails and returns false.
  bool Expand(uint64_t bytes);

  TypeMeter& type_meter() { return type_meter_; }
  // Fails at `place` if the status of a limit is an error.
  void Check(const absl::Status& limit, const char* place) {
    if (!limit.ok()) in_.Fail(place, std::string(limit.message()));
  }

  // Fails on `number` if it could not be converted, and then gives zero.
  Words Checked(absl::StatusOr<Words> words, const Token& number);

  // kRemoved if the token is no opcode.
  Opcode FindOpcode(const Token& token) const;
  // Takes any keywords for the flags of `opcode`.
  uint8_t ParseFlags(Opcode opcode);
  Predicate ParsePredicate(Opcode opcode);

  // Takes a word that `Spelling` gives for a value from `first` to `last`.
  template <typename Enum>
  std::optional<Enum> AcceptSpelling(Enum first, Enum last) {
    for (int value = static_cast<int>(first); value <= static_cast<int>(last); ++value) {
      if (in_.Accept(Spelling(static_cast<Enum>(value)))) return static_cast<Enum>(value);
    }
    return std::nullopt;
  }
  // Takes one of the keywords, and returns its number.
  std::optional<uint32_t> AcceptKeyword(std::span<const Keyword> keywords);
  std::optional<uint32_t> AcceptKeyword(KeywordFamily family) {
    return AcceptKeyword(KeywordsOf(family));
  }
  // The default if none is written.
  uint16_t ParseCallingConvention();
  // The number after `align`.
  Alignment ParseAlignment();

 private:
  void FailLacking(LlvmVersion since, const Token& token);

  Lexer& in_;
  Module& module_;
  const ParseOptions& options_;
  int depth_ = 0;
  std::optional<LlvmVersion> lacked_release_;
  uint64_t expansion_left_;
  absl::flat_hash_map<std::string_view, Opcode> opcodes_;
  SymbolTable<GlobalId> globals_;
  DataLayout layout_;
  std::vector<BlockAddressUse> block_addresses_;
  TypeMeter type_meter_{module_};
};

// The positions of names in one of the module's lists, which grows by `add(name)` as they are met.
class NameNumbers {
 public:
  explicit NameNumbers(std::span<const std::string_view> known = {}) {
    for (std::string_view name : known) numbers_.emplace(name, numbers_.size());
  }

  template <typename Add>
  uint32_t Of(std::string_view name, Add add) {
    const auto [entry, is_new] = numbers_.try_emplace(name);
    if (is_new) entry->second = add(name);
    return entry->second;
  }

 private:
  absl::flat_hash_map<std::string_view, uint32_t> numbers_;
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_CONTEXT_H_
