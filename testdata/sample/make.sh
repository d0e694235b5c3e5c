#!/bin/bash
# Makes gcd.bc from gcd.c. Needs Debian's clang-22.
set -euo pipefail
cd "$(dirname "$0")"
clang-22 --target=x86_64-linux-gnu -O1 -fno-ident -fno-discard-value-names -c -emit-llvm gcd.c
