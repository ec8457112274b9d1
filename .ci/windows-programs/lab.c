/* Reads n, and prints every solution as a list. */
#include <stdio.h>
#include <stdlib.h>

static int n, A[20];

static int is_safe(int k) {
    for (int i = 0; i < k; i++) {
        if (A[i] == A[k] || abs(A[i] - A[k]) == k - i) return 0;
    }
    return 1;
}

static void check(int k) {
    if (k == n) {
        for (int i = 0; i < n; i++) printf("%d ", A[i]);
        printf("\n");
        return;
    }
    for (A[k] = 0; A[k] < n; A[k]++) {
        if (is_safe(k)) check(k + 1);
    }
}

int main(void) {
    if (scanf("%d", &n) != 1) return 1;
    check(0);
    return 0;
}
