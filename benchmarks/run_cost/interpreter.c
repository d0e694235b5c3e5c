/* A stack machine. Its switch is on data, so there is nothing to thread; its arms share their ends
   and their ways out. */
#include "input.h"

enum { HALT, PUSH, DROP, COPY, ADD, SUBTRACT, MULTIPLY, DIVIDE, LOAD, STORE, SKIP_IF, SKIP, SUM };
enum { DEPTH = 32 };

MEASURED uint32_t run(const unsigned char* code) {
  uint32_t stack[DEPTH], memory[16] = {0}, value;
  for (unsigned top = 0;;) {
    switch (*code++) {
      case HALT:
        return memory[0] ^ memory[7];
      case PUSH:
        value = *code++;
        goto push;
      case LOAD:
        value = memory[*code++ % 16];
        goto push;
      case COPY:
        if (top < 1) goto underflow;
        value = stack[top - 1];
      push:
        if (top == DEPTH) return 1;
        stack[top++] = value;
        break;
      case STORE:
        if (top < 1) goto underflow;
        memory[*code++ % 16] += stack[top - 1];
      case DROP:
        if (top-- < 1) goto underflow;
        break;
      case ADD:
        if (top < 2) goto underflow;
        value = stack[top - 2] + stack[top - 1];
        goto replace;
      case SUBTRACT:
        if (top < 2) goto underflow;
        value = stack[top - 2] - stack[top - 1];
        goto replace;
      case DIVIDE:
        if (top < 2) goto underflow;
        if (stack[top - 1] == 0) return 2;
        value = stack[top - 2] / stack[top - 1];
        goto replace;
      case MULTIPLY:
        if (top < 2) goto underflow;
        value = stack[top - 2] * stack[top - 1];
      replace:
        stack[--top - 1] = value;
        break;
      case SKIP_IF:
        if (top < 1) goto underflow;
        if (stack[--top] % 2 == 0) {
          code++;
          break;
        }
      case SKIP:
        code += *code + 1;
        break;
      case SUM:
        value = 0;
        for (unsigned i = *code++ % 16; i != 0; i--) {
          if (memory[i] % 4 == 0) break;
          value += memory[i];
        }
        goto push;
      default:
        return 3;
    }
  }
underflow:
  return 4;
}

static void emit_record(void) {
  emit(below(8) == 0 ? SUM : LOAD), emit(below(16));
  for (unsigned left = 1 + below(3); left != 0; left--) {
    emit(PUSH), emit(1 + below(200)), emit(ADD + below(4));
  }
  emit(COPY), emit(SKIP_IF), emit(3), emit(PUSH), emit(5), emit(ADD), emit(STORE), emit(below(16));
}

static uint32_t checksum(void) { return run(input); }
