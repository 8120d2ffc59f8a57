/* A game that makes numbered hits on two threads, and plays rounds, until its input ends. It counts
 * what it has done in the file that its argument names, which stays true however it dies.
 * The compiler is given FRAME_MS. */
#include <fcntl.h>
#include <gamespect.h>
#include <poll.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HITS_A_FRAME = 5, FRAMES_A_ROUND = 8 };

static volatile struct { int32_t hits[2], rounds; } * done;

static int frame(int series) {
    for (int i = 0; i < HITS_A_FRAME; i++) {
        gs_field fields[] = {gs_field_int("series", series),
                             gs_field_int("number", done->hits[series])};
        gs_report("numbered", fields, 2);
        done->hits[series]++;
    }
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, FRAME_MS) <= 0;
}

static void *help(void *unused) {
    while (frame(1)) continue;
    return unused;
}

int main(int count, char **words) {
    int file = open(words[count - 1], O_RDWR);
    done = mmap(NULL, sizeof *done, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    pthread_t helper;
    pthread_create(&helper, NULL, help, NULL);
    for (int playing = 1; playing; done->rounds++) {
        gs_round_begin("level");
        for (int i = 0; i < FRAMES_A_ROUND; i++) playing = frame(0);
        gs_round_record_int("hits", done->hits[0]);
        gs_round_end(1);
    }
    return pthread_join(helper, NULL);
}
