/* Direct port of sieve.bas: sum the odd primes below a limit that moves with r. */
#include <stdio.h>

static short f[8191];

int main(void) {
  int n, c = 0;
  if (scanf("%d", &n) != 1) return 1;
  for (int r = 1; r <= n; r++) {
    int m = 8190 - r % 16 * 4, k = 0;
    for (int i = 0; i <= m; i++)
      f[i] = 1;
    for (int i = 0; i <= m; i++) {
      if (!f[i]) continue;
      int p = i + i + 3;
      k += p;
      for (int j = i + p; j <= m; j += p)
        f[j] = 0;
    }
    c = (c * 3 + k + r) % 999983;
  }
  printf("%d\n", c);
  return 0;
}
