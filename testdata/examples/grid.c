struct Cell {
  char tag;
  double weights[3];
};

void fill(struct Cell* cells);

static double weight(const struct Cell* cells, long index) { return cells[index].weights[2]; }

double pick(long index) {
  struct Cell cells[4];
  fill(cells);
  return weight(cells, index);
}
