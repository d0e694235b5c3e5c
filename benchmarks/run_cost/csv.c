/* A push parser for CSV. The state is in its structure, where each byte that it stores and each
   callback could change it. */
#include "input.h"

enum { FIELD, BARE, QUOTED, QUOTE, RETURN, IGNORED };
struct Parser {
  int state;
  unsigned length;
  uint32_t sum;
  unsigned char* text;
  void (*on_field)(struct Parser*);
  void (*on_row)(struct Parser*);
};

MEASURED void run(struct Parser* parser, const unsigned char* next, const unsigned char* end) {
  for (; next != end; next++) {
    const unsigned char c = *next;
    switch (parser->state) {
      case FIELD:
        parser->length = 0;
        if (c == '"') {
          parser->state = QUOTED;
          break;
        }
        parser->state = BARE;
        /* Falls through. */
      case BARE:
        if (c == ',')
          parser->state = FIELD, parser->on_field(parser);
        else if (c == '\r')
          parser->state = RETURN, parser->on_field(parser);
        else
          parser->text[parser->length++] = c;
        break;
      case QUOTED:
        if (c == '"')
          parser->state = QUOTE;
        else
          parser->text[parser->length++] = c;
        break;
      case QUOTE:
        if (c == '"')
          parser->state = QUOTED, parser->text[parser->length++] = c;
        else
          parser->state = c == ',' ? FIELD : RETURN, parser->on_field(parser);
        break;
      case RETURN:
        parser->state = FIELD, parser->on_row(parser);
        break;
      case IGNORED:
        if (c == '\n') parser->state = FIELD;
        break;
    }
  }
}

static void on_field(struct Parser* parser) {
  parser->sum = parser->sum * 31 + parser->length + parser->text[0];
  if (parser->sum % 61 == 0) parser->state = IGNORED;
}
static void on_row(struct Parser* parser) { parser->sum ^= parser->sum >> 7; }

static void emit_record(void) {
  emit_some('0', 10, 5), emit(','), emit_some('a', 26, 9), emit_text(",\"");
  emit_some('a', 26, 12);
  if (below(4) == 0) emit_text("\"\", ");
  emit_text("\","), emit_some('0', 10, 3), emit_text("\r\n");
}

static uint32_t checksum(void) {
  static unsigned char text[64];
  struct Parser parser = {FIELD, 0, 0, text, on_field, on_row};
  run(&parser, input, input + input_length);
  return parser.sum;
}
