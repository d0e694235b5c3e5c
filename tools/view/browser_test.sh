#!/bin/bash
# Opens a page with hostile names in Chromium, and runs browser_test.js in it.
set -euo pipefail

page=$TEST_TMPDIR/page.html
tools/cfgtool view testdata/cases/view/hostile_names.ll --passes=structurizecfg -o "$page"
printf '<script>%s</script>\n' "$(<tools/view/browser_test.js)" >>"$page"

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync --user-data-dir="$TEST_TMPDIR/profile")
((EUID != 0)) || flags+=(--no-sandbox)
HOME=$TEST_TMPDIR chromium "${flags[@]}" --virtual-time-budget=5000 --dump-dom "file://$page" \
  2>"$TEST_TMPDIR/log" >"$TEST_TMPDIR/dom" || cat "$TEST_TMPDIR/log"
grep -o '<body[^>]*>.*' "$TEST_TMPDIR/dom" | head -1 | tee "$TEST_TMPDIR/verdict"
grep -q '>ALL HOLD<' "$TEST_TMPDIR/verdict"
