/* `contract FOLDER` checks what alibi.h promises. It runs in the repository's root, and writes only into FOLDER. */

#undef NDEBUG
#include <alibi.h>
#include <assert.h>
#include <fenv.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SMALL_STACK_BYTES (64 << 10)
#define NESTING 1000000

static const char *folder;
static _Thread_local const char *reply;

static alibi_status call(alibi *engine, const char *method, const char *params, ...) {
  char request[2048];
  va_list values;
  va_start(values, params);
  int length = sprintf(request, "{\"jsonrpc\":\"2.0\",\n\"id\":1,\"method\":\"%s\",\"params\":{", method);
  length += vsprintf(request + length, params, values);
  va_end(values);
  memcpy(request + length, "}}and this is past its end", 26);
  size_t reply_length;
  alibi_status status = alibi_call(engine, request, length + 2, &reply, &reply_length);
  assert(strlen(reply) == reply_length);
  return status;
}

static alibi_status send_text(alibi *engine, const char *request) {
  return alibi_call(engine, request, strlen(request), &reply, NULL);
}

static void put(alibi *engine, const char *path, const char *text) {
  assert(alibi_put_file(engine, path, text, strlen(text)) == ALIBI_OK);
}

#define FAILS(status, wanted, words) assert((status) == (wanted) && strstr(alibi_error(engine), words))

static void open_from_memory(alibi *engine) {
  put(engine, "pak/fär/alibi.json",
      "{\"format\": 1, \"kind\": \"planning\", \"agents\": [\"cat\"], \"problem\": \"yard.pddl\","
      " \"levels\": [{\"domain\": \"cats.pddl\", \"turnSeconds\": 3}]}");
  put(engine, "./pak\\fär/cats.pddl",
      "; Windows-1252: caf\xe9\n(define (domain cats) (:requirements :typing) (:types cat place)"
      " (:predicates (at ?c - cat ?p - place) (path ?a ?b - place))"
      " (:action prowl :parameters (?c - cat ?a ?b - place) :precondition (and (at ?c ?a) (path ?a ?b))"
      " :effect (and (not (at ?c ?a)) (at ?c ?b))))");
  FAILS(call(engine, "open", "\"path\":\"pak/fär\""), ALIBI_ERROR_PROJECT, "yard.pddl");
  put(engine, "pak/fär/yard.pddl",
      "(define (problem yard) (:domain cats) (:objects tom kit - cat wall shed - place)"
      " (:init (at tom wall) (at kit shed) (path wall shed) (path shed wall)) (:goal (and)))");
  assert(call(engine, "open", "\"path\":\"pak/fär/\"") == ALIBI_OK && !*alibi_error(engine));
  assert(call(engine, "setPlaces", "\"places\":{\"wall\":[1,2],\"shed\":[8.1,9.7]}") == ALIBI_OK);
}

static void bad_requests_get_clear_errors(alibi *engine) {
  uint32_t count;
  FAILS(alibi_positions(engine, NULL, 0, NULL, NULL, NULL, NULL, &count, NULL), ALIBI_ERROR_REFUSED, "no world");
  FAILS(send_text(engine, "{\xff"), ALIBI_ERROR_PARSE, "not JSON");
  FAILS(send_text(engine, "7"), ALIBI_ERROR_REQUEST, "must be an object");
  FAILS(call(engine, "opne", ""), ALIBI_ERROR_METHOD, "did you mean \"open\"");
  FAILS(alibi_call(engine, NULL, 5, &reply, NULL), ALIBI_ERROR_ARGUMENT, "NULL");
  assert(!*reply && alibi_call(NULL, "", 0, NULL, NULL) == ALIBI_ERROR_ARGUMENT && *alibi_error(NULL));
  FAILS(alibi_put_file(engine, NULL, "", 0), ALIBI_ERROR_ARGUMENT, "path");
  FAILS(call(engine, "open", "\"path\":\"nowhere\""), ALIBI_ERROR_PROJECT, "nowhere/alibi.json: no such file");
  FAILS(call(engine, "open", "\"path\":\"tests/engines/broken-project\""), ALIBI_ERROR_PROJECT, "domain.pddl:4:");
  assert(strstr(reply, "\"diagnostics\""));
  FAILS(send_text(engine, "[{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"hello\"},"
                          "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"time\"}]"),
        ALIBI_ERROR_REFUSED, "no world is open");
  assert(send_text(engine, "{\"jsonrpc\":\"2.0\",\"method\":\"hello\"}") == ALIBI_OK && !*reply);
  char *deep = memset(calloc(NESTING + 1, 1), '[', NESTING);
  assert(send_text(engine, deep) == ALIBI_ERROR_PARSE);
  free(deep);
}

