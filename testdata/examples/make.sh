#!/bin/bash
# Makes the bitcode files here from their sources. Needs Debian's clang-22.
set -euo pipefail
cd "$(dirname "$0")"
compile() { clang-22 --target=x86_64-linux-gnu -ffreestanding -fno-ident -c -emit-llvm "$@"; }
compile -O0 integers.c -o integers_O0.bc
compile -O1 integers.c -o integers_O1.bc
compile -O1 -gline-tables-only -fdebug-compilation-dir=. -fno-discard-value-names grid.c
