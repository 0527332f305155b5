/* The functions of alibi.h. They check their arguments, and hand the work to the script on the engine's thread. */

#include "../alibi.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script.h"
#include "worker.h"

/* The same limit as that of a line in `alibi serve`. */
#define MOST_REQUEST_BYTES ((size_t)128 << 20)

/* The header of a binary reply. docs/reference/protocol.md gives the layout. */
typedef struct {
  uint32_t mark, length, id, count;
  double time;
  uint32_t revision, flags;
} binary_header;
enum { HAS_IDS_AND_LOOKS = 1, HAS_MEMBERS = 2 };
_Static_assert(sizeof(binary_header) == 32, "the header has no padding");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "binary replies are little-endian");

/* The caller's arrays, of which any may be NULL. */
typedef struct {
  uint32_t capacity;
  float *x, *y, *heading;
  uint32_t *ids, *members;
  uint8_t *level, *look;
  uint32_t *count, *revision;
} arrays;

struct alibi {
  worker worker;
  script *script;
  atomic_bool is_busy;
  /* The call that the worker is to make, and what came of the latest. */
  const char *function;
  span text, bytes;
  outcome outcome;
  char capacity_message[96];
};

static const span NOTHING = {NULL, 0};

static void load_job(void *engine) { ((alibi *)engine)->script = alibi_script_load(); }

static void free_job(void *engine) { alibi_script_free(((alibi *)engine)->script); }

static void call_job(void *argument) {
  alibi *engine = argument;
  engine->outcome = alibi_script_call(engine->script, engine->function, engine->text, engine->bytes);
}

static void call_script(alibi *engine, const char *function, span text, span bytes) {
  engine->function = function;
  engine->text = text;
  engine->bytes = bytes;
  alibi_worker_run(&engine->worker, call_job, engine);
}

static void refuse(alibi *engine, alibi_status status, const char *message) {
  engine->outcome = (outcome){status, message, {"", 0}};
}

static span text_of(const char *text) { return (span){text, text ? strlen(text) : 0}; }

/* Takes the engine for one call, which `leave` ends. */
static alibi_status enter(alibi *engine) {
  if (!engine) return ALIBI_ERROR_ARGUMENT;
  return atomic_exchange(&engine->is_busy, true) ? ALIBI_ERROR_BUSY : ALIBI_OK;
}

static alibi_status leave(alibi *engine) {
  alibi_status status = engine->outcome.status;
  atomic_store(&engine->is_busy, false);
  return status;
}

int32_t alibi_abi_version(void) { return ALIBI_ABI_VERSION; }

alibi *alibi_create(void) {
  alibi *engine = calloc(1, sizeof *engine);
  if (!engine) return NULL;
  atomic_init(&engine->is_busy, false);
  engine->outcome.message = "";
  if (alibi_worker_start(&engine->worker)) {
    alibi_worker_run(&engine->worker, load_job, engine);
    if (engine->script) return engine;
    alibi_worker_end(&engine->worker);
  }
  free(engine);
  return NULL;
}

void alibi_destroy(alibi *engine) {
  if (!engine) return;
  alibi_worker_run(&engine->worker, free_job, engine);
  alibi_worker_end(&engine->worker);
  free(engine);
}

const char *alibi_error(const alibi *engine) { return engine ? engine->outcome.message : "the engine is NULL"; }

alibi_status alibi_call(alibi *engine, const char *request, size_t request_length, const char **reply,
                        size_t *reply_length) {
  alibi_status entry = enter(engine);
  span answer = {"", 0};
  if (entry == ALIBI_OK) {
    if (!request) refuse(engine, ALIBI_ERROR_ARGUMENT, "request: expected a pointer, not NULL");
    else if (request_length > MOST_REQUEST_BYTES)
      refuse(engine, ALIBI_ERROR_REQUEST, "this request passes the limit of 128 MB");
    else call_script(engine, "call", (span){request, request_length}, NOTHING);
    answer = engine->outcome.reply;
  }
  if (reply) *reply = answer.data;
  if (reply_length) *reply_length = answer.length;
  return entry == ALIBI_OK ? leave(engine) : entry;
}

alibi_status alibi_put_file(alibi *engine, const char *path, const void *bytes, size_t length) {
  alibi_status entry = enter(engine);
  if (entry != ALIBI_OK) return entry;
  if (!path || !*path) refuse(engine, ALIBI_ERROR_ARGUMENT, "path: expected a path");
  else if (bytes && length > INT32_MAX) refuse(engine, ALIBI_ERROR_LIMIT, "a file must be smaller than 2 GB");
  else call_script(engine, "putFile", text_of(path), (span){bytes, length});
  return leave(engine);
}

/* Copies one array of a binary reply if the caller wants it, and gives where the next begins. */
static const uint8_t *take(const uint8_t *from, void *to, size_t bytes) {
  if (to) memcpy(to, from, bytes);
  return from + bytes;
}

static void fill(alibi *engine, arrays to) {
  binary_header header;
  const uint8_t *next = take(engine->outcome.reply.data, &header, sizeof header);
  size_t count = *to.count = header.count;
  if (to.revision) *to.revision = header.revision;
  if (count > to.capacity) {
    snprintf(engine->capacity_message, sizeof engine->capacity_message,
             "there are %" PRIu32 " entries, and the arrays have room for %" PRIu32, header.count, to.capacity);
    refuse(engine, ALIBI_ERROR_CAPACITY, engine->capacity_message);
    return;
  }
  next = take(next, to.x, count * sizeof(float));
  next = take(next, to.y, count * sizeof(float));
  next = take(next, to.heading, count * sizeof(float));
  if (header.flags & HAS_IDS_AND_LOOKS) next = take(next, to.ids, count * sizeof(uint32_t));
  if (header.flags & HAS_MEMBERS) next = take(next, to.members, count * sizeof(uint32_t));
  else if (to.members)
    for (size_t body = 0; body < count; body++) to.members[body] = 1;
  next = take(next, to.level, count);
  if (header.flags & HAS_IDS_AND_LOOKS) take(next, to.look, count);
}

static alibi_status read_arrays(alibi *engine, const char *function, const char *text, arrays to) {
  if (to.count) *to.count = 0;
  alibi_status entry = enter(engine);
  if (entry != ALIBI_OK) return entry;
  if (!to.count) refuse(engine, ALIBI_ERROR_ARGUMENT, "count: expected a pointer, not NULL");
  else call_script(engine, function, text_of(text), NOTHING);
  if (engine->outcome.status == ALIBI_OK) fill(engine, to);
  return leave(engine);
}

alibi_status alibi_positions(alibi *engine, const char *site, uint32_t capacity, float *x, float *y, float *heading,
                             uint8_t *level, uint32_t *count, uint32_t *revision) {
  arrays to = {capacity, x, y, heading, NULL, NULL, level, NULL, count, revision};
  return read_arrays(engine, "positions", site, to);
}

alibi_status alibi_bodies(alibi *engine, const char *params, uint32_t capacity, uint32_t *ids, float *x, float *y,
                          float *heading, uint8_t *look, uint8_t *level, uint32_t *members, uint32_t *count) {
  arrays to = {capacity, x, y, heading, ids, members, level, look, count, NULL};
  return read_arrays(engine, "bodies", params, to);
}
