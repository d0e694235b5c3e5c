#include "passes/convert/layout/layout_text.h"

#include <algorithm>
#include <iterator>
#include <vector>

namespace cfgkit::convert {
namespace {

// The lists of words are apart by spaces.
struct LayoutChange {
  int since;
  std::string_view triples;  // How they begin.
  std::string_view was;
  std::string_view is;
  std::string_view before = {};  // New parts go before the first that begins so, or else last.
};

constexpr std::string_view kX86Triples = "x86_64 i386 i486 i586 i686";
constexpr std::string_view kArm64Triples = "aarch64 arm64";
constexpr std::string_view kAmdgcnTriples = "amdgcn amdgpu";
constexpr std::string_view kMixedPointers = "p270:32:32-p271:32:32-p272:64:64";
constexpr std::string_view kWideInteger = "i128:128";
constexpr std::string_view kAfterIntegers = "f v a n";

// From asking each LLVM from 8 to 23. In order of release.
constexpr LayoutChange kLayoutChanges[] = {
    {6, "nvptx", "", kWideInteger, kAfterIntegers},
    {9, "armv arm- armeb thumb", "", "Fi8", "i f"},
    {9, kAmdgcnTriples, "", "ni:7"},
    {10, kX86Triples, "", kMixedPointers, "i f"},
    {11, "bpf", "", kWideInteger, kAfterIntegers},
    {12, "amdgcn amdgpu r600", "", "G1", "ni"},
    {12, "powerpc64", "", "v256:256:256-v512:512:512"},
    {13, "powerpc64", "", "S128", "v"},
    {13, "wasm", "", "ni:1:10:20"},
    {14, "i386-pc-windows-msvc i686-pc-windows-msvc", "f80:32", "f80:128"},
    {14, "wasm", "", "p10:8:8-p20:8:8", "i"},
    {16, "riscv64", "n64", "n32:64"},
    {17, kAmdgcnTriples, "", "p7:160:256:256:32-p8:128:128", "i"},
    {17, kAmdgcnTriples, "ni:7", "ni:7:8"},
    {17, "powerpc64le powerpc-", "", "Fn32", "i"},
    {17, "powerpc64-", "", "Fi64", "i"},
    {18, kX86Triples, "", kWideInteger, kAfterIntegers},
    {18, kAmdgcnTriples, "", "p9:192:256:256:32", "i"},
    {18, kAmdgcnTriples, "ni:7:8", "ni:7:8:9"},
    {19, kArm64Triples, "", "Fn32"},
    {20, kArm64Triples, "", kMixedPointers, "p i"},
    {20, "mips64 powerpc64 sparc wasm", "", kWideInteger, kAfterIntegers},
    {21, kAmdgcnTriples, "p8:128:128", "p8:128:128:128:48"},
    {21, "nvptx64", "", "p6:32:32", "i"},
    {22, "amdgcn amdgpu r600", "", "m:e", "p"},
    {22, "nvptx", "", "i256:256", kAfterIntegers},
    {23, "s390x", "", "S64", "m"},
};

bool BeginsWithAny(std::string_view text, std::string_view words) {
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (text.starts_with(word)) return true;
    words.remove_prefix(std::min(word.size() + 1, words.size()));
  }
  return false;
}

// A layout with a dash before and after each part.
class LayoutText {
 public:
  explicit LayoutText(std::string_view layout) : text_("-" + std::string(layout) + "-") {}

  std::string Take() const { return text_.size() < 2 ? "" : text_.substr(1, text_.size() - 2); }

  std::vector<std::string> Parts() const {
    std::vector<std::string> parts;
    for (size_t at = 1; at < text_.size(); at += parts.back().size() + 1) {
      parts.push_back(text_.substr(at, text_.find('-', at) - at));
    }
    return parts;
  }

  void Replace(std::string_view parts, std::string_view replacement) {
    const size_t at = text_.find("-" + std::string(parts) + "-");
    if (at == std::string::npos) return;
    text_.replace(at, parts.size() + 1, replacement.empty() ? "" : "-" + std::string(replacement));
  }

  // Unless a part speaks of the same thing already.
  void Insert(std::string_view parts, std::string_view before) {
    const size_t colon = parts.find(':');
    if (text_.find("-" + std::string(parts.substr(0, colon == parts.npos ? 1 : colon + 1))) !=
        text_.npos)
      return;
    size_t at = 0;
    while (at + 1 < text_.size() &&
           !BeginsWithAny(std::string_view(text_).substr(at + 1), before)) {
      at = text_.find('-', at + 1);
    }
    text_.insert(at, "-" + std::string(parts));
  }

 private:
  std::string text_;
};

// What a release can parse of one part.
std::string ParsedPart(std::string part, LlvmVersion to, Report& report) {
  const auto before = [&](int major) { return to < Llvm(major); };
  if ((part.starts_with('F') && before(9)) || (part.starts_with('G') && before(12)) ||
      (part == "ve" && before(23)))
    return "";
  // Some DXIL has `f:64:64`. It speaks of a type of no bits, and later releases refuse it.
  if (part.starts_with("f:") || part.starts_with("i:") || part.starts_with("v:")) return "";
  if (part.starts_with("i8:") && !before(16) && part != "i8:8" && !part.starts_with("i8:8:"))
    return "i8:8";
  bool is_lacked = (part == "m:a" && before(11)) || (part == "m:l" && before(14));
  const std::string whole = part;
  if (part.starts_with('p') && before(23)) {
    const size_t open = part.find('(');
    if (open != std::string::npos && before(22)) part.erase(open, part.find(')') + 1 - open);
    const std::string flags = part.substr(1, part.find_first_not_of("uezo", 1) - 1);
    if (flags.find('z') != std::string::npos) part.erase(1 + flags.find('z'), 1);
    is_lacked = flags.find_first_of(before(22) ? "ueo" : "o") != std::string::npos;
  }
  if (is_lacked) report.Refuse({}, "the data layout's " + whole);
  return part;
}

}  // namespace

std::string LayoutFor(std::string_view layout, std::string_view triple, LlvmVersion from,
                      LlvmVersion to, Report& report) {
  LayoutText text(layout);
  for (const std::string& part : text.Parts()) {
    if (const std::string parsed = ParsedPart(part, to, report); parsed != part)
      text.Replace(part, parsed);
  }
  for (size_t at = std::size(kLayoutChanges); at-- != 0;) {
    const LayoutChange& row = kLayoutChanges[at];
    if (to < Llvm(row.since) && BeginsWithAny(triple, row.triples)) text.Replace(row.is, row.was);
  }
  for (const LayoutChange& row : kLayoutChanges) {
    if (from >= Llvm(row.since) || to < Llvm(row.since) || !BeginsWithAny(triple, row.triples))
      continue;
    row.was.empty() ? text.Insert(row.is, row.before) : text.Replace(row.was, row.is);
  }
  return text.Take();
}

}  // namespace cfgkit::convert
