/* A game that does as its arguments say, one word after another. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <gamespect.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const gs_param *damage, *shields;
static int64_t number;
static int hits_at_exit;

static void hit(int count) {
    for (int i = 0; i < count; i++) {
        gs_field field = gs_field_int("number", number++);
        gs_report("numbered", &field, 1);
    }
}

__attribute__((constructor)) static void declare(void) {
    damage = gs_declare_float("damage", 1, 0, 10, GS_NEXT_ROUND, "How hard a hit is.");
    shields = gs_declare_int("shields", 3, 0, 0, GS_LIVE, NULL);
}

__attribute__((destructor)) static void last_words(void) { hit(hits_at_exit); }

/* Prints each entry of a folder in /proc/self, or where it leads. */
static void list(const char *name) {
    char path[300], target[300];
    snprintf(path, sizeof path, "/proc/self/%s", name);
    DIR *folder = opendir(path);
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.') continue;
        ssize_t length = readlinkat(dirfd(folder), entry->d_name, target, sizeof target);
        printf("%s %s %.*s\n", name, entry->d_name, length > 0 ? (int)length : 0, target);
    }
    closedir(folder);
}

static void call_plugin(const char *path) {
    void *plugin = dlopen(path, RTLD_NOW), (*run)(void);
    *(void **)&run = dlsym(plugin, "plugin_run");
    run();
    dlclose(plugin);
}

static void fork_and_play(int count) {
    if (fork() == 0) {
        gs_round_begin("child");
        hit(count);
        printf("child round=%d\n", (int)gs_round_number());
        exit(0);
    }
    wait(NULL);
}

/* The words that follow, up to `join`, are a child's. Gives how many the caller is to skip. */
static int fork_worker(char **words) {
    pid_t child = fork();
    if (child == 0) return 0;
    int status, skipped = 1;
    if (waitpid(child, &status, 0) != child || status != 0) printf("worker status=%d\n", status);
    for (int depth = 1; depth; skipped++)
        depth += !strcmp(words[skipped], "worker") - !strcmp(words[skipped], "join");
    return skipped - 1;
}

enum { SAVES = 12 };
static int saves[SAVES];

/* Closes every descriptor from `first` on, and opens files that take their numbers. */
static void open_saves(int first) {
    closefrom(first);
    for (int i = 0; i < SAVES; i++) {
        char name[16];
        snprintf(name, sizeof name, "save-%d", i);
        saves[i] = open(name, O_RDWR | O_CREAT | O_TRUNC, 0600);
        if (write(saves[i], "SAVE", 4) != 4) _exit(98);
    }
}

static void cover_descriptors(void) {
    for (int file = saves[SAVES - 1] + 1; file < 600; file++) dup2(saves[0], file);
}

static void end_saves(void) {
    for (int i = 0; i < SAVES; i++)
        if (write(saves[i], "END", 3) != 3) _exit(97);
}

static void show_process(void) {
    struct sigaction action;
    sigset_t blocked;
    sigaction(SIGPIPE, NULL, &action);
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    errno = EDOM;
    gs_round_begin("errno");
    hit(1);
    gs_round_end(1);
    printf("errno=%d sigpipe=%d blocked=%d\n", errno == EDOM, action.sa_handler == SIG_DFL,
           !sigisemptyset(&blocked));
}

/* A signal that every thread of the game blocks must stay pending, not go to the agent's. */
static void keep_signal(void) {
    sigset_t set;
    int taken;
    sigemptyset(&set);
    sigaddset(&set, SIGTERM);
    sigprocmask(SIG_BLOCK, &set, NULL);
    kill(getpid(), SIGTERM);
    usleep(50000);
    sigwait(&set, &taken);
    printf("signal=%d\n", taken);
}

/* The exit status has a bit for each standard descriptor that is open. */
static int open_streams(void) {
    int open = 0;
    for (int file = 0; file < 3; file++) open |= (fcntl(file, F_GETFD) >= 0) << file;
    return open;
}

int main(int count, char **words) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 1; i < count; i++) {
        char *rest = words[i], *word = strsep(&rest, "=");
        int amount = rest ? atoi(rest) : 0;
        if (!strcmp(word, "begin")) gs_round_begin(rest);
        if (!strcmp(word, "end")) gs_round_end(amount);
        if (!strcmp(word, "record")) gs_round_record("damage", gs_param_float(damage));
        if (!strcmp(word, "hit")) hit(amount);
        if (!strcmp(word, "hit-at-exit")) hits_at_exit = amount;
        if (!strcmp(word, "player")) gs_set_player(rest);
        if (!strcmp(word, "show"))
            printf("damage=%g shields=%d\n", gs_param_float(damage), (int)gs_param_int(shields));
        if (!strcmp(word, "show-player")) puts(gs_player());
        if (!strcmp(word, "show-process")) show_process();
        if (!strcmp(word, "say")) puts(rest);
        if (!strcmp(word, "pause")) getchar();
        if (!strcmp(word, "sleep")) usleep(amount * 1000);
        while (!strcmp(word, "until-shields") && gs_param_int(shields) != amount) usleep(1000);
        if (!strcmp(word, "list")) list(rest);
        if (!strcmp(word, "locale") && !setlocale(LC_ALL, rest)) return 99;
        if (!strcmp(word, "plugin")) call_plugin(rest);
        if (!strcmp(word, "fork")) fork_and_play(amount);
        if (!strcmp(word, "worker")) i += fork_worker(words + i);
        if (!strcmp(word, "join")) return 0;
        if (!strcmp(word, "quit")) _exit(0);
        if (!strcmp(word, "daemon") && daemon(1, 1) != 0) return 96;
        if (!strcmp(word, "open-saves")) open_saves(amount);
        if (!strcmp(word, "cover")) cover_descriptors();
        if (!strcmp(word, "end-saves")) end_saves();
        if (!strcmp(word, "exec")) execlp("ls", "ls", "-l", "/proc/self/fd", NULL);
        if (!strcmp(word, "keep-signal")) keep_signal();
        if (!strcmp(word, "raise")) signal(amount, SIG_DFL), raise(amount);
        if (!strcmp(word, "exit-with-streams")) return open_streams();
    }
}
