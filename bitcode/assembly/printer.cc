#include "bitcode/assembly/printer.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "bitcode/assembly/print/printers.h"
#include "bitcode/losses.h"
#include "bitcode/ordered_output.h"
#include "cfg/ir/body_loader.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace assembly {
namespace {

absl::StatusOr<const Body*> PeekIfDefined(const Module& module, BodyLoader& loader,
                                          GlobalId function) {
  if (!module.global(function).has_body) return nullptr;
  return loader.Peek(function);
}

// Lets numbered jobs through one at a time, in order.
class Turnstile {
 public:
  // False if the turn will never come.
  bool Enter(uint32_t job) {
    uint32_t turn = turn_.load();
    for (; turn < job; turn = turn_.load()) turn_.wait(turn);
    return turn == job;
  }
  void Leave() {
    ++turn_;
    turn_.notify_all();
  }
  // For a job that has entered and then failed, so that later ones may never start.
  void Close() {
    turn_ |= kClosed;
    turn_.notify_all();
  }

 private:
  static constexpr uint32_t kClosed = 1U << 31;
  std::atomic<uint32_t> turn_ = 0;
};

// Prints the globals, then the functions on several threads, and then the attribute groups and
// metadata nodes that they turned out to use.
class ModulePrinter {
 public:
  ModulePrinter(const Module& module, const TextSink& sink, const PrintOptions& options)
      : module_(module),
        options_(options),
        context_(module),
        numbers_(context_),
        main_(context_, numbers_),
        text_(sink),
        nodes_([this](std::string_view text) {
          node_texts_.emplace_back(text);
          return absl::OkStatus();
        }) {}

  absl::Status Run() {
    if (!options_.allow_loss) CFGKIT_RETURN_IF_ERROR(CheckTextLosses());
    CFGKIT_RETURN_IF_ERROR(PrintGlobals());
    CFGKIT_RETURN_IF_ERROR(PrintFunctions());
    CFGKIT_RETURN_IF_ERROR(PrintGroupsAndMetadata());
    CFGKIT_RETURN_IF_ERROR(text_.Flush());
    CFGKIT_RETURN_IF_ERROR(first_omission_);
    return CheckTextLosses();  // Every body has been decoded by now.
  }

 private:
  absl::Status CheckTextLosses() const {
    std::vector<std::string> losses = OmissionsOf(module_);
    std::ranges::move(UnknownAttributes(module_.attributes()), std::back_inserter(losses));
    return CheckLosses(losses, options_.allow_loss, options_.warn);
  }

  absl::Status PrintGlobals() {
    main_.out.Reset(options_.max_expansion_bytes);
    main_.numbering.CollectModule();
    main_.numbering.Assign();
    const std::string_view nodes = main_.PrintNewNodes();
    CFGKIT_RETURN_IF_ERROR(main_.Check());
    CFGKIT_RETURN_IF_ERROR(nodes_.Append(nodes));

    main_.out.Reset(options_.max_expansion_bytes);
    main_.globals.PrintModuleHeader();
    CFGKIT_RETURN_IF_ERROR(Emit());
    CFGKIT_RETURN_IF_ERROR(
        PrintSection(context_.structs(), [&](TypeId type) { main_.globals.PrintStruct(type); }));
    CFGKIT_RETURN_IF_ERROR(PrintSection(
        module_.comdats(), [&](const Comdat& comdat) { main_.globals.PrintComdat(comdat); }));
    for (const GlobalKind kind : internal::kGlobalKindsInAssemblyOrder) {
      if (kind == GlobalKind::kFunction) continue;
      const std::vector<GlobalId> globals = GlobalsOf(kind);
      if (!globals.empty()) StartParagraph();
      for (const GlobalId id : globals) CFGKIT_RETURN_IF_ERROR(PrintGlobal(id));
    }
    return absl::OkStatus();
  }

  absl::Status PrintGlobal(GlobalId id) {
    const Global& global = module_.global(id);
    if (global.initializer.is_constant()) {
      const ConstantView value = main_.values.view().constant(global.initializer);
      const bool is_data = value.kind() == ConstantKind::kData;
      main_.out.RaiseLimit(is_data ? kBytesPerDataByte * value.bytes().size()
                                   : kBytesPerInst * value.operands().size());
    }
    if (global.kind == GlobalKind::kVariable) {
      main_.globals.PrintVariable(id);
    } else {
      main_.globals.PrintAliasOrIFunc(id);
    }
    return Emit(id);
  }

  absl::Status PrintFunctions() {
    const std::vector<GlobalId> functions = GlobalsOf(GlobalKind::kFunction);
    const absl::Status status =
        RunInParallel(functions.size(), options_.threads, [&](WorkQueue& queue) {
          Printers printers(context_, numbers_);
          BodyLoader loader(module_);
          queue.Drain([&](size_t job) {
            absl::Status result = PrintFunction(job, functions[job], printers, loader);
            if (!result.ok()) turnstile_.Close();
            return result;
          });
        });
    started_ = started_ || !functions.empty();
    return status;
  }

