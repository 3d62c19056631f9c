/* Direct port of ahl.bas: ten square roots undone by ten squarings, with SIN and LOG. */
#include <math.h>
#include <stdio.h>

int main(void) {
  int n;
  double s = 0, f = 0;
  if (scanf("%d", &n) != 1) return 1;
  for (int r = 1; r <= n; r++) {
    double d = r / (r + 1.0);
    for (int i = 1; i <= 100; i++) {
      double x = i + d;
      for (int j = 1; j <= 10; j++) {
        x = sqrt(x);
        f += sin(x * i);
      }
      for (int j = 1; j <= 10; j++) {
        x = pow(x, 2);
        f += log(x + j) / 64;
      }
      s += x;
    }
  }
  printf("%.9g\n%.9g\n", s / n, f / n);
  return 0;
}
