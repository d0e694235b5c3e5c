// Reads a module's attributes.

#ifndef BITCODE_READ_ATTRIBUTE_READER_H_
#define BITCODE_READ_ATTRIBUTE_READER_H_

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bitcode/read/numbering.h"
#include "bitcode/read/records.h"
#include "cfg/ir/attributes.h"

namespace cfgkit::read {

class AttributeReader {
 public:
  AttributeReader(AttributeTable& table, DialectEvidence& evidence)
      : table_(table), evidence_(evidence) {}

  // Each reads the block that `in` has entered. Groups name types, and lists name groups. The lists
  // enter the table in the order of the file.
  void ReadGroups(Records& in);
  void ReadLists(Records& in);

 private:
  void ReadGroup(Records& in);
  // Returns false if the attribute is of an unknown form, which hides where the next one starts.
  bool ReadAttribute(Records& in, Attribute& attribute);
  AttributeKind TakeKind(Records& in);
  std::string_view TakeString(Records& in);
  void ReadRanges(Records& in, uint64_t count, Attribute& attribute);
  void ReadListOfGroups(Records& in);
  void ReadListOfMasks(Records& in);

  AttributeTable& table_;
  DialectEvidence& evidence_;
  std::vector<SlotAttributes> groups_;  // By number.
  std::map<uint64_t, SlotAttributes> sparse_groups_;

  // The set or list being read, and what its attributes refer to.
  std::vector<Attribute> attributes_;
  std::vector<SlotAttributes> slots_;
  std::string characters_;
  std::deque<std::vector<uint64_t>> bounds_;
};

}  // namespace cfgkit::read

#endif  // BITCODE_READ_ATTRIBUTE_READER_H_
