/* Prints the Unix time in milliseconds, and becomes the command that follows. */
#include <stdio.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    dprintf(STDOUT_FILENO, "%.2f\n", time.tv_sec * 1e3 + time.tv_nsec / 1e6);
    return argc > 1 ? execv(argv[1], argv + 1) : 2;
}
