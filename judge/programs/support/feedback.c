/* Linked into a program that is built with the compiler's coverage hooks, this says how far a run got, and how near each comparison came. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef __clang__
#define HOOK __attribute__((no_sanitize("coverage")))
#elif __GNUC__ >= 12
#define HOOK __attribute__((no_sanitize_coverage))
#else
#error "these hooks would call themselves"
#endif

#define SITES 4096
static unsigned hits[SITES];
static struct { int64_t gap; int is_set; } comparisons[SITES];

/* The warm server calls this as each run starts. */
HOOK void gridbench_hear(const char *note) {
  memset(hits, 0, sizeof hits);
  memset(comparisons, 0, sizeof comparisons);
}

/* By its distance from this file, which is the same wherever the program is loaded. */
#define SITE ((unsigned)((char *)__builtin_return_address(0) - (char *)gridbench_hear) * 2654435761u >> 20)

HOOK static void compare(unsigned site, uint64_t a, uint64_t b) {
  int64_t gap = (int64_t)(a - b), nearest = comparisons[site].gap;
  if (comparisons[site].is_set && (gap < 0 ? -(uint64_t)gap : gap) >= (nearest < 0 ? -(uint64_t)nearest : nearest)) return;
  comparisons[site].gap = gap;
  comparisons[site].is_set = 1;
}

#define COMPARISON(bytes, type)                                                              \
  HOOK void __sanitizer_cov_trace_cmp##bytes(u##type a, u##type b) { compare(SITE, (type)a, (type)b); } \
  HOOK void __sanitizer_cov_trace_const_cmp##bytes(u##type a, u##type b) { compare(SITE, (type)a, (type)b); }

#ifdef __cplusplus
extern "C" {
#endif
HOOK void __sanitizer_cov_trace_pc(void) { hits[SITE]++; }
COMPARISON(1, int8_t)
COMPARISON(2, int16_t)
COMPARISON(4, int32_t)
COMPARISON(8, int64_t)
HOOK void __sanitizer_cov_trace_cmpf(float a, float b) {}
HOOK void __sanitizer_cov_trace_cmpd(double a, double b) {}
HOOK void __sanitizer_cov_trace_switch(uint64_t value, void *cases) {}
#ifdef __cplusplus
}
#endif

/* One line, with `site:hits` for each branch and `site=gap` for each comparison. */
HOOK __attribute__((destructor)) static void report(void) {
  static char line[48 * SITES];
  int length = 0, site;
  for (site = 0; site < SITES; site++) {
    if (hits[site]) length += sprintf(line + length, " %d:%u", site, hits[site]);
    if (comparisons[site].is_set) length += sprintf(line + length, " %d=%lld", site, (long long)comparisons[site].gap);
  }
  dprintf(2, "\ngridbench feedback%s\n", line);
}
