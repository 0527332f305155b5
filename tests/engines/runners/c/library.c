/* Reaches the engine through the C library. */

#include <alibi.h>
#include <string.h>

#include "transport.h"

static alibi *engine;

void transport_open(char **arguments) {
  (void)arguments;
  engine = alibi_create();
  require(engine, "no engine was created");
}

void transport_close(void) {
  alibi_destroy(engine);
  engine = NULL;
}

const char *transport_call(const char *request) {
  const char *reply;
  alibi_call(engine, request, strlen(request), &reply, NULL);
  return reply;
}

void transport_positions(const char *site, positions *into) {
  alibi_status status = alibi_positions(engine, site, MOST_AGENTS, into->x, into->y, into->heading, into->level,
                                        &into->count, &into->revision);
  require(status == ALIBI_OK, alibi_error(engine));
}

int transport_frame(const char *observe, const char *advance, positions *into) {
  const char *reply = transport_call(observe);
  require(strstr(reply, "\"result\":"), reply);
  int events = count_events(transport_call(advance));
  transport_positions(NULL, into);
  return events;
}
