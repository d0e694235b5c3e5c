int first(int x) { return x > 0 ? x : 1; }
