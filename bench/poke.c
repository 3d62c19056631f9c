/* Direct port of poke.bas: fill, blur, scroll and histogram a 40 x 25 page of bytes. */
#include <stdio.h>

enum { B = 24576, D = B + 1024, H = B + 2048 };
static unsigned char m[65536];

int main(void) {
  int n, c = 0;
  if (scanf("%d", &n) != 1) return 1;
  for (int r = 1; r <= n; r++) {
    int v = r % 251, k = 0;
    for (int i = 0; i <= 999; i++) {
      v += 37;
      if (v > 250) v -= 251;
      m[B + i] = v;
    }
    for (int i = 40; i <= 959; i++)
      m[D + i] = (m[B + i - 40] + m[B + i - 1] + m[B + i + 1] + m[B + i + 40]) / 4;
    for (int i = 0; i <= 919; i++)
      m[B + i] = m[D + i + 40];
    for (int i = 0; i <= 255; i++)
      m[H + i] = 0;
    for (int i = 0; i <= 999; i++)
      m[H + m[B + i]]++;
    for (int i = 0; i <= 255; i++)
      k += m[H + i] * i;
    for (int i = 0; i <= 999; i++)
      k += m[B + i] * i;
    c = (c * 3 + k + r) % 999983;
  }
  printf("%d\n", c);
  return 0;
}
