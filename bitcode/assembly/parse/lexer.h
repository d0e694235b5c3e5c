// The tokens of assembly, and the first error in it.

#ifndef BITCODE_ASSEMBLY_PARSE_LEXER_H_
#define BITCODE_ASSEMBLY_PARSE_LEXER_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "cfg/support/arena.h"

namespace cfgkit::parse {

enum class TokenKind : uint8_t {
  kEnd,
  kPunctuation,
  kWord,            // A keyword, a type or `...`.
  kNumber,          // An integer or float, in any notation.
  kString,          // "text"
  kLabel,           // name:
  kLocal,           // %name
  kGlobal,          // @name
  kComdat,          // $name
  kMetadata,        // !name
  kAttributeGroup,  // #1
  kDebugRecord,     // #dbg_value
  kSummary,         // ^1
};

struct Token {
  bool Is(TokenKind other) const { return kind == other; }
  bool Is(char punctuation) const {
    return kind == TokenKind::kPunctuation && *start == punctuation;
  }
  bool Is(std::string_view word) const { return kind == TokenKind::kWord && text == word; }

  TokenKind kind = TokenKind::kEnd;
  bool numbered = false;       // A name that is all digits, and not in quotes.
  std::string_view text = {};  // Without sigil, quotes, colon or escapes. It outlasts the token.
  const char* start = nullptr;
  const char* end = nullptr;
};

// The first failure is kept, and from then on every token is kEnd. So parsing functions need not
// check each step: they unwind with harmless values, which are never used.
class Lexer {
 public:
  Lexer(std::string_view text, std::string_view file_name);

  const Token& token() const { return token_; }
  // Returns the current token and moves on.
  Token Take();
  // The token after the current one.
  Token Peek();
  // Goes back or forward to the token that starts at `position`.
  void Seek(const char* position);
  // The text from `position` up to the current token.
  std::string_view Since(const char* position) const { return {position, token_.start}; }

  // These take a kind of token, a punctuation mark or a word.
  template <typename Pattern>
  bool Is(const Pattern& pattern) const {
    return token_.Is(pattern);
  }
  template <typename Pattern>
  bool Accept(const Pattern& pattern) {
    if (!Is(pattern)) return false;
    Scan();
    return true;
  }
  void Expect(char punctuation);
  void Expect(std::string_view word);
  // `what` names the token for the error.
  Token Expect(TokenKind kind, std::string_view what);
  // Takes a token of that kind if there is one; else returns an empty name.
  Token OptionalName(TokenKind kind);
  std::string_view ExpectString() { return Expect(TokenKind::kString, "a string").text; }
  uint64_t ExpectUnsigned(uint64_t largest = UINT64_MAX);
  int64_t ExpectSigned();

  // Calls `parse_item` for each item of a list with commas, and takes the `close` that ends it.
  template <typename ParseItem>
  void ListUntil(char close, ParseItem parse_item) {
    if (Accept(close)) return;
    do {
      parse_item();
    } while (Accept(','));
    Expect(close);
  }
  // Takes the current token and, if it opens a bracket, all up to the one that closes it.
  void SkipGroup();

  bool ok() const { return status_.ok(); }
  const absl::Status& status() const { return status_; }
  void Fail(const char* position, std::string_view message);
  // "'%x' PROBLEM"
  void FailOn(const Token& token, std::string_view problem);
  // "expected WHAT, found 'x'", and the one of `words` that may have been meant.
  void FailExpecting(std::string_view what, std::span<const std::string_view> words = {});

 private:
  void Scan();
  const char* SkipSpaceAndComments(const char* position);
  const char* SkipName(const char* position) const;
  void ScanBareToken();
  void ScanName(TokenKind kind);
  void ScanQuoted(const char* quote);
  std::string_view Unescape(std::string_view text);
  char At(const char* position) const { return position < end_ ? *position : '\0'; }

  const char* begin_;
  const char* end_;
  std::string_view file_name_;
  Token token_;
  internal::Arena unescaped_;
  std::string buffer_;
  absl::Status status_;
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_LEXER_H_
