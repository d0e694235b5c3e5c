#!/bin/bash
# Opens a page in Chromium, and runs browser_test.js in it. The page has hostile names, loops with
# source lines, and a large tangle.
set -euo pipefail

tangle() {
  echo 'define void @tangle(i32 %x) { br label %b0'
  for ((i = 0; i < 160; i++)); do
    echo "b$i: switch i32 %x, label %b$((i + 1)) [ i32 0, label %b$((i - i % 8 + i * i % 9))"
    ((i % 23 != 0)) || echo "i32 1, label %b160 i32 2, label %b$((i / 2)) i32 3, label %b$((i + 9))"
    echo ']'
  done
  echo 'b160: ret void  dead: br label %dead }'
}

page=$TEST_TMPDIR/page.html
{ cat testdata/cases/view/{hostile_names,source_lines}.ll && tangle; } |
  tools/cfgtool view - --passes=structurizecfg -o "$page"
printf '<script>%s</script>\n' "$(<tools/view/browser_test.js)" >>"$page"

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync --user-data-dir="$TEST_TMPDIR/profile")
((EUID != 0)) || flags+=(--no-sandbox)
HOME=$TEST_TMPDIR chromium "${flags[@]}" --window-size=1400,900 --virtual-time-budget=5000 --dump-dom "file://$page" \
  2>"$TEST_TMPDIR/log" >"$TEST_TMPDIR/dom" || cat "$TEST_TMPDIR/log"
grep -o '<body[^>]*>.*' "$TEST_TMPDIR/dom" | head -1 | tee "$TEST_TMPDIR/verdict"
grep -q '>ALL HOLD<' "$TEST_TMPDIR/verdict"
