#!/bin/bash
# Makes the bitcode in this folder, whose summaries are LLVM's own. Needs clang 14 and LLVM 22.
set -euo pipefail
cd "$(dirname "$0")"

flags=(--target=x86_64-unknown-linux-gnu -O1 -fwhole-program-vtables -c classes.cc)
clang++-14 "${flags[@]}" -flto=thin -fno-split-lto-unit -o thin_14.bc
clang++-22 "${flags[@]}" -flto=thin -fno-split-lto-unit -g -fdebug-compilation-dir=. -o thin_22.bc
clang++-22 "${flags[@]}" -flto=full -o full.bc
clang++-22 "${flags[@]}" -flto=thin -fsanitize=cfi -fno-sanitize-ignorelist -fvisibility=hidden -o split.bc
for name in globals profile memprof; do
  opt-22 -module-summary -module-hash "$name.ll" -o "$name.bc"
done
