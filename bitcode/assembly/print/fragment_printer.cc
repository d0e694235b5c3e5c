#include <cstddef>
#include <memory>
#include <string>

#include "bitcode/assembly/print/printers.h"
#include "bitcode/assembly/printer.h"

namespace cfgkit {

struct FragmentPrinter::State {
  static constexpr size_t kMostBytes = size_t{1} << 20;

  explicit State(const Module& module)
      : context(module), numbers(context), printers(context, numbers) {}

  template <typename Print>
  std::string Capture(Print print) {
    printers.out.Reset(kMostBytes);
    print(printers);
    return std::string(printers.out.overflowed() ? "..." : printers.out.text());
  }

  assembly::ModuleContext context;
  assembly::SharedNumbers numbers;
  assembly::Printers printers;
};

FragmentPrinter::FragmentPrinter(const Module& module) : state_(std::make_unique<State>(module)) {}
FragmentPrinter::~FragmentPrinter() = default;

void FragmentPrinter::SetBody(const Body& body) {
  state_->printers.StartFunction(body.function(), &body, State::kMostBytes);
  state_->printers.numbering.Assign();
}

std::string FragmentPrinter::PrintType(TypeId type) {
  return state_->Capture([&](assembly::Printers& printers) { printers.values.PrintType(type); });
}

std::string FragmentPrinter::PrintAttribute(const Attribute& attribute) {
  return state_->Capture(
      [&](assembly::Printers& printers) { printers.attributes.Print(attribute); });
}

std::string FragmentPrinter::PrintValue(ValueId value) {
  return state_->Capture([&](assembly::Printers& printers) {
    if (value.is_metadata()) return printers.metadata.PrintReference(value.metadata());
    printers.values.Print(value);
  });
}

std::string FragmentPrinter::PrintInst(BlockId block, InstId inst) {
  return state_->Capture([&](assembly::Printers& printers) {
    assembly::AttachmentCursor attachments(*printers.values.body());
    printers.insts.PrintInst(block, inst, attachments);
  });
}

}  // namespace cfgkit
