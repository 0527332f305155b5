/* The sockets by which a studio attaches. `NativeSockets` in src-main/embedded/polled-port.ts describes each function. */

#ifndef ALIBI_SOCKETS_H
#define ALIBI_SOCKETS_H

#include <quickjs.h>

/* Gives the script's object `alibiSockets`. On Windows it is undefined, and no studio can attach. */
JSValue alibi_sockets_new(JSContext *context);

#endif
