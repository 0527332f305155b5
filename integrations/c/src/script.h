/* The engine's script, `src-main/embedded/engine.ts`, in QuickJS. All of this must be called on the worker's thread. */

#ifndef ALIBI_SCRIPT_H
#define ALIBI_SCRIPT_H

#include "../alibi.h"

/* Text or bytes. `data` is NULL where there are none. */
typedef struct {
  const void *data;
  size_t length;
} span;

/* What a function of the script gave. It lasts until the next call. The message and a text reply end with a zero. */
typedef struct {
  alibi_status status;
  const char *message;
  span reply;
} outcome;

typedef struct script script;

/* It gives NULL if memory ran out. */
script *alibi_script_load(void);
outcome alibi_script_call(script *self, const char *function, span text, span bytes);
void alibi_script_free(script *self);

#endif