static void positions_fill_only_what_fits(alibi *engine) {
  float x[3] = {-1, -1, -1};
  uint8_t level[2];
  uint32_t count;
  FAILS(alibi_positions(engine, NULL, 1, x, NULL, NULL, NULL, &count, NULL), ALIBI_ERROR_CAPACITY, "2 entries");
  assert(count == 2 && x[0] == -1);
  assert(alibi_positions(engine, NULL, 2, x, NULL, NULL, level, &count, NULL) == ALIBI_OK);
  assert(x[0] == 1 && x[1] == 8.1f && x[2] == -1 && level[1] == 1);
  FAILS(alibi_positions(engine, "moon", 2, x, NULL, NULL, NULL, &count, NULL), ALIBI_ERROR_REFUSED, "moon");
  FAILS(alibi_positions(engine, NULL, 2, x, NULL, NULL, NULL, NULL, NULL), ALIBI_ERROR_ARGUMENT, "count");
  FAILS(alibi_bodies(engine, NULL, 2, NULL, x, NULL, NULL, NULL, NULL, NULL, &count), ALIBI_ERROR_REFUSED, "map");
}

static void a_save_replaces_only_a_save(alibi *engine) {
  char path[1024], kept[8] = "";
  sprintf(path, "%s/notes.txt", folder);
  FILE *notes = fopen(path, "w+");
  assert(fputs("mine", notes) >= 0 && fflush(notes) == 0);
  FAILS(call(engine, "save", "\"file\":\"%s\"", path), ALIBI_ERROR_REFUSED, "no saved run");
  assert(freopen(path, "r", notes) && fgets(kept, sizeof kept, notes) && strcmp(kept, "mine") == 0);
  fclose(notes);
  FAILS(call(engine, "save", "\"file\":\"%s\"", folder), ALIBI_ERROR_REFUSED, "this is a folder");
  FAILS(call(engine, "save", "\"file\":\"%s/no/run.json\"", folder), ALIBI_ERROR_REFUSED, "no such file or folder");
  for (int turn = 0; turn < 2; turn++) {
    assert(call(engine, "advance", "\"seconds\":30") == ALIBI_OK);
    assert(call(engine, "save", "\"file\":\"%s/run.json\"", folder) == ALIBI_OK);
  }
  assert(call(engine, "open", "\"path\":\"pak/fär\",\"record\":true") == ALIBI_OK);
  FAILS(call(engine, "recording", "\"file\":\"%s/run.json\"", folder), ALIBI_ERROR_REFUSED, "no recording");
  for (int time = 0; time < 2; time++)
    assert(call(engine, "recording", "\"file\":\"%s/bug.json\"", folder) == ALIBI_OK);
  FAILS(call(engine, "open", "\"path\":\"pak/fär\",\"savedFile\":\"%s\"", path), ALIBI_ERROR_REFUSED, "run");
  assert(call(engine, "open", "\"path\":\"pak/fär/alibi.json\",\"savedFile\":\"%s/run.json\"", folder) == ALIBI_OK);
  assert(strstr(reply, "\"time\":60,"));
  assert(alibi_put_file(engine, "pak/fär/alibi.json", NULL, 0) == ALIBI_OK);
  FAILS(call(engine, "open", "\"path\":\"pak/fär\""), ALIBI_ERROR_PROJECT, "no such file");
  assert(call(engine, "time", "") == ALIBI_OK && strstr(reply, "\"result\":60}"));
}

