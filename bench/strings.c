/* Direct port of strings.bas: rotate, reverse, cut, insertion-sort, join and search. */
#include <stdio.h>
#include <string.h>

static char t[256] = "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG WHILE FIVE WIZARDS WATCH";
static char u[256], b[256], x[256], w[61][16];

int main(void) {
  int n, c = 0, len = (int)strlen(t);
  if (scanf("%d", &n) != 1) return 1;
  for (int r = 1; r <= n; r++) {
    int p = r % 61 + 1;
    memcpy(x, t, p);
    memmove(t, t + p, len - p);
    memcpy(t + len - p, x, p);
    for (int i = 0; i < len; i++)
      u[len - 1 - i] = t[i];
    for (int i = 1; i <= 60; i++) {
      memcpy(x, t + i - 1, 3);
      x[3] = '-';
      memcpy(x + 4, u + i - 1, 5);
      x[9] = 0;
      int j = i;
      for (; j > 1 && strcmp(w[j - 1], x) > 0; j--)
        strcpy(w[j], w[j - 1]);
      strcpy(w[j], x);
    }
    int k = 0, m = 0;
    for (int i = 1; i <= 60; i++) {
      b[m++] = w[i][0];
      b[m++] = w[i][1];
      b[m++] = w[i][strlen(w[i]) - 1];
    }
    for (int i = 1; i <= 8; i++)
      for (int j = 1; j < m; j++)
        if (memcmp(b + j - 1, t + i * 7 - 1, 2) == 0) k += j;
    for (int i = 1; i <= m; i++)
      k += b[i - 1] * i;
    c = (c * 3 + k + r) % 999983;
  }
  printf("%d\n", c);
  return 0;
}
