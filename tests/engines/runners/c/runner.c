/* `runner STEPS ...` is the runner in C. ../../support/route.ts says what a runner does, and writes the steps. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "transport.h"

static positions latest;

void require(bool condition, const char *what) {
  if (condition) return;
  fprintf(stderr, "The runner failed: %s\n", what);
  exit(EXIT_FAILURE);
}

int count_events(const char *reply) {
  require(strstr(reply, "\"result\":["), reply);
  int depth = 0, events = 0;
  for (bool is_in_text = false; *reply; reply++) {
    if (*reply == '\\') reply++;
    else if (*reply == '"') is_in_text = !is_in_text;
    else if (!is_in_text && *reply == '{') events += ++depth == 2;
    else if (!is_in_text && *reply == '}') depth--;
  }
  return events;
}

static double number_after(const char *step, const char *key) { return atof(strstr(step, key) + strlen(key)); }

static double milliseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

static void play_frames(const char *step) {
  double count = number_after(step, "\"count\":"), seconds = number_after(step, "\"seconds\":");
  double x = number_after(step, "\"x\":"), y = number_after(step, "\"y\":"), range = number_after(step, "\"range\":");
  double began = milliseconds();
  int events = 0;
  for (int frame = 0; frame < count; frame++) {
    char observe[256], advance[256];
    sprintf(observe,
            "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"observe\","
            "\"params\":{\"observer\":{\"at\":[%.17g,%.17g],\"range\":%.17g}}}\n",
            x + frame / 32.0, y, range);
    sprintf(advance, "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"advance\",\"params\":{\"seconds\":%.17g}}\n", seconds);
    events += transport_frame(observe, advance, &latest);
  }
  printf("{\"result\":{\"milliseconds\":%f,\"events\":%d}}\n", milliseconds() - began, events);
}

static void print_floats(const char *name, const float *values) {
  printf("\"%s\":[", name);
  for (uint32_t agent = 0; agent < latest.count; agent++) {
    if (agent > 0) putchar(',');
    if (isnan(values[agent])) printf("null");
    else printf("%.9g", values[agent]);
  }
  printf("],");
}

static void print_positions(const char *step) {
  char site[128];
  const char *named = strstr(step, "\"site\":");
  transport_positions(named && sscanf(named, "\"site\":\"%127[^\"]", site) == 1 ? site : NULL, &latest);
  printf("{\"result\":{");
  print_floats("x", latest.x);
  print_floats("y", latest.y);
  print_floats("heading", latest.heading);
  printf("\"level\":[");
  for (uint32_t agent = 0; agent < latest.count; agent++) printf(agent > 0 ? ",%d" : "%d", latest.level[agent]);
  printf("],\"revision\":%u}}\n", latest.revision);
}

int main(int count, char **given) {
  FILE *steps = count > 1 ? fopen(given[1], "r") : NULL;
  require(steps, "give a file of steps");
  transport_open(given + 2);
  char *step = NULL;
  for (size_t room = 0; getline(&step, &room, steps) > 0;) {
    if (strstr(step, "\"method\":\"frames\"")) play_frames(step);
    else if (strstr(step, "\"method\":\"positions\"")) print_positions(step);
    else puts(transport_call(step));
  }
  transport_close();
  free(step);
  fclose(steps);
  return EXIT_SUCCESS;
}
