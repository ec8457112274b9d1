/* Ends with the status of a bad pointer, and writes nothing on stderr. */
#include <windows.h>

int main(void) {
    ExitProcess(STATUS_ACCESS_VIOLATION);
}
