/* Direct port of mandel.bas: escape counts on a 32 x 20 grid that shifts with r. */
#include <stdio.h>

int main(void) {
  int n, c = 0;
  double f = 0;
  if (scanf("%d", &n) != 1) return 1;
  for (int r = 1; r <= n; r++) {
    double d = r % 97 / 9973.0;
    int k = 0;
    for (int i = 0; i <= 19; i++) {
      double v = i * .117 - 1.11 + d;
      for (int j = 0; j <= 31; j++) {
        double u = j * .083 - 2.03 + d, x = 0, y = 0;
        int l = 0;
        do {
          double t = x * x - y * y + u;
          y = 2 * x * y + v;
          x = t;
          l++;
        } while (l < 32 && x * x + y * y < 4);
        k += l;
        f += x;
      }
    }
    c = (c * 3 + k + r) % 999983;
  }
  printf("%d\n%.9g\n", c, f);
  return 0;
}