static void bodies_are_those_of_the_frame(alibi *engine) {
  float y[2];
  uint32_t ids[2], members[2], count;
  uint8_t look[2], level[2];
  char wanted[256];
  assert(alibi_bodies(engine, "{\"limit\":2}", 2, ids, NULL, y, NULL, look, level, members, &count) == ALIBI_OK);
  assert(count == 2 && call(engine, "frame", "\"limit\":2") == ALIBI_OK);
  assert(sprintf(wanted, "\"ids\":[%u,%u]", ids[0], ids[1]) && strstr(reply, wanted));
  assert(sprintf(wanted, "\"look\":[%d,%d]", look[0], look[1]) && strstr(reply, wanted));
  assert(sprintf(wanted, "\"level\":[%d,%d]", level[0], level[1]) && strstr(reply, wanted));
  sprintf(wanted, "\"members\":[%u,%u]", members[0], members[1]);
  assert(strstr(reply, "members") ? strstr(reply, wanted) != NULL : members[0] == 1 && members[1] == 1);
  assert(strtof(strstr(reply, "\"y\":[") + 5, NULL) == y[0]);
  FAILS(alibi_bodies(engine, "{", 2, ids, NULL, y, NULL, NULL, NULL, NULL, &count), ALIBI_ERROR_PARSE, "params");
}

static void open_a_crowd(alibi *engine) {
  put(engine, "hall/map.txt", "........\n........\n........\n........\n");
  put(engine, "hall/alibi.json",
      "{\"format\": 1, \"kind\": \"crowd\", \"map\": \"map.txt\", \"groups\": ["
      "{\"name\": \"east\", \"agents\": 3, \"from\": [0, 0, 2, 3], \"to\": [7, 0, 7, 3]},"
      "{\"name\": \"west\", \"agents\": 3, \"from\": [5, 0, 7, 3], \"to\": [0, 0, 0, 3]}]}");
  assert(call(engine, "open", "\"path\":\"hall\"") == ALIBI_OK && call(engine, "advance", "\"seconds\":1") == ALIBI_OK);
}

static void *on_a_small_stack(void *engine) {
  bad_requests_get_clear_errors(engine);
  open_from_memory(engine);
  positions_fill_only_what_fits(engine);
  a_save_replaces_only_a_save(engine);
  open_a_crowd(engine);
  bodies_are_those_of_the_frame(engine);
  assert(call(engine, "open", "\"path\":\"resources/templates/units\"") == ALIBI_OK);
  bodies_are_those_of_the_frame(engine);
  return NULL;
}

static atomic_bool has_met_busy;

static void *call_until_busy(void *engine) {
  const char hello[] = "{\"jsonrpc\":\"2.0\",\"method\":\"hello\"}";
  while (!has_met_busy) {
    alibi_status status = alibi_call(engine, hello, strlen(hello), NULL, NULL);
    assert(status == ALIBI_OK || status == ALIBI_ERROR_BUSY);
    if (status == ALIBI_ERROR_BUSY) has_met_busy = 1;
  }
  return NULL;
}

int main(int count, char **given) {
  assert(count == 2 && alibi_abi_version() == ALIBI_ABI_VERSION);
  folder = given[1];
  alibi *first = alibi_create();
  fesetround(FE_UPWARD);
  alibi *second = alibi_create();
  fesetround(FE_TONEAREST);
  assert(first && second && !*alibi_error(first));

  pthread_attr_t small;
  pthread_t thread;
  pthread_attr_init(&small);
  assert(pthread_attr_setstacksize(&small, SMALL_STACK_BYTES) == 0);
  assert(pthread_create(&thread, &small, on_a_small_stack, first) == 0);

  /* Meanwhile the second engine works, and rounds as usual. Rounding up would give another number than 9.7f. */
  float y[2];
  uint32_t agents;
  open_from_memory(second);
  assert(alibi_positions(second, NULL, 2, NULL, y, NULL, NULL, &agents, NULL) == ALIBI_OK && y[1] == 9.7f);
  pthread_join(thread, NULL);

  assert(pthread_create(&thread, &small, call_until_busy, second) == 0);
  call_until_busy(second);
  pthread_join(thread, NULL);
  pthread_attr_destroy(&small);
  alibi_destroy(first);
  alibi_destroy(second);
  alibi_destroy(NULL);
  puts("The contract holds.");
}
