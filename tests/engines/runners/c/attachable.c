/* `attachable PROJECT` is a game that lets the studio attach. It runs until the studio has set a fact, and prints it. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "alibi.h"

static const char *call(alibi *engine, const char *method, const char *params) {
  char request[4096];
  const char *reply;
  snprintf(request, sizeof request, "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"%s\",\"params\":%s}", method, params);
  if (alibi_call(engine, request, strlen(request), &reply, NULL) == ALIBI_OK) return reply;
  fprintf(stderr, "%s\n", alibi_error(engine));
  exit(EXIT_FAILURE);
}

int main(int count, char **arguments) {
  if (count != 2) return EXIT_FAILURE;
  char params[2048];
  snprintf(params, sizeof params, "{\"path\":\"%s\",\"attach\":\"C game\"}", arguments[1]);
  alibi *engine = alibi_create();
  call(engine, "open", params);
  for (int frame = 0; frame < 6000; frame++) {
    usleep(10000);
    if (frame < 20) call(engine, "advance", "{\"seconds\":20}");
    else if (strstr(call(engine, "facts", "{\"site\":\"Ashford\"}"), "\"(coins hero)\":77")) break;
  }
  call(engine, "advance", "{\"seconds\":100}");
  puts(call(engine, "history", "{\"site\":\"Ashford\"}"));
  alibi_destroy(engine);
  return EXIT_SUCCESS;
}