  absl::Status PrintFunction(size_t job, GlobalId function, Printers& printers,
                             BodyLoader& loader) {
    const absl::StatusOr<const Body*> body = PeekIfDefined(module_, loader, function);
    printers.StartFunction(function, body.value_or(nullptr), options_.max_expansion_bytes);
    if (!turnstile_.Enter(job)) return absl::AbortedError("an earlier function has failed");
    if (!body.ok() && !absl::IsUnimplemented(body.status())) return body.status();
    first_omission_.Update(body.status());
    printers.numbering.Assign();
    turnstile_.Leave();

    if (started_ || job != 0) printers.out << '\n';
    if (!body.ok()) printers.out << "; The body is left out: it is from a newer LLVM.\n";
    printers.PrintFunction(function);
    const size_t size = printers.out.size();
    const std::string_view nodes = printers.PrintNewNodes();
    CFGKIT_RETURN_IF_ERROR(printers.Check(function));
    CFGKIT_RETURN_IF_ERROR(nodes_.Put(job, nodes));
    return text_.Put(job, printers.out.text().substr(0, size));
  }

  absl::Status PrintGroupsAndMetadata() {
    std::vector<std::string_view> groups(numbers_.groups_by_text.size());
    for (const auto& [text, number] : numbers_.groups_by_text) groups[number] = text;
    uint32_t number = 0;
    CFGKIT_RETURN_IF_ERROR(PrintSection(groups, [&](std::string_view text) {
      main_.out << "attributes #" << number++ << " = { " << text << " }\n";
    }));
    CFGKIT_RETURN_IF_ERROR(PrintSection(module_.named_metadata(), [&](const NamedMetadata& named) {
      main_.metadata.PrintNamed(named);
    }));
    CFGKIT_RETURN_IF_ERROR(nodes_.Flush());
    if (numbers_.node_count != 0) StartParagraph();
    CFGKIT_RETURN_IF_ERROR(Emit());
    for (const std::string& text : node_texts_) CFGKIT_RETURN_IF_ERROR(text_.Append(text));
    return absl::OkStatus();
  }

  template <typename Items, typename Print>
  absl::Status PrintSection(const Items& items, Print print) {
    if (!items.empty()) StartParagraph();
    for (const auto& item : items) {
      print(item);
      CFGKIT_RETURN_IF_ERROR(Emit());
    }
    return absl::OkStatus();
  }

  void StartParagraph() {
    if (started_) main_.out << '\n';
  }

  // Passes on what the main thread has printed.
  absl::Status Emit(GlobalId global = {}) {
    CFGKIT_RETURN_IF_ERROR(main_.Check(global));
    started_ = started_ || main_.out.size() != 0;
    CFGKIT_RETURN_IF_ERROR(text_.Append(main_.out.text()));
    main_.out.Reset(options_.max_expansion_bytes);
    return absl::OkStatus();
  }

  std::vector<GlobalId> GlobalsOf(GlobalKind kind) const {
    std::vector<GlobalId> globals;
    for (const GlobalId id : module_.globals()) {
      if (module_.global(id).kind == kind) globals.push_back(id);
    }
    return globals;
  }

  const Module& module_;
  const PrintOptions& options_;
  ModuleContext context_;
  SharedNumbers numbers_;
  absl::Status first_omission_;
  Turnstile turnstile_;  // Guards the two above.
  Printers main_;
  bool started_ = false;
  OrderedOutput text_;
  OrderedOutput nodes_;
  std::vector<std::string> node_texts_;  // They come last, so they wait here.
};

}  // namespace
}  // namespace assembly

absl::Status PrintModule(const Module& module, const TextSink& sink, const PrintOptions& options) {
  return assembly::ModulePrinter(module, sink, options).Run();
}

absl::StatusOr<std::string> PrintModule(const Module& module, const PrintOptions& options) {
  std::string text;
  CFGKIT_RETURN_IF_ERROR(PrintModule(module, AppendTo(text), options));
  return text;
}

absl::StatusOr<std::string> PrintFunction(const Module& module, GlobalId function,
                                          const PrintOptions& options) {
  if (!module.global(function).is_function()) return absl::InvalidArgumentError("not a function");
  BodyLoader loader(module);
  CFGKIT_ASSIGN_OR_RETURN(const Body* body, assembly::PeekIfDefined(module, loader, function));
  if (const BodySource* source = module.body_source()) {
    CFGKIT_RETURN_IF_ERROR(
        CheckLosses(source->Omissions(function), options.allow_loss, options.warn));
  }
  const assembly::ModuleContext context(module);
  assembly::SharedNumbers numbers(context);
  assembly::Printers printers(context, numbers);
  printers.StartFunction(function, body, options.max_expansion_bytes);
  printers.numbering.Assign();
  printers.PrintFunction(function);
  CFGKIT_RETURN_IF_ERROR(printers.Check(function));
  return std::string(printers.out.text());
}

}  // namespace cfgkit
