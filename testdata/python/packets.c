// A struct with holes and bit-fields, and functions with loops, for the Python package.

enum state { IDLE, BUSY = 4, LOST = -1 };
typedef unsigned short port;

struct packet {
  char tag;
  long stamp;
  port ports[2][3];
  unsigned urgent : 1;
  unsigned hops : 11;
  enum state state;
  union {
    float weight;
    const char* text;
  } body;
  struct packet* next;
  int (*check)(const struct packet*, ...);
  double cost;
};

int limit = 100;
void report(int);

static int is_urgent(const struct packet* packet) { return packet->urgent && packet->hops < 9; }

int count_ports(const struct packet* packet) {
  int count = 0;
  for (; packet; packet = packet->next) {
    for (int row = 0; row < 2; ++row) {
      for (int column = 0; column < 3; ++column) {
        if (packet->ports[row][column] != 0) ++count;
      }
    }
  }
  return count;
}

int count_urgent(const struct packet* packet) {
  int count = 0;
  while (packet && count < limit) {
    count += is_urgent(packet);
    packet = packet->next;
  }
  return count;
}

void drain(struct packet* packet) {
  report(count_urgent(packet));
  if (packet->next) drain(packet->next);
}
