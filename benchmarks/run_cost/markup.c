/* A loop and a switch that take XML apart. The state is a local, and starts as a constant. */
#include "input.h"

enum { TEXT, ENTITY, OPEN, NAME, SPACE, KEY, EQUALS, VALUE, CLOSE, BANG, REMARK, DASH, DASHES };

MEASURED uint32_t run(const unsigned char* next, const unsigned char* end) {
  uint32_t sum = 0, word = 0, depth = 0;
  for (int state = TEXT; next != end; next++) {
    const unsigned c = *next;
    switch (state) {
      case TEXT:
        if (c == '<')
          state = OPEN;
        else if (c == '&')
          word = 0, state = ENTITY;
        else
          sum += c;
        break;
      case ENTITY:
        if (c == ';')
          sum ^= word, state = TEXT;
        else
          word = word << 8 | c;
        break;
      case OPEN:
        if (c == '/')
          depth--, state = CLOSE;
        else if (c == '!')
          state = BANG;
        else
          word = c, depth++, state = NAME;
        break;
      case NAME:
        if (c == '>')
          sum += word * depth, state = TEXT;
        else if (c == ' ')
          sum += word, state = SPACE;
        else
          word = word * 31 + c;
        break;
      case SPACE:
        if (c == '>')
          state = TEXT;
        else if (c != ' ')
          word = c, state = KEY;
        break;
      case KEY:
        if (c == '=')
          state = EQUALS;
        else
          word = word * 17 + c;
        break;
      case EQUALS:
        if (c != '"') return 0;
        state = VALUE;
        break;
      case VALUE:
        if (c == '"')
          sum = sum * 3 + word, state = SPACE;
        else
          word += c;
        break;
      case CLOSE:
        if (c == '>') state = TEXT;
        break;
      case BANG:
        if (c != '-') state = REMARK;
        break;
      case REMARK:
        if (c == '-') state = DASH;
        break;
      case DASH:
        state = c == '-' ? DASHES : REMARK;
        break;
      case DASHES:
        if (c == '>')
          sum++, state = TEXT;
        else if (c != '-')
          state = REMARK;
        break;
    }
  }
  return sum + depth;
}

static void emit_record(void) {
  emit('<'), emit_some('a', 26, 6);
  for (unsigned left = below(3); left != 0; left--) {
    emit(' '), emit_some('a', 26, 5), emit_text("=\""), emit_some('0', 10, 8), emit('"');
  }
  emit('>'), emit_some('a', 26, 20);
  if (below(4) == 0) emit_text("&amp;");
  if (below(8) == 0) emit_text("<!-- to-do -->");
  emit_text("</p>");
}

static uint32_t checksum(void) { return run(input, input + input_length); }
