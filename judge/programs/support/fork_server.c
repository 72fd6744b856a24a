/* Linked into a C, C++ or Rust program, this forks a fresh copy of it for each request, before its own constructors run.
   A program may define `read`, `write`, `open` or `kill` for itself, so only their less common relatives are called. */
#undef _GNU_SOURCE
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

static const char FOLDER_VARIABLE[] = "GRIDBENCH_WARM=";

#ifdef __APPLE__
/* Its linker takes no weak symbol that is undefined, and runs constructors in the order of the files. */
#define BEFORE_THE_PROGRAM __attribute__((constructor))
#define KILOBYTES(usage) ((usage).ru_maxrss / 1024)
static void (*const classic_locale)(void) = 0;
#else
#define BEFORE_THE_PROGRAM __attribute__((constructor(101)))
#define KILOBYTES(usage) ((usage).ru_maxrss)
/* C++'s std::locale::classic(), if the program has it. It sets up what every stream needs, and does so once. */
extern void classic_locale(void) __asm__("_ZNSt6locale7classicEv") __attribute__((weak));
#endif

/* In a program that holds many mutants, mutant_switch.c replaces this. */
__attribute__((weak)) void gridbench_hear(const char *note) { (void)note; }

/* Calls nothing, so that an ordinary run is as it would be without this file. */
static char *take_folder(char **environment) {
  for (; *environment; environment++) {
    int at = 0;
    while (FOLDER_VARIABLE[at] && FOLDER_VARIABLE[at] == (*environment)[at]) at++;
    if (FOLDER_VARIABLE[at]) continue;
    (*environment)[0] = '_'; /* A program that starts itself again must not start another server. */
    return *environment + at;
  }
  return 0;
}

/* A request is one line, with a note, and then a tab before each argument. */
static int receive(int requests, int argc, char **argv) {
  static char line[16384];
  size_t length = 0, at;
  int argument = 1;
  while (length == 0 || line[length - 1] != '\n') {
    struct iovec rest = {line + length, sizeof line - length};
    ssize_t count = readv(requests, &rest, 1);
    if (count <= 0) return 0;
    length += count;
  }
  for (at = 0; at < length; at++) {
    if (line[at] == '\t' && argument < argc) argv[argument++] = line + at + 1;
    if (line[at] == '\t' || line[at] == '\n') line[at] = 0;
  }
  gridbench_hear(line);
  return 1;
}

static void reply(int replies, int status, long kilobytes, long microseconds) {
  char line[64];
  struct iovec all = {line, 0};
  all.iov_len = snprintf(line, sizeof line, "%d %ld %ld\n", status, kilobytes, microseconds);
  writev(replies, &all, 1);
}

static void redirect(int descriptor, const char *file, int flags) {
  int opened = openat(AT_FDCWD, file, flags);
  dup2(opened, descriptor);
  close(opened);
}

BEFORE_THE_PROGRAM static void serve(int argc, char **argv, char **environment) {
  static struct sigaction ignored, usual;
  const char *folder = take_folder(environment);
  int requests, replies;
  if (!folder) return;
  requests = fcntl(0, F_DUPFD, 10);
  replies = fcntl(1, F_DUPFD, 10);
  if (chdir(folder)) _exit(1);
  redirect(0, "stdin", O_RDONLY);
  redirect(1, "stdout", O_WRONLY | O_APPEND);
  redirect(2, "stderr", O_WRONLY | O_APPEND);
  if (chdir("work")) _exit(1);
  if (classic_locale) classic_locale();
  ignored.sa_handler = SIG_IGN;
  sigaction(SIGALRM, &ignored, &usual);

  for (reply(replies, 0, 0, 0);;) {
    int status;
    struct rusage usage;
    /* The copy is made ahead of its request, and takes it for itself, which saves a switch between processes. */
    pid_t child = fork();
    if (child == 0) {
      if (!receive(requests, argc, argv)) killpg(0, SIGKILL);
      lseek(0, 0, SEEK_SET);
      close(requests);
      close(replies);
      sigaction(SIGALRM, &usual, 0);
      return;
    }
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) _exit(1);
    killpg(0, SIGALRM); /* Ends whatever the program left running. */
    reply(replies, WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), KILOBYTES(usage),
          1000000 * (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
  }
}
