#include "passes/convert/pointers/type_graph.h"

#include <algorithm>
#include <utility>

namespace cfgkit::convert::pointers {
namespace {

// These bound the work for one use of a type, the length of its text, and the recursion.
constexpr uint32_t kMostFreshWeight = 256;
constexpr uint32_t kMostPointeeWeight = 128;

}  // namespace

// Only an identified struct comes before its parts.
TypeGraph::TypeGraph(const TypeTable& shapes)
    : shapes_(shapes), plain_count_(shapes.size()), weights_(plain_count_) {
  for (TypeId id : IdRange<TypeId>(plain_count_)) {
    const Type& type = shapes[id];
    if (type.is_pointer()) {
      weights_[id] = 1;
      Add(id, Kind::kFixed, kInt8Type.index());
      continue;
    }
    uint64_t weight = type.element ? weights_[type.element] : 0;
    if (!type.identified) {
      for (TypeId member : type.members) weight += weights_[member];
    }
    if (weight != 0) weights_[id] = std::min<uint64_t>(weight + type.members.size() + 1, INT32_MAX);
    Add(id, weight == 0 ? Kind::kClosed : Kind::kComposite, kNoLink);
  }
  for (TypeId id : IdRange<TypeId>(plain_count_)) {
    if (!shapes[id].identified) continue;
    const uint32_t fields = AddFreshParts(id);
    at(Plain(id)).link = fields;
  }
}

Node TypeGraph::Fresh(TypeId shape) {
  if (is_pointer(Plain(shape))) return Add(shape, Kind::kChosen, kNoLink);
  const Type& type = shapes_[shape];
  if (weights_[shape] == 0 || weights_[shape] > kMostFreshWeight ||
      !(type.is_aggregate() || type.kind == TypeKind::kFunction)) {
    return Plain(shape);
  }
  return Add(shape, Kind::kComposite, AddFreshParts(shape));
}

uint32_t TypeGraph::AddFreshParts(TypeId shape) {
  const auto first = static_cast<uint32_t>(parts_.size());
  const uint32_t count = part_count(Plain(shape));
  const bool is_signature = shapes_[shape].kind == TypeKind::kFunction;
  parts_.resize(first + count);
  for (uint32_t position = 0; position < count; ++position) {
    const TypeId inner(part(Plain(shape), position).index());
    const Node fresh = is_signature ? FreshValue(inner) : Fresh(inner);
    parts_[first + position] = fresh;
  }
  return first;
}

Node TypeGraph::PointerTo(TypeId shape, Node pointee) {
  if (is_pointer(Plain(shape))) return Add(shape, Kind::kFixed, pointee.index());
  const Node element = Add(shapes_[shape].element, Kind::kFixed, pointee.index());
  return Compose(shape, {&element, 1});
}

Node TypeGraph::Compose(TypeId shape, std::span<const Node> parts) {
  const auto first = static_cast<uint32_t>(parts_.size());
  parts_.insert(parts_.end(), parts.begin(), parts.end());
  return Add(shape, Kind::kComposite, first);
}

uint32_t TypeGraph::part_count(Node node) const {
  return is_pointer(node) ? 0 : type(node).members.size() + (type(node).element ? 1 : 0);
}

Node TypeGraph::part(Node node, uint32_t position) const {
  if (at(node).link != kNoLink) return parts_[at(node).link + position];
  const Type& whole = type(node);
  if (!whole.element) return Plain(whole.members[position]);
  return Plain(position == 0 ? whole.element : whole.members[position - 1]);
}

Node TypeGraph::FirstMemberLike(Node node, TypeId wanted) const {
  for (int steps = 0; shape(node) != wanted; ++steps) {
    if (steps == kMostFirstMembers || !type(node).is_aggregate() || part_count(node) == 0)
      return {};
    node = part(node, 0);
  }
  return node;
}

void TypeGraph::Join(Node left, Node right) {
  Entry& first = at(Find(left));
  Entry& second = at(Find(right));
  if (first.link != kNoLink) {
    if (second.link == kNoLink) second.link = first.link;
  } else if (second.link != kNoLink) {
    first.link = second.link;
  } else if (first.shape == second.shape) {
    first.parent = second.parent = std::min(first.parent, second.parent);
  }
}

void TypeGraph::MakePlain(Node node) {
  if (is_plain(node)) return;
  if (is_pointer(node)) return Join(node, Plain(shape(node)));
  for (uint32_t position = 0; position < part_count(node); ++position) {
    MakePlain(part(node, position));
  }
}

class TypeGraph::Builder {
 public:
  Builder(TypeGraph& graph, TypeTable& types, bool opaque_pointers)
      : graph_(graph),
        types_(types),
        opaque_pointers_(opaque_pointers),
        built_(graph.size()),
        weights_(graph.size()) {}

