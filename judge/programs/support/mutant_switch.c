/* Linked into a program that holds many mutants, this switches one of them on for a run. */
#include <stdio.h>
#include <sys/time.h>

int gridbench_mutant;
static int edited_slot;
static char reached[1 << 16];

/* The fork server passes on each request's note: a slot, a mutant, and how many microseconds the run may take. */
void gridbench_hear(const char *note) {
  static struct itimerval timer;
  long microseconds = 0;
  sscanf(note, "%d %d %ld", &edited_slot, &gridbench_mutant, &microseconds);
  timer.it_value.tv_sec = microseconds / 1000000;
  timer.it_value.tv_usec = microseconds % 1000000;
  setitimer(ITIMER_PROF, &timer, 0); /* A mutant may well loop for ever. */
}

/* A run with no mutant says which slots it comes to. */
int gridbench_is_at(int slot) {
  if (edited_slot < 0 && !reached[slot]) {
    reached[slot] = 1;
    dprintf(2, "\nreached slot %d\n", slot);
  }
  return slot == edited_slot;
}
