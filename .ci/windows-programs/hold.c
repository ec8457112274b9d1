/* Keeps the named file open for two minutes. Others can open it, but cannot replace it. */
#include <stdio.h>
#include <windows.h>

int main(int argc, char **argv) {
    if (argc != 2 || !fopen(argv[1], "r")) return 1;
    puts("holding");
    fflush(stdout);
    Sleep(120 * 1000);
    return 0;
}
