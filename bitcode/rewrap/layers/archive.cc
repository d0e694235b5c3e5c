// `ar` archives. Each member keeps its header but for the size, and each index its form.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bitcode/container/archive.h"

#include "absl/status/status.h"
#include "bitcode/container/format.h"
#include "bitcode/rewrap/layers/archive_index.h"
#include "bitcode/rewrap/layers/rewriters.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::rewrap {
namespace {

// Apple's linker needs each object to keep this alignment.
constexpr uint64_t kDarwinAlignment = 8;
// A third index, in which only the numbers of members appear.
constexpr std::string_view kArm64EcIndex = "/<ECSYMBOLS>/";

using Symbols = std::set<std::string_view>;

struct MemberChange {
  size_t member;
  MemberSymbols before = {};
  MemberSymbols after = {};
};

struct Index {
  size_t member;
  IndexForm form;
  std::vector<IndexEntry> entries = {};
};

class ArchiveRewriter {
 public:
  ArchiveRewriter(const Splices& splices, const Context& context,
                  std::vector<container::Member> members)
      : splices_(splices),
        context_(context),
        members_(std::move(members)),
        data_(members_.size()) {}

  absl::Status Run(std::string& result) {
    ReplaceMembers();
    CFGKIT_RETURN_IF_ERROR(ReadIndices());
    if (!indices_.empty()) CFGKIT_RETURN_IF_ERROR(ListSymbols());
    if (!indices_.empty() && indices_.back().form.sorted && LosesASymbol()) {
      // Such an index names one member for each symbol, and another may now be the one.
      IncludeOtherMembers();
      CFGKIT_RETURN_IF_ERROR(ListSymbols());
    }
    for (Index& index : indices_) UpdateEntries(index);
    // The first writing gives each index its size, which the offsets in the second depend on.
    CFGKIT_RETURN_IF_ERROR(WriteIndices(members_));
    CFGKIT_RETURN_IF_ERROR(WriteIndices(PlaceMembers()));
    return WriteMembers(result);
  }

 private:
  std::string_view OldData(size_t index) const {
    return splices_.old().substr(members_[index].offset, members_[index].size);
  }
  std::string_view NewData(size_t index) const {
    const std::optional<std::string>& data = data_[index];
    return data ? *data : OldData(index);
  }

  void ReplaceMembers() {
    const container::Member& first = members_.front();
    const bool bsd = first.name.starts_with("__.SYMDEF") ||
                     first.offset > first.header + container::kMemberHeaderSize;
    for (size_t index = 0; index < members_.size(); ++index) {
      const container::Member& member = members_[index];
      if (!splices_.Touches(member.offset, member.size)) continue;
      std::string data = splices_.Apply(member.offset, member.size);
      const bool bitcode = container::StartsWithBitcode(data);
      if (bsd && (member.size - data.size()) % kDarwinAlignment != 0) {
        // Padding must not pile up: LLVM takes only eight bytes after bitcode.
        while (bitcode && data.ends_with('\n')) data.pop_back();
        data.append((member.size - data.size()) % kDarwinAlignment, '\n');
      }
      // Any other member has symbols of its own, if any, and not those of a module inside it.
      if (bitcode) changes_.push_back({index});
      data_[index] = std::move(data);
    }
  }

  bool LosesASymbol() const {
    for (const MemberChange& change : changes_) {
      const Symbols after = SetOf(change.after);
      for (const std::string& name : change.before.names) {
        if (!after.contains(name)) return true;
      }
    }
    return false;
  }

  void IncludeOtherMembers() {
    for (size_t index = 0; index < members_.size(); ++index) {
      if (data_[index] || members_[index].is_table) continue;
      if (container::StartsWithBitcode(OldData(index))) changes_.push_back({index});
    }
  }

  absl::Status ReadIndices() {
    for (size_t member = 0; member < members_.size(); ++member) {
      const std::string_view name = members_[member].name;
      if (!members_[member].is_table || name == "//") continue;
      IndexForm form{IndexForm::Family::kGnu, 4, false};
      if (name == kArm64EcIndex) {
        has_arm64ec_index_ = true;
        continue;
      }
      if (name.starts_with("__.SYMDEF")) {
        form = {IndexForm::Family::kBsd, 4, name.ends_with("SORTED")};
        if (name.starts_with("__.SYMDEF_64")) form.width = 8;
      } else if (name == "/SYM64/") {
        form.width = 8;
      } else if (name != "/") {
        return absl::UnimplementedError("it has a table of an unknown kind");
      } else if (!indices_.empty()) {
        form = {IndexForm::Family::kMicrosoft, 4, true};
      }
      if (indices_.size() == 2) return absl::InvalidArgumentError("it has more than two indices");
      indices_.push_back({member, form});
      CFGKIT_RETURN_IF_ERROR(ReadIndex(form, OldData(member), members_, indices_.back().entries));
    }
    return absl::OkStatus();
  }

