// Writes pictures in Graphviz's language.

#ifndef TOOLS_VIEW_DOT_H_
#define TOOLS_VIEW_DOT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "tools/view/picture.h"

namespace cfgkit::view {

enum class Detail : uint8_t { kInstructions, kShapes };

// For a label between quotes. `text` must be printable.
std::string EscapeDot(std::string_view text);

// Builds one graph.
class DotWriter {
 public:
  // `arrows` is how many the graph will have: Graphviz is told to hurry with a large one.
  DotWriter(Detail detail, size_t arrows);

  // With a title, the picture gets a frame. Pictures stand side by side.
  void Add(const Picture& picture, std::string_view title = "");
  std::string Finish() && { return std::move(text_) + "}\n"; }

 private:
  void OpenCluster(std::string_view attributes);
  void AddBlock(const Picture::Block& block);
  std::string NodeName(uint32_t block) const;

  Detail detail_;
  std::string text_;
  uint32_t pictures_ = 0;
  uint32_t clusters_ = 0;
};

}  // namespace cfgkit::view

#endif  // TOOLS_VIEW_DOT_H_
