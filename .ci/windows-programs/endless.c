/* Starts a copy of itself, with the argument "child". Both then wait for two minutes. */
#include <process.h>
#include <windows.h>

int main(int argc, char **argv) {
    if (argc == 1) _spawnl(_P_NOWAIT, argv[0], "endless.exe", "child", NULL);
    Sleep(120 * 1000);
    return 0;
}