  absl::Status ListSymbols() {
    return RunInParallel(changes_.size(), context_.options.threads, [&](WorkQueue& queue) {
      queue.Drain([&](size_t job) {
        return internal::InContext(std::string(members_[changes_[job].member].name),
                                   ListSymbols(changes_[job]));
      });
    });
  }

  absl::Status ListSymbols(MemberChange& change) const {
    change = {change.member};
    CFGKIT_RETURN_IF_ERROR(context_.list_symbols(OldData(change.member), change.before));
    CFGKIT_RETURN_IF_ERROR(context_.list_symbols(NewData(change.member), change.after));
    if (change.before.inline_asm != change.after.inline_asm) {
      return absl::UnimplementedError(
          "its module-level assembly has changed, so the symbols for the index are not known");
    }
    if (has_arm64ec_index_ && SetOf(change.before) != SetOf(change.after)) {
      return absl::UnimplementedError("its symbols have changed, and the index is for Arm64EC");
    }
    return absl::OkStatus();
  }

  static Symbols SetOf(const MemberSymbols& symbols) {
    Symbols set;
    for (const std::string& name : symbols.names) set.insert(name);
    return set;
  }

  // An entry that the old module does not explain comes from its inline assembly, and stays.
  void UpdateEntries(Index& index) const {
    if (has_arm64ec_index_) return;
    std::vector<std::vector<std::string_view>> by_member(members_.size());
    for (const IndexEntry& entry : index.entries) by_member[entry.member].push_back(entry.symbol);
    bool changed = false;
    for (const MemberChange& change : changes_) {
      const Symbols before = SetOf(change.before);
      const Symbols after = SetOf(change.after);
      std::vector<std::string_view> symbols;
      Symbols listed;
      for (const std::string_view symbol : by_member[change.member]) {
        if (before.contains(symbol) && !after.contains(symbol)) continue;
        symbols.push_back(symbol);
        listed.insert(symbol);
      }
      for (const std::string& symbol : change.after.names) {
        if (listed.insert(symbol).second) symbols.emplace_back(symbol);
      }
      changed |= symbols != by_member[change.member];
      by_member[change.member] = std::move(symbols);
    }
    if (changed) index.entries = Flatten(by_member, index.form);
  }

  // A sorted index is searched by halves, so it names only the first member that has a symbol.
  static std::vector<IndexEntry> Flatten(
      const std::vector<std::vector<std::string_view>>& by_member, IndexForm form) {
    std::vector<IndexEntry> entries;
    Symbols listed;
    for (size_t member = 0; member < by_member.size(); ++member) {
      for (const std::string_view symbol : by_member[member]) {
        if (!form.sorted || listed.insert(symbol).second) entries.push_back({symbol, member});
      }
    }
    if (form.sorted) {
      std::sort(entries.begin(), entries.end(),
                [](const IndexEntry& a, const IndexEntry& b) { return a.symbol < b.symbol; });
    }
    return entries;
  }

  absl::Status WriteIndices(const std::vector<container::Member>& members) {
    for (const Index& index : indices_) {
      std::string& data = data_[index.member].emplace();
      CFGKIT_RETURN_IF_ERROR(WriteIndex(index.form, index.entries, members, data));
      if (index.form.family != IndexForm::Family::kBsd) continue;
      data.append((members_[index.member].size - data.size()) % kDarwinAlignment, '\0');
    }
    return absl::OkStatus();
  }

  std::vector<container::Member> PlaceMembers() const {
    std::vector<container::Member> placed = members_;
    uint64_t position = container::kArchiveMagic.size();
    for (size_t index = 0; index < placed.size(); ++index) {
      placed[index].header = position;
      position += members_[index].offset - members_[index].header + NewData(index).size();
      position += position % 2;
    }
    return placed;
  }

  absl::Status WriteMembers(std::string& result) const {
    result = container::kArchiveMagic;
    for (size_t index = 0; index < members_.size(); ++index) {
      const container::Member& member = members_[index];
      const size_t header = result.size();
      result += splices_.old().substr(member.header, member.offset - member.header);
      result += NewData(index);
      std::string size = std::to_string(result.size() - header - container::kMemberHeaderSize);
      if (size.size() > container::kMemberSizeLength) {
        return absl::ResourceExhaustedError("a member is too large for an archive");
      }
      size.resize(container::kMemberSizeLength, ' ');
      result.replace(header + container::kMemberSizeOffset, size.size(), size);
      result.append(result.size() % 2, '\n');
    }
    return absl::OkStatus();
  }

  const Splices& splices_;
  const Context& context_;
  const std::vector<container::Member> members_;
  std::vector<std::optional<std::string>> data_;  // For each member that changes.
  std::vector<MemberChange> changes_;
  std::vector<Index> indices_;
  bool has_arm64ec_index_ = false;
};

}  // namespace

absl::Status RewriteArchive(const Splices& splices, const Context& context, std::string& result) {
  CFGKIT_ASSIGN_OR_RETURN(std::vector<container::Member> members,
                          container::ArchiveMembers(splices.old()));
  return ArchiveRewriter(splices, context, std::move(members)).Run(result);
}

}  // namespace cfgkit::rewrap
