#include "script.h"

#include <errno.h>
#include <quickjs.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "files.h"
#include "sockets.h"
#include "worker.h"

/* What the script may not use of the stack is left for the C functions that it calls. */
#define SPARE_STACK_BYTES (1 << 20)

/* The build compiles the script into these. */
extern const uint8_t alibi_bytecode[];
extern const uint32_t alibi_bytecode_size;

struct script {
  JSRuntime *runtime;
  JSContext *context;
  JSValue exports;
  /* These hold the memory of the latest outcome. */
  JSValue reply;
  const char *reply_text;
  const char *message;
};

static JSValue now(JSContext *context, JSValueConst self, int count, JSValueConst *given) {
  (void)self, (void)count, (void)given;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return JS_NewFloat64(context, time.tv_sec * 1e3 + time.tv_nsec / 1e6);
}

static JSValue read_file(JSContext *context, JSValueConst self, int count, JSValueConst *given) {
  (void)self, (void)count;
  uint32_t most;
  if (JS_ToUint32(context, &most, given[1]) != 0) return JS_EXCEPTION;
  const char *path = JS_ToCString(context, given[0]);
  if (!path) return JS_EXCEPTION;
  uint8_t *bytes;
  size_t length;
  int error = alibi_file_read(path, most, &bytes, &length);
  JSValue result = JS_UNDEFINED;
  if (!error) result = JS_NewArrayBufferCopy(context, bytes, length);
  else if (error != ENOENT && error != ENOTDIR) result = JS_NewString(context, alibi_file_reason(error));
  free(bytes);
  JS_FreeCString(context, path);
  return result;
}

static JSValue write_file(JSContext *context, JSValueConst self, int count, JSValueConst *given) {
  (void)self, (void)count;
  size_t length;
  const char *path = JS_ToCString(context, given[0]);
  const char *text = JS_ToCStringLen(context, &length, given[1]);
  JSValue result = JS_EXCEPTION;
  if (path && text) {
    int error = alibi_file_replace(path, text, length);
    result = error ? JS_NewString(context, alibi_file_reason(error)) : JS_UNDEFINED;
  }
  JS_FreeCString(context, text);
  JS_FreeCString(context, path);
  return result;
}

static void add_function(JSContext *context, JSValue object, const char *name, JSCFunction *function, int count) {
  JS_SetPropertyStr(context, object, name, JS_NewCFunction(context, function, name, count));
}

static bool run_bytecode(script *self) {
  JSContext *context = self->context;
  JSValue globals = JS_GetGlobalObject(context);
  JSValue clock = JS_NewObject(context);
  JSValue files = JS_NewObject(context);
  add_function(context, clock, "now", now, 0);
  add_function(context, files, "read", read_file, 2);
  add_function(context, files, "write", write_file, 2);
  JS_SetPropertyStr(context, globals, "performance", clock);
  JS_SetPropertyStr(context, globals, "alibiFiles", files);
  JS_SetPropertyStr(context, globals, "alibiSockets", alibi_sockets_new(context));
  JSValue code = JS_ReadObject(context, alibi_bytecode, alibi_bytecode_size, JS_READ_OBJ_BYTECODE);
  if (!JS_IsException(code)) JS_FreeValue(context, JS_EvalFunction(context, code));
  self->exports = JS_GetPropertyStr(context, globals, "alibiEngine");
  JS_FreeValue(context, globals);
  return JS_IsObject(self->exports);
}

script *alibi_script_load(void) {
  script *self = calloc(1, sizeof *self);
  if (!self) return NULL;
  self->exports = self->reply = JS_UNDEFINED;
  self->runtime = JS_NewRuntime();
  if (self->runtime) {
    JS_SetMaxStackSize(self->runtime, WORKER_STACK_BYTES - SPARE_STACK_BYTES);
    self->context = JS_NewContext(self->runtime);
  }
  if (self->context && run_bytecode(self)) return self;
  alibi_script_free(self);
  return NULL;
}

static void drop_outcome(script *self) {
  JS_FreeValue(self->context, self->reply);
  JS_FreeCString(self->context, self->reply_text);
  JS_FreeCString(self->context, self->message);
  self->reply = JS_UNDEFINED;
  self->reply_text = self->message = NULL;
}

/* The script answers every error of its own, so an exception here means that memory ran out. */
static outcome failure(script *self) {
  JS_FreeValue(self->context, JS_GetException(self->context));
  return (outcome){ALIBI_ERROR_INTERNAL, "internal fault: memory ran out", {"", 0}};
}

/* `result` is the script's list of a status, a message and a reply. */
static outcome read_outcome(script *self, JSValue result) {
  JSContext *context = self->context;
  outcome read = {0};
  JS_ToInt32(context, &read.status, JS_GetPropertyUint32(context, result, 0));
  JSValue message = JS_GetPropertyUint32(context, result, 1);
  read.message = self->message = JS_ToCString(context, message);
  JS_FreeValue(context, message);
  self->reply = JS_GetPropertyUint32(context, result, 2);
  if (JS_IsString(self->reply))
    read.reply.data = self->reply_text = JS_ToCStringLen(context, &read.reply.length, self->reply);
  else read.reply.data = JS_GetArrayBuffer(context, &read.reply.length, self->reply);
  return read.message && read.reply.data ? read : failure(self);
}

outcome alibi_script_call(script *self, const char *name, span text, span bytes) {
  JSContext *context = self->context;
  /* These are copied first, since they may lie in the last reply. */
  JSValue given[] = {
      text.data ? JS_NewStringLen(context, text.data, text.length) : JS_UNDEFINED,
      bytes.data ? JS_NewArrayBufferCopy(context, bytes.data, bytes.length) : JS_UNDEFINED,
  };
  drop_outcome(self);
  JSValue function = JS_GetPropertyStr(context, self->exports, name);
  bool is_ready = !JS_IsException(given[0]) && !JS_IsException(given[1]);
  JSValue result = is_ready ? JS_Call(context, function, JS_UNDEFINED, 2, given) : JS_EXCEPTION;
  outcome read = JS_IsException(result) ? failure(self) : read_outcome(self, result);
  JS_FreeValue(context, result);
  JS_FreeValue(context, function);
  JS_FreeValue(context, given[0]);
  JS_FreeValue(context, given[1]);
  return read;
}

void alibi_script_free(script *self) {
  if (self->context) {
    if (JS_IsObject(self->exports)) alibi_script_call(self, "end", (span){NULL, 0}, (span){NULL, 0});
    drop_outcome(self);
    JS_FreeValue(self->context, self->exports);
    JS_FreeContext(self->context);
  }
  if (self->runtime) JS_FreeRuntime(self->runtime);
  free(self);
}
