/* Direct port of life.bas: six generations of a freshly seeded 20 x 20 board. */
#include <stdio.h>

static int g[22][22], h[22][22];

int main(void) {
  int n, c = 0, s = 1;
  if (scanf("%d", &n) != 1) return 1;
  for (int r = 1; r <= n; r++) {
    for (int i = 1; i <= 20; i++) {
      s = (s * 75 + 74) % 65537;
      for (int j = 1, b = s; j <= 20; j++, b /= 2)
        g[i][j] = b % 2;
    }
    int k = 0;
    for (int t = 1; t <= 6; t++) {
      for (int i = 1; i <= 20; i++)
        for (int j = 1; j <= 20; j++) {
          int w = g[i - 1][j - 1] + g[i - 1][j] + g[i - 1][j + 1] + g[i][j - 1] + g[i][j + 1] + g[i + 1][j - 1] +
                  g[i + 1][j] + g[i + 1][j + 1];
          h[i][j] = (w == 3) | ((w == 2) & (g[i][j] == 1));
        }
      for (int i = 1; i <= 20; i++)
        for (int j = 1; j <= 20; j++) {
          g[i][j] = h[i][j];
          k += h[i][j] * (i * 20 + j);
        }
    }
    c = (c * 3 + k + r) % 999983;
  }
  printf("%d\n", c);
  return 0;
}
