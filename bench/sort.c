/* Direct port of sort.bas: Shell sort of 500 fractions from a congruential generator. */
#include <stdio.h>

static double v[501];

int main(void) {
  int n, c = 0, s = 1;
  if (scanf("%d", &n) != 1) return 1;
  for (int r = 1; r <= n; r++) {
    for (int i = 1; i <= 500; i++) {
      s = (s * 75 + 74) % 65537;
      v[i] = s / 65537.0;
    }
    for (int g = 121; g > 0; g /= 3)
      for (int i = g + 1; i <= 500; i++) {
        double x = v[i];
        int j = i;
        for (; j > g && v[j - g] > x; j -= g)
          v[j] = v[j - g];
        v[j] = x;
      }
    int k = 0;
    for (int i = 1; i <= 500; i++)
      k += (int)(v[i] * 1000) * i;
    c = (c * 3 + k + r) % 999983;
  }
  printf("%d\n", c);
  return 0;
}
