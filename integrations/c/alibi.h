/*
 * Alibi Studio's engine as a C library, for games that cannot start a process. docs/guides/c.md is its manual.
 *
 * It answers the JSON-RPC 2.0 requests of `alibi serve`, which docs/reference/calls.md lists:
 *
 *   alibi *engine = alibi_create();
 *   const char *open = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"open\",\"params\":{\"path\":\"town\"}}";
 *   if (alibi_call(engine, open, strlen(open), NULL, NULL) != ALIBI_OK) puts(alibi_error(engine));
 *   alibi_destroy(engine);
 *
 * Text. All text and all paths are UTF-8.
 *
 * Memory. The library keeps no pointer that you pass in, and you free nothing that it gives you except the engine.
 * A reply or an error's text lasts until the next call on that engine, other than `alibi_error`.
 *
 * Threads. Each engine works on a thread of its own, with its own stack and floating-point mode, while the caller
 * waits. So any thread may call, even one with a small stack, and the library never calls back. Only one call at a
 * time may be under way on an engine: a second gets ALIBI_ERROR_BUSY. Threads that share an engine need a lock that
 * also covers reading the reply and the error. Engines share nothing, and may work at once.
 */

#ifndef ALIBI_H
#define ALIBI_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(ALIBI_EXPORTS)
#define ALIBI_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define ALIBI_API __attribute__((visibility("default")))
#else
#define ALIBI_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* It goes up whenever this header changes in a way that breaks a program which was compiled with it. */
#define ALIBI_ABI_VERSION 1

/* One engine, which holds at most one open world. */
typedef struct alibi alibi;

/* How a call ended. Up to ALIBI_ERROR_LIMIT, these are the error codes of JSON-RPC replies. */
typedef int32_t alibi_status;
enum {
  ALIBI_OK = 0,
  ALIBI_ERROR_PARSE = -32700,    /* The request is not JSON. */
  ALIBI_ERROR_REQUEST = -32600,  /* It is JSON, but not a request. */
  ALIBI_ERROR_METHOD = -32601,   /* There is no such method, or this kind of world lacks it. */
  ALIBI_ERROR_ARGUMENT = -32602, /* A parameter is missing, unknown or of the wrong form, or a pointer is NULL. */
  ALIBI_ERROR_INTERNAL = -32603, /* The library has a fault, or memory ran out. */
  ALIBI_ERROR_PROJECT = 1,       /* The project cannot be read, or has errors. The world that was open stays so. */
  ALIBI_ERROR_REFUSED = 2,       /* The world cannot do that, and is as it was. */
  ALIBI_ERROR_LIMIT = 3,         /* The work was too large, or took too long. */
  ALIBI_ERROR_CAPACITY = 100,    /* Your arrays are too short. Nothing was written to them. */
  ALIBI_ERROR_BUSY = 101         /* Another thread is in a call on this engine. `alibi_error` does not tell of this. */
};

/* The ALIBI_ABI_VERSION that the library was built with. */
ALIBI_API int32_t alibi_abi_version(void);

/* Starts an engine without a world. It gives NULL if the system has no memory or no thread left for one. */
ALIBI_API alibi *alibi_create(void);

/* Ends the engine and frees all that it holds. It saves nothing. No other call may be under way. NULL is allowed. */
ALIBI_API void alibi_destroy(alibi *engine);

/* Why the engine's latest call failed, in words that are fit to show, or "" if it did not. It is never NULL. */
ALIBI_API const char *alibi_error(const alibi *engine);

/*
 * Answers one request, or one batch of them. The request need not end with a zero, and may span lines.
 *
 * `*reply` is the JSON-RPC reply, with a zero after its `*reply_length` bytes and no line feed. Either pointer may be
 * NULL. The reply is empty for a notification, and where the request never reached the engine. If the request asks
 * for a binary reply, it is those bytes, without the zero.
 *
 * If the reply is an error, this returns its code, and `alibi_error` has its message. In a batch, the first counts.
 */
ALIBI_API alibi_status alibi_call(alibi *engine, const char *request, size_t request_length, const char **reply,
                                  size_t *reply_length);

/*
 * Keeps a copy of a file in memory, for a project that lies in the game's own archive. Requests that read a path find
 * such files before those on disk. So put "town/alibi.json" and each file that it names, and then `open` the path
 * "town". A `savedFile` may be put too. If `bytes` is NULL, the file is dropped. An open world no longer needs its files.
 */
ALIBI_API alibi_status alibi_put_file(alibi *engine, const char *path, const void *bytes, size_t length);

/*
 * The method `positions` of a planning world, without JSON. It fills your arrays in the order of `roster`. Each must
 * have room for `capacity` entries, or be NULL to be left out. `site` may be NULL, for all sites.
 *
 * `*count` is the number of agents, and `*revision` changes whenever the roster does. Both are set with
 * ALIBI_ERROR_CAPACITY too, so that you can make room and call again. `revision` may be NULL.
 */
ALIBI_API alibi_status alibi_positions(alibi *engine, const char *site, uint32_t capacity, float *x, float *y,
                                       float *heading, uint8_t *level, uint32_t *count, uint32_t *revision);

/*
 * The `bodies` of the method `frame` of a crowd, traffic or units, by the same rules. `params` is the JSON object of
 * that method's parameters, such as "{\"limit\":500}", or NULL. In a planning world, its `map` says which map is
 * meant. `members` is 1 for a body that stands only for itself.
 */
ALIBI_API alibi_status alibi_bodies(alibi *engine, const char *params, uint32_t capacity, uint32_t *ids, float *x,
                                    float *y, float *heading, uint8_t *look, uint8_t *level, uint32_t *members,
                                    uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
