/* Preloaded into the bot, this makes its disk slow. Every sync takes SYNC_MICROSECONDS longer,
 * and none returns while the file named in SYNC_GATE exists. */
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int slowly(long call, int file) {
    const char *delay = getenv("SYNC_MICROSECONDS"), *gate = getenv("SYNC_GATE");
    if (delay) usleep(atoi(delay));
    while (gate && access(gate, F_OK) == 0) usleep(5000);
    return syscall(call, file);
}

int fsync(int file) { return slowly(SYS_fsync, file); }
int fdatasync(int file) { return slowly(SYS_fdatasync, file); }
