#include "bitcode/assembly/parse/lexer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "cfg/support/suggest.h"

namespace cfgkit::parse {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kPunctuation = "=,*()[]{}<>|:!";
// An error shows at most this much of a token, and of its line on each side of the caret.
constexpr ptrdiff_t kShownBytes = 80;

constexpr std::array<bool, 256> kIsNameCharacter = [] {
  std::array<bool, 256> table = {};
  for (char c : std::string_view("-$._0123456789")) table[c] = true;
  for (char c = 'a'; c <= 'z'; ++c) table[c] = table[c - 'a' + 'A'] = true;
  return table;
}();

bool IsNameCharacter(char c) { return kIsNameCharacter[static_cast<unsigned char>(c)]; }
bool IsNumber(std::string_view text) { return std::ranges::all_of(text, absl::ascii_isdigit); }

// One harmless column for each byte.
std::string Printable(const char* begin, const char* end) {
  std::string text(begin, end);
  for (char& c : text) {
    if (!absl::ascii_isgraph(c)) c = absl::ascii_isspace(c) ? ' ' : '?';
  }
  return text;
}

std::string Describe(const Token& token) {
  if (token.Is(TokenKind::kEnd)) return "the end of the file";
  const ptrdiff_t size = std::min(token.end - token.start, kShownBytes);
  return "'" + Printable(token.start, token.start + size) + "'";
}

template <typename Integer>
bool ToInteger(const Token& token, Integer& value) {
  const auto [end, error] = std::from_chars(token.start, token.end, value);
  return token.Is(TokenKind::kNumber) && error == std::errc() && end == token.end;
}

}  // namespace

Lexer::Lexer(std::string_view text, std::string_view file_name) : file_name_(file_name) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  begin_ = text.data();
  end_ = begin_ + text.size();
  Seek(begin_);
}

Token Lexer::Take() {
  const Token taken = token_;
  Scan();
  return taken;
}

Token Lexer::Peek() {
  const Token current = Take();
  const Token next = token_;
  if (ok()) token_ = current;
  return next;
}

void Lexer::Seek(const char* position) {
  if (!ok()) return;
  token_.end = position;
  Scan();
}

void Lexer::Expect(char punctuation) {
  if (!Accept(punctuation)) FailExpecting(std::string{'\'', punctuation, '\''});
}

void Lexer::Expect(std::string_view word) {
  if (!Accept(word)) FailExpecting("'" + std::string(word) + "'");
}

Token Lexer::Expect(TokenKind kind, std::string_view what) {
  if (!Is(kind)) FailExpecting(what);
  return Take();
}

Token Lexer::OptionalName(TokenKind kind) {
  if (Is(kind)) return Take();
  Token nameless = token_;
  nameless.text = {};
  return nameless;
}

uint64_t Lexer::ExpectUnsigned(uint64_t largest) {
  uint64_t value = 0;
  if (!ToInteger(token_, value) || value > largest) {
    FailExpecting("an integer from 0 to " + std::to_string(largest));
    return 0;
  }
  Scan();
  return value;
}

int64_t Lexer::ExpectSigned() {
  int64_t value = 0;
  if (!ToInteger(token_, value)) FailExpecting("a signed integer of up to 64 bits");
  Scan();
  return value;
}

void Lexer::SkipGroup() {
  size_t depth = 0;
  do {
    if (Is('(') || Is('[') || Is('{')) ++depth;
    if (depth != 0 && (Is(')') || Is(']') || Is('}'))) --depth;
    Scan();
  } while (depth != 0 && !Is(TokenKind::kEnd));
}

void Lexer::Fail(const char* position, std::string_view message) {
  if (!ok()) return;
  const std::string_view before(begin_, position);
  const char* line_start = begin_ + (before.find_last_of("\r\n") + 1);
  const ptrdiff_t line =
      1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
  const char* shown_start = position - std::min(position - line_start, kShownBytes);
  const char* shown_end = std::find_if(position, position + std::min(end_ - position, kShownBytes),
                                       [](char c) { return c == '\n' || c == '\r'; });
  status_ = absl::InvalidArgumentError(
      std::string(file_name_) + ":" + std::to_string(line) + ":" +
      std::to_string(position - line_start + 1) + ": " + std::string(message) + "\n" +
      Printable(shown_start, shown_end) + "\n" + std::string(position - shown_start, ' ') + "^");
  token_ = {.start = end_, .end = end_};
}

void Lexer::FailOn(const Token& token, std::string_view problem) {
  if (ok()) Fail(token.start, Describe(token) + " " + std::string(problem));
}

void Lexer::FailExpecting(std::string_view what, std::span<const std::string_view> words) {
  if (!ok()) return;
  const std::string hint = Is(TokenKind::kWord) ? internal::DidYouMean(token_.text, words) : "";
  Fail(token_.start, "expected " + std::string(what) + ", found " + Describe(token_) + hint);
}

