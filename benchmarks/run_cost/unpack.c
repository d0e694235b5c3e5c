/* An LZ77 decoder that can stop at any byte and resume. Its states fall through into each other. */
#include "input.h"

enum { MAGIC, FLAGS, COUNT, TOKEN, LITERALS, LOW, HIGH, MATCH, CHECK };
struct Stream {
  int state;
  unsigned flags, tokens, literals, length, distance, at;
  uint32_t sum;
  unsigned char window[1024];
};
#define TAKE(where, resume_at) \
  if (next == end) {           \
    state = resume_at;         \
    goto suspend;              \
  }                            \
  (where) = *next++

MEASURED int run(struct Stream* s, const unsigned char* next, const unsigned char* end) {
  int state = s->state;
  for (unsigned byte;;) {
    switch (state) {
      case MAGIC:
        TAKE(byte, MAGIC);
        if (byte != 'Z') return 1;
      case FLAGS:
        TAKE(s->flags, FLAGS);
      case COUNT:
        TAKE(s->tokens, COUNT);
      case TOKEN:
        TAKE(byte, TOKEN);
        s->literals = byte >> 4, s->length = byte & 15;
      case LITERALS:
        if (s->literals != 0) {
          TAKE(byte, LITERALS);
          s->window[s->at++ % 1024] = (unsigned char)(byte ^ s->flags);
          s->literals--, state = LITERALS;
          break;
        }
      case LOW:
        TAKE(s->distance, LOW);
        if (s->distance < 128) {
          state = MATCH;
          break;
        }
      case HIGH:
        TAKE(byte, HIGH);
        s->distance += byte << 7;
      case MATCH:
        for (; s->length != 0; s->length--, s->at++) {
          s->sum += s->window[s->at % 1024] = s->window[(s->at - s->distance) % 1024];
        }
        state = --s->tokens != 0 ? TOKEN : CHECK;
        break;
      case CHECK:
        TAKE(byte, CHECK);
        s->sum = s->sum * 5 + byte, state = MAGIC;
        break;
      default:
        return 2;
    }
  }
suspend:
  s->state = state;
  return 0;
}

static void emit_record(void) {
  unsigned tokens = 1 + below(60);
  emit('Z'), emit(below(256)), emit(tokens);
  for (; tokens != 0; tokens--) {
    unsigned literals = below(8);
    emit(literals << 4 | below(6));
    for (; literals != 0; literals--) emit(below(256));
    if (below(3) == 0) emit(128 + below(128));
    emit(below(128));
  }
  emit(below(256));
}

static uint32_t checksum(void) {
  static struct Stream stream;
  for (unsigned at = 0; at + 500 <= input_length; at += 500) {
    if (run(&stream, input + at, input + at + 500) != 0) return 0;
  }
  return stream.sum;
}
