// Metadata, and the pools that hold it. A node is a kind and an array of fields; nodes are not
// deduplicated.

#ifndef CFG_IR_METADATA_H_
#define CFG_IR_METADATA_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "cfg/ir/ids.h"
#include "cfg/support/check.h"
#include "cfg/support/storage.h"

namespace cfgkit {

// The numbers are the record codes of bitcode.
enum class MetadataKind : uint8_t {
  kUnknown = 0,  // From a newer LLVM. Its one field is the record code.
  kString = 1,
  kValue = 2,  // A constant or global.
  kTuple = 3,
  kLocation = 7,
  kGenericDebug = 12,
  kSubrange,
  kEnumerator,
  kBasicType,
  kFile,
  kDerivedType,
  kCompositeType,
  kSubroutineType,
  kCompileUnit,
  kSubprogram,
  kLexicalBlock,
  kLexicalBlockFile,
  kNamespace,
  kTemplateTypeParameter,
  kTemplateValueParameter,
  kGlobalVariable,
  kLocalVariable,
  kExpression,
  kObjCProperty,
  kImportedEntity,
  kModule,
  kMacro,
  kMacroFile,
  kGlobalVariableExpression = 37,
  kLabel = 40,
  kStringType,
  kCommonBlock = 44,
  kGenericSubrange,
  kAssignId = 47,
  kSubrangeType,
  kFixedPointType,
};

// One entry of a pool. It lasts until the pool grows.
//
// The fields of a tuple are all references. Those of a debug-info node are the operands of its
// bitcode record, in the layout that the file used, starting with the word of flags; the metadata
// schema names them. A field that is a reference holds `MetadataId::bits()`.
class MetadataView {
 public:
  MetadataKind kind() const { return static_cast<MetadataKind>(header_.kind); }
  bool is_node() const { return kind() != MetadataKind::kString && kind() != MetadataKind::kValue; }
  bool distinct() const { return header_.distinct; }

  // The number of fields of a node.
  uint32_t size() const { return header_.size; }
  uint64_t field(uint32_t index) const {
    CFGKIT_CHECK(is_node() && index < size(), "the metadata has no such field");
    if (!header_.wide) return words_[index];
    const uint32_t* halves = words_ + size_t{2} * index;
    return uint64_t{halves[1]} << 32 | halves[0];
  }
  MetadataId reference(uint32_t index) const {
    return MetadataId::FromBits(static_cast<uint32_t>(field(index)));
  }

  std::string_view string() const;
  ValueId value() const {
    CFGKIT_CHECK(kind() == MetadataKind::kValue, "the metadata wraps no value");
    return ValueId::FromBits(header_.start);
  }

 private:
  friend class MetadataPool;

  struct Header {
    uint32_t start;  // Of its words; for kValue, the value itself.
    uint32_t size : 24;
    uint32_t kind : 6;
    uint32_t distinct : 1;
    uint32_t wide : 1;  // A node takes two words for each field; a string is borrowed.
  };
  static_assert(sizeof(Header) == 8);

  MetadataView(Header header, const uint32_t* words) : header_(header), words_(words) {}

  Header header_;
  const uint32_t* words_;
};

// Entries get consecutive indices, and a field may name one that is added later. The module's
// metadata never refers to a body's. No entry refers to an instruction or argument: where a file
// wraps one as metadata, the model has it as a plain operand of the call or debug record.
class MetadataPool {
 public:
  static constexpr uint32_t kMaxFields = (1U << 24) - 1;

  constexpr explicit MetadataPool(Owner owner) : owner_(owner) {}

  uint32_t size() const { return headers_.size(); }
  MetadataView operator[](uint32_t index) const {
    const Header header = headers_[index];
    const bool has_words = header.kind != static_cast<uint32_t>(MetadataKind::kValue);
    return {header, has_words ? words_.begin() + header.start : nullptr};
  }

  // `text` must not lie in this pool.
  MetadataId AddString(std::string_view text);
  // Without a copy: `text` must outlive the pool, as the module's input does.
  MetadataId AddBorrowedString(std::string_view text);
  MetadataId AddValue(ValueId value) {
    return Add(MetadataKind::kValue, value.bits(), 0, /*distinct=*/false, /*wide=*/false);
  }
  MetadataId AddTuple(std::span<const MetadataId> operands, bool distinct = false);
  MetadataId AddNode(MetadataKind kind, bool distinct, std::span<const uint64_t> fields);
  // Adds a node whose fields all fit 32 bits, and returns them for the caller to fill.
  uint32_t* AddBlankNode(MetadataKind kind, bool distinct, size_t size) {
    Add(kind, words_.size(), size, distinct, /*wide=*/false);
    return words_.Extend(size);
  }

  // For cycles and forward references.
  void SetReference(uint32_t index, uint32_t field, MetadataId target);
  void SetValue(uint32_t index, ValueId value) { headers_[index].start = value.bits(); }
  // Takes back the entry added last and puts it in the place of an earlier one.
  void MoveLastTo(uint32_t index);

  // Calls `visit` with each pair of corresponding arrays of two pools.
  template <typename Left, typename Right, typename Visit>
  static void ZipArrays(Left& left, Right& right, Visit visit) {
    visit(left.headers_, right.headers_);
    visit(left.words_, right.words_);
  }

 private:
  using Header = MetadataView::Header;

  MetadataId Add(MetadataKind kind, uint32_t start, size_t size, bool distinct, bool wide) {
    return {owner_, headers_.Push({start, static_cast<uint32_t>(size), static_cast<uint32_t>(kind),
                                   distinct, wide})};
  }

  internal::Array<Header> headers_;
  internal::Array<uint32_t> words_;
  Owner owner_;
};

// Every module has these kinds of attachment; `Module::FindAttachmentKind` gives the others.
inline constexpr AttachmentKind kDbgAttachment(0);
inline constexpr AttachmentKind kTbaaAttachment(1);
inline constexpr AttachmentKind kProfAttachment(2);
inline constexpr AttachmentKind kLoopAttachment(3);

// A node attached to an instruction or global.
template <typename Subject>
struct Attachment {
  Subject subject;
  AttachmentKind kind;
  MetadataId node;
};

// The `!dbg` of an instruction.
struct Location {
  bool operator==(const Location&) const = default;

  MetadataId scope = {};
  MetadataId inlined_at = {};
  uint32_t line = 0;
  uint16_t column = 0;
  bool implicit_code = false;
  uint8_t atom_rank = 0;
  uint32_t atom_group = 0;
};

}  // namespace cfgkit

#endif  // CFG_IR_METADATA_H_