void Lexer::Scan() {
  const char* start = SkipSpaceAndComments(token_.end);
  token_ = {.start = start, .end = start};
  if (start == end_) return;
  switch (*start) {
    case '%':
      return ScanName(TokenKind::kLocal);
    case '@':
      return ScanName(TokenKind::kGlobal);
    case '^':
      return ScanName(TokenKind::kSummary);
    case '#':
      return ScanName(absl::ascii_isdigit(At(start + 1)) ? TokenKind::kAttributeGroup
                                                         : TokenKind::kDebugRecord);
    case '$':
      if (At(SkipName(start)) != ':') return ScanName(TokenKind::kComdat);
      break;
    case '!':
      if (IsNameCharacter(At(start + 1)) || At(start + 1) == '\\') {
        return ScanName(TokenKind::kMetadata);
      }
      break;
    case '"':
      token_.kind = TokenKind::kString;
      ScanQuoted(start);
      if (At(token_.end) != ':') return;
      token_.kind = TokenKind::kLabel;
      ++token_.end;
      return;
  }
  if (IsNameCharacter(*start) || *start == '+') return ScanBareToken();
  token_.kind = TokenKind::kPunctuation;
  ++token_.end;
  if (kPunctuation.find(*start) != std::string_view::npos) return;
  Fail(start, absl::ascii_isgraph(*start)
                  ? "this character has no place in LLVM assembly"
                  : "outside strings and comments, assembly is printable ASCII; this byte is 0x" +
                        absl::BytesToHexString({start, 1}));
}

const char* Lexer::SkipSpaceAndComments(const char* position) {
  while (position < end_) {
    const char c = *position;
    if (c == ' ' || c == '\0' || (c >= '\t' && c <= '\r')) {
      ++position;
    } else if (c == ';') {
      position = std::find_if(position, end_, [](char c) { return c == '\n' || c == '\r'; });
    } else if (c == '/' && At(position + 1) == '*') {
      const size_t close = std::string_view(position, end_).find("*/", 2);
      if (close == std::string_view::npos) Fail(position, "this comment is never closed");
      position = ok() ? position + close + 2 : end_;
    } else {
      break;
    }
  }
  return position;
}

const char* Lexer::SkipName(const char* position) const {
  while (position < end_ && IsNameCharacter(*position)) ++position;
  return position;
}

// A word, number or label.
void Lexer::ScanBareToken() {
  const char* start = token_.start;
  token_.end = SkipName(start + 1);
  token_.text = {start, token_.end};
  if (At(token_.end) == ':') {
    token_.kind = TokenKind::kLabel;
    token_.numbered = IsNumber(token_.text);
    ++token_.end;
  } else if (absl::ascii_isdigit(*start) || *start == '-' || *start == '+') {
    token_.kind = TokenKind::kNumber;
    if (At(token_.end) == '+') token_.end = SkipName(token_.end + 1);  // An exponent's sign.
    if (At(token_.end) == '(' && token_.text.ends_with("nan")) {       // `+nan(0x1)`
      token_.end = SkipName(token_.end + 1);
      if (At(token_.end) == ')') ++token_.end;
    }
    // A length needs no space after it: `[2x i8]`.
    const char* letters = std::find_if_not(start, token_.end, absl::ascii_isdigit);
    if (std::string_view(letters, token_.end) == "x") token_.end = letters;
    token_.text = {start, token_.end};
  } else {
    const bool is_hex = At(start + 1) == '0' && At(start + 2) == 'x' &&
                        (*start == 'u' || *start == 's' || *start == 'f');
    token_.kind = is_hex ? TokenKind::kNumber : TokenKind::kWord;
  }
}

// A sigil and what follows it.
void Lexer::ScanName(TokenKind kind) {
  const char* name = token_.start + 1;
  token_.kind = kind;
  if (At(name) == '"') return ScanQuoted(name);
  token_.end = SkipName(name);
  token_.text = {name, token_.end};
  token_.numbered = IsNumber(token_.text);
  if (kind == TokenKind::kMetadata && At(token_.end) == '\\') {
    while (At(token_.end) == '\\') token_.end = SkipName(token_.end + 1);
    token_.text = Unescape({name, token_.end});
    token_.numbered = false;
  }
  if (token_.text.empty()) FailOn(token_, "must be followed by a name");
}

void Lexer::ScanQuoted(const char* quote) {
  const std::string_view rest(quote + 1, end_);
  const size_t size = rest.find('"');
  if (size == std::string_view::npos) return Fail(quote, "this string is never closed");
  token_.text = Unescape(rest.substr(0, size));
  token_.end = quote + size + 2;
}

// A backslash that starts no escape stands for itself.
std::string_view Lexer::Unescape(std::string_view text) {
  if (text.find('\\') == std::string_view::npos) return text;
  buffer_.clear();
  for (size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '\\') {
      const std::string_view escape = text.substr(i + 1, 2);
      if (escape.starts_with('\\')) {
        ++i;
      } else if (escape.size() == 2 && std::ranges::all_of(escape, absl::ascii_isxdigit)) {
        std::from_chars(escape.data(), escape.data() + escape.size(), byte, 16);
        i += 2;
      }
    }
    buffer_.push_back(static_cast<char>(byte));
  }
  return unescaped_.Copy(std::string_view(buffer_));
}

}  // namespace cfgkit::parse
