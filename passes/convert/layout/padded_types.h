// Types that lie in memory under a new data layout as others did under the old one.

#ifndef PASSES_CONVERT_LAYOUT_PADDED_TYPES_H_
#define PASSES_CONVERT_LAYOUT_PADDED_TYPES_H_

#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/types.h"

namespace cfgkit::convert {

// Where i128 was aligned to 16 bytes and now is to 8:
//
//   { i64, i128 }    =>    <{ i64, [8 x i8], i128 }>
class PaddedTypes {
 public:
  PaddedTypes(TypeTable& types, DataLayout& before, DataLayout& after)
      : types_(types), before_(before), after_(after) {}

  // `type` itself, if no part of it has moved. None if a number or vector in it has another size.
  TypeId Of(TypeId type);
  // Where a member of `type` is in `Of(type)`.
  uint32_t PositionOf(TypeId type, uint32_t member) const;

 private:
  struct Entry {
    bool is_known = false;
    TypeId padded;
  };

  // Their members are known.
  TypeId Make(TypeId type);
  TypeId MakeStruct(TypeId type);

  TypeTable& types_;
  DataLayout& before_;
  DataLayout& after_;
  IdMap<TypeId, Entry> entries_;
  absl::flat_hash_map<TypeId, std::vector<uint32_t>> positions_;
};

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_LAYOUT_PADDED_TYPES_H_
