/* `alibi_example PROJECT` lets two hours pass unseen, walks a camera through the world, and saves the run. */

#include <alibi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static alibi *engine;

static void check(alibi_status status) {
  if (status == ALIBI_OK) return;
  fprintf(stderr, "%s\n", alibi_error(engine));
  alibi_destroy(engine);
  exit(EXIT_FAILURE);
}

/* A real game writes requests and reads replies with its own JSON library. */
static const char *call(const char *method, const char *params) {
  char request[2048];
  const char *reply;
  snprintf(request, sizeof request, "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"%s\",\"params\":%s}", method, params);
  check(alibi_call(engine, request, strlen(request), &reply, NULL));
  return reply;
}

static void draw(void) {
  enum { MOST_AGENTS = 4096 };
  static float x[MOST_AGENTS], y[MOST_AGENTS];
  static uint8_t level[MOST_AGENTS];
  uint32_t count, in_detail = 0;
  check(alibi_positions(engine, NULL, MOST_AGENTS, x, y, NULL, level, &count, NULL));
  for (uint32_t agent = 0; agent < count; agent++) in_detail += level[agent] > 1;
  printf("%u agents, %u of them in detail; the first is at %.1f, %.1f\n", count, in_detail, x[0], y[0]);
}

int main(int count, char **given) {
  if (count != 2 || strpbrk(given[1], "\"\\")) {
    fputs("Give the folder of a project, with / between its parts.\n", stderr);
    return EXIT_FAILURE;
  }
  if (!(engine = alibi_create())) return EXIT_FAILURE;

  char params[1024];
  snprintf(params, sizeof params, "{\"path\":\"%s\"}", given[1]);
  call("open", params);
  call("advance", "{\"seconds\":7200}");
  for (int frame = 1; frame <= 240; frame++) {
    snprintf(params, sizeof params, "{\"observer\":{\"at\":[%d,0],\"range\":25}}", frame / 4 - 30);
    call("observe", params);
    call("advance", "{\"seconds\":1}");
    if (frame % 80 == 0) draw();
  }
  call("save", "{\"file\":\"example.run.json\"}");
  puts(call("time", "{}"));
  alibi_destroy(engine);
  return EXIT_SUCCESS;
}
