/* Direct port of queens.bas: all 92 solutions, columns tried from an offset set by r. */
#include <stdio.h>

static int p[8], v[8], d[15], e[15], c, r, s;

static int blocked(int x, int y) {
  return v[x] || d[x + y] || e[x - y + 7];
}

static void mark(int x, int y, int f) {
  v[x] = d[x + y] = e[x - y + 7] = f;
}

static void place(int y) {
  if (y == 8) {
    int k = 0;
    for (int i = 0; i < 8; i++)
      k = k * 8 + p[i];
    c = (c * 3 + k + r) % 999983;
    return;
  }
  for (int q = 0; q < 8; q++) {
    int x = q + s;
    if (x > 7) x -= 8;
    if (blocked(x, y)) continue;
    p[y] = x;
    mark(x, y, 1);
    place(y + 1);
    mark(x, y, 0);
  }
}

int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  for (r = 1; r <= n; r++) {
    s = r % 8;
    place(0);
  }
  printf("%d\n", c);
  return 0;
}
