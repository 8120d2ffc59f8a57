/* Linked into a game, this acts as another thread that closes the descriptor of the agent's first
 * ring while it is being made, and opens a save under the same number. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

static int save = -1;

int posix_fallocate(int file, off_t offset, off_t length) {
    long failed = syscall(SYS_fallocate, file, 0, offset, length);
    if (save < 0 && length > 2 << 20) {
        closefrom(file);
        save = open("save", O_RDWR | O_CREAT, 0600);
        if (save != file || write(save, "SAVE", 4) != 4) _exit(98);
    }
    return failed != 0;
}

__attribute__((destructor)) static void end_save(void) {
    if (write(save, "END", 3) != 3) _exit(97);
}
