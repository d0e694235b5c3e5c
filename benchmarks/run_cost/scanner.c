/* A scanner made of gotos, as a generator writes one. Its loops have several entries and exits. */
#include "input.h"

#define IS_DIGIT(c) ((c) - '0' < 10u)
#define IS_LETTER(c) ((c) - 'a' < 26u)

MEASURED uint32_t run(const unsigned char* next) {
  uint32_t sum = 0;
  unsigned c;
token:
  c = *next++;
  if (IS_LETTER(c)) goto letters;
  if (IS_DIGIT(c)) goto digits;
  switch (c) {
    case 0:
      return sum;
    case '.':
      goto fraction;
    case '\'':
      goto quoted;
    case '(':
      if (*next != '*') goto sign;
      next++;
      goto remark;
    case ' ':
      goto token;
    default:
      goto sign;
  }
letters:
  sum += c, c = *next++;
  if (IS_LETTER(c)) goto letters;
  if (IS_DIGIT(c)) goto digits;
  goto back;
digits:
  sum = sum * 10 + c, c = *next++;
  if (IS_DIGIT(c)) goto digits;
  if (IS_LETTER(c)) goto letters;
  if (c != '.') goto back;
fraction:
  c = *next++;
  if (!IS_DIGIT(c)) goto back;
  sum ^= c;
  goto fraction;
quoted:
  c = *next++;
  if (c == 0) return 1;
  if (c != '\'') goto quoted;
  if (*next++ == '\'') goto quoted;
back:
  next--;
sign:
  sum = sum * 7 + c;
  goto token;
remark:
  c = *next++;
  if (c == 0) return 2;
  if (c != '*') goto remark;
star:
  c = *next++;
  if (c == '*') goto star;
  if (c == ')') goto token;
  if (c != 0) goto remark;
  return 3;
}

static void emit_record(void) {
  emit_some('a', 26, 8), emit_text(" := ("), emit_some('0', 10, 4);
  if (below(3) == 0) emit('.'), emit_some('0', 10, 3);
  emit_text(" + "), emit_some('a', 26, 3), emit_some('0', 10, 2), emit_text("); ");
  if (below(4) == 0) emit_text("'it''s' ");
  if (below(4) == 0) emit_text("(* a * b **) ");
}

static uint32_t checksum(void) { return run(input); }