  IdMap<Node, TypeId> Run() && {
    for (Node node : IdRange<Node>(graph_.plain_count_)) {
      if (!graph_.type(node).identified) continue;
      Set(node, types_.AddIdentifiedStruct(), 1);
      types_.SetStructName(built_[node], graph_.type(node).name);
    }
    for (Node node : IdRange<Node>(graph_.size())) Make(node, 0);
    for (Node node : IdRange<Node>(graph_.plain_count_)) {
      const Type& shape = graph_.type(node);
      if (shape.identified && !shape.opaque) {
        types_.SetStructBody(built_[node], PartsOf(node), shape.packed);
      }
    }
    return std::move(built_);
  }

 private:
  void Set(Node node, TypeId type, uint32_t weight) {
    built_[node] = type;
    weights_[node] = std::min<uint32_t>(weight, UINT8_MAX);
  }

  // The parts of a plain node are made before it, so only fresh ones recurse.
  void Make(Node node, uint32_t depth) {
    if (built_[node]) return;
    if (graph_.is_pointer(node)) return MakePointer(node, depth);
    uint32_t weight = 1;
    for (uint32_t position = 0; position < graph_.part_count(node); ++position) {
      Make(graph_.part(node, position), depth + 1);
      weight += weights_[graph_.part(node, position)];
    }
    Set(node, Assemble(graph_.type(node), PartsOf(node)), weight);
  }

  // A pointer that has a weight but no type is being made.
  void MakePointer(Node node, uint32_t depth) {
    const uint32_t space = graph_.type(node).address_space;
    if (opaque_pointers_) return Set(node, types_.Pointer({}, space), 1);
    if (const Node root = graph_.Find(node); root != node) {
      Make(root, depth);
      return Set(node, built_[root], weights_[root]);
    }
    const Node pointee = graph_.PointeeOf(node);
    const bool is_fixed = graph_.is_fixed(node);
    if (is_fixed || (pointee && weights_[node] == 0 && depth < kMostPointeeWeight)) {
      weights_[node] = 1;
      Make(pointee, depth + 1);
      if (built_[node]) return;  // It lies on a cycle.
      if (is_fixed || weights_[pointee] <= kMostPointeeWeight) {
        return Set(node, PointerTo(built_[pointee], space), weights_[pointee] + 1);
      }
    }
    Set(node, PointerTo(kInt8Type, space), 2);
  }

  TypeId PointerTo(TypeId pointee, uint32_t space) {
    last_pointers_.Grow(types_.size());
    TypeId& pointer = last_pointers_[pointee];
    if (!pointer || types_[pointer].address_space != space)
      pointer = types_.Pointer(pointee, space);
    return pointer;
  }

  std::span<const TypeId> PartsOf(Node node) {
    parts_.resize(graph_.part_count(node));
    for (uint32_t at = 0; at < parts_.size(); ++at) parts_[at] = built_[graph_.part(node, at)];
    return parts_;
  }

  TypeId Assemble(const Type& shape, std::span<const TypeId> parts) const {
    switch (shape.kind) {
      case TypeKind::kInteger:
        return types_.Integer(shape.bits);
      case TypeKind::kByte:
        return types_.Byte(shape.bits);
      case TypeKind::kArray:
        return types_.Array(parts[0], shape.length);
      case TypeKind::kVector:
        return types_.Vector(parts[0], shape.length, shape.scalable);
      case TypeKind::kStruct:
        return types_.Struct(parts, shape.packed);
      case TypeKind::kFunction:
        return types_.Function(parts[0], parts.subspan(1), shape.variadic);
      case TypeKind::kTargetExtension:
        return types_.TargetExtension(shape.name, parts, shape.integer_parameters);
      default:
        return PrimitiveType(shape.kind);
    }
  }

  TypeGraph& graph_;
  TypeTable& types_;
  const bool opaque_pointers_;
  IdMap<Node, TypeId> built_;
  IdMap<Node, uint8_t> weights_;  // The types that its text names.
  IdMap<TypeId, TypeId> last_pointers_;
  std::vector<TypeId> parts_;
};

IdMap<Node, TypeId> TypeGraph::Build(TypeTable& types, bool opaque_pointers) {
  return Builder(*this, types, opaque_pointers).Run();
}

}  // namespace cfgkit::convert::pointers
