// What the numbers in a module's records stand for.

#ifndef BITCODE_READ_NUMBERING_H_
#define BITCODE_READ_NUMBERING_H_

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "bitcode/bulk.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/codes.h"
#include "bitcode/stream/cursor.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/types.h"
#include "cfg/support/storage.h"

namespace cfgkit::read {

using internal::kMaxStreamBytes;

struct TypedValue {
  ValueId id;
  TypeId type = kVoidType;
};

// By value number: globals and module constants, then a body's arguments, constants and results.
using ValueTable = internal::Array<TypedValue>;

// Where a body lies, in half the room of a BlockExtent.
struct BodyPlace {
  // A stream that is read is shorter than kMaxStreamBytes.
  static BodyPlace Of(GlobalId function, const BlockExtent& block) {
    return {function, block.id_width,
            static_cast<uint32_t>(block.begin_bit / bitstream::kWordWidth),
            static_cast<uint32_t>(block.end_bit / bitstream::kWordWidth)};
  }
  BlockExtent extent() const {
    return {block_id::kFunction, id_width, uint64_t{begin_word} * bitstream::kWordWidth,
            uint64_t{end_word} * bitstream::kWordWidth};
  }

  GlobalId function;
  uint32_t id_width;
  uint32_t begin_word;
  uint32_t end_word;
};

// Filled while the module's tables are read, and then shared by all who decode its bodies.
struct Numbering {
  void ShrinkToFit() {
    values.ShrinkToFit();
    constant_bulks.ShrinkToFit();
    internal::ShrinkToFit(bodies);
  }
  size_t HeapBytes() const {
    return values.heap_bytes() + constant_bulks.heap_bytes() + types.heap_bytes() +
           attachment_kinds.capacity() * sizeof(AttachmentKind) + sync_scopes.capacity() +
           bodies.capacity() * sizeof(BodyPlace) +
           addressed_blocks.capacity() * sizeof(addressed_blocks[0]);
  }

  internal::Array<TypeId> types;
  ValueTable values;
  internal::Array<Bulk> constant_bulks;  // Parallel to the module's constants.
  uint32_t metadata_count = 0;           // A body's metadata numbers start here.
  uint32_t attribute_list_count = 0;
  std::vector<AttachmentKind> attachment_kinds;
  std::vector<uint8_t> sync_scopes;
  bool relative_operands = false;
  uint32_t alloca_address_space = 0;
  std::vector<BodyPlace> bodies;  // Sorted by function.
  // The blocks that the module's constants take the address of, sorted.
  std::vector<std::pair<GlobalId, uint32_t>> addressed_blocks;
};

// What the shapes of a module's records show about its dialect.
struct DialectEvidence {
  void Saw(LlvmVersion version) { at_least = std::max(at_least, version); }
  // A type or attribute, which a fork may have taken from a later release than its own.
  void SawWord(LlvmVersion since) { newest_word = std::max(newest_word, since); }

  LlvmVersion at_least = kOldestLlvm;
  LlvmVersion newest_word = kOldestLlvm;
  FeatureSet features;
  bool typed_pointers = false;
};

}  // namespace cfgkit::read

#endif  // BITCODE_READ_NUMBERING_H_
