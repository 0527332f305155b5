#include "sockets.h"

#ifdef _WIN32

JSValue alibi_sockets_new(JSContext *context) {
  (void)context;
  return JS_UNDEFINED;
}

#else

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"

#define TOKEN_BYTES 24
#define RECEIVED_BYTES (64 << 10)
#ifndef MSG_NOSIGNAL
#define MSG_NOSIGNAL 0
#endif

/* QuickJS passes at least as many arguments as `alibi_sockets_new` declares. */
#define FUNCTION(name) static JSValue name(JSContext *context, JSValueConst self, int count, JSValueConst *given)

static int number_of(JSContext *context, JSValueConst value) {
  int32_t number = -1;
  JS_ToInt32(context, &number, value);
  return number;
}

/* A socket must never make the game wait, pass to its children, or end it with SIGPIPE. */
static bool make_harmless(int descriptor) {
  int on = 1;
  setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
#ifdef SO_NOSIGPIPE
  setsockopt(descriptor, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
  return fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0 && fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0;
}

static bool would_wait(void) { return errno == EAGAIN || errno == EWOULDBLOCK || errno == EINTR; }

static bool draw_token(char token[2 * TOKEN_BYTES + 1]) {
  unsigned char bytes[TOKEN_BYTES];
  int source = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
  if (source < 0) return false;
  bool is_drawn = read(source, bytes, sizeof bytes) == (ssize_t)sizeof bytes;
  close(source);
  for (int index = 0; is_drawn && index < TOKEN_BYTES; index++) snprintf(token + 2 * index, 3, "%02x", bytes[index]);
  return is_drawn;
}

FUNCTION(listen_on_loopback) {
  (void)self, (void)count;
  char token[2 * TOKEN_BYTES + 1];
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  socklen_t size = sizeof address;
  int listener = draw_token(token) ? socket(AF_INET, SOCK_STREAM, 0) : -1;
  if (listener < 0 || !make_harmless(listener) || bind(listener, (struct sockaddr *)&address, size) != 0 ||
      listen(listener, 8) != 0 || getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
    JSValue reason = JS_NewString(context, strerror(errno));
    if (listener >= 0) close(listener);
    return reason;
  }
  JSValue result = JS_NewObject(context);
  JS_SetPropertyStr(context, result, "socket", JS_NewInt32(context, listener));
  JS_SetPropertyStr(context, result, "port", JS_NewInt32(context, ntohs(address.sin_port)));
  JS_SetPropertyStr(context, result, "token", JS_NewString(context, token));
  JS_SetPropertyStr(context, result, "pid", JS_NewInt32(context, getpid()));
  const char *path = JS_ToCString(context, given[0]);
  char *absolute = path ? realpath(path, NULL) : NULL;
  if (absolute) JS_SetPropertyStr(context, result, "path", JS_NewString(context, absolute));
  free(absolute);
  JS_FreeCString(context, path);
  return result;
}

/* The path of a file in the folder of games, which is the one that src-main/files/sockets/running-games.ts reads. */
static bool path_in_games(JSContext *context, JSValueConst file, char path[PATH_MAX]) {
  const char *chosen = getenv("ALIBI_GAMES_FOLDER"), *home = getenv("HOME"), *name = JS_ToCString(context, file);
  int length = -1;
  if (name && chosen && *chosen) length = snprintf(path, PATH_MAX, "%s/%s", chosen, name);
  else if (name && home && *home) length = snprintf(path, PATH_MAX, "%s/.alibi-studio/games/%s", home, name);
  JS_FreeCString(context, name);
  return length > 0 && length < PATH_MAX;
}

/* A studio passes over a file that is not yet whole, so this needs no temporary one. */
FUNCTION(list_game) {
  (void)self, (void)count;
  char path[PATH_MAX];
  if (!path_in_games(context, given[0], path)) return JS_NewString(context, "set HOME or ALIBI_GAMES_FOLDER");
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, 0700);
    *slash = '/';
  }
  unlink(path);
  size_t length;
  const char *text = JS_ToCStringLen(context, &length, given[1]);
  if (!text) return JS_EXCEPTION;
  int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  bool is_written = file >= 0 && write(file, text, length) == (ssize_t)length;
  JSValue result = is_written ? JS_UNDEFINED : JS_NewString(context, alibi_file_reason(errno));
  if (file >= 0) close(file);
  JS_FreeCString(context, text);
  return result;
}

FUNCTION(unlist_game) {
  (void)self, (void)count;
  char path[PATH_MAX];
  if (path_in_games(context, given[0], path)) unlink(path);
  return JS_UNDEFINED;
}

FUNCTION(accept_studio) {
  (void)self, (void)count;
  int accepted = accept(number_of(context, given[0]), NULL, NULL);
  if (accepted < 0) return JS_UNDEFINED;
  if (make_harmless(accepted)) return JS_NewInt32(context, accepted);
  close(accepted);
  return JS_UNDEFINED;
}

FUNCTION(receive_bytes) {
  (void)self, (void)count;
  uint8_t bytes[RECEIVED_BYTES];
  ssize_t length = recv(number_of(context, given[0]), bytes, sizeof bytes, 0);
  if (length > 0) return JS_NewArrayBufferCopy(context, bytes, length);
  return length < 0 && would_wait() ? JS_UNDEFINED : JS_NULL;
}

/* Where the other end has gone, the bytes are dropped, and the next `receive` tells of it. */
FUNCTION(send_bytes) {
  (void)self, (void)count;
  size_t length;
  const char *text = JS_IsString(given[1]) ? JS_ToCStringLen(context, &length, given[1]) : NULL;
  const uint8_t *bytes = text ? (const uint8_t *)text : JS_GetArrayBuffer(context, &length, given[1]);
  if (!bytes) return JS_EXCEPTION;
  ssize_t sent = send(number_of(context, given[0]), bytes, length, MSG_NOSIGNAL);
  size_t done = sent >= 0 ? (size_t)sent : would_wait() ? 0 : length;
  JSValue rest = done == length ? JS_UNDEFINED
                 : done == 0 && !text ? JS_DupValue(context, given[1])
                                      : JS_NewArrayBufferCopy(context, bytes + done, length - done);
  JS_FreeCString(context, text);
  return rest;
}

FUNCTION(close_socket) {
  (void)self, (void)count;
  close(number_of(context, given[0]));
  return JS_UNDEFINED;
}

JSValue alibi_sockets_new(JSContext *context) {
  static const struct {
    const char *name;
    JSCFunction *function;
  } functions[] = {{"listen", listen_on_loopback}, {"list", list_game},        {"unlist", unlist_game},
                   {"accept", accept_studio},      {"receive", receive_bytes}, {"send", send_bytes},
                   {"close", close_socket}};
  JSValue sockets = JS_NewObject(context);
  for (size_t index = 0; index < sizeof functions / sizeof *functions; index++) {
    const char *name = functions[index].name;
    JS_SetPropertyStr(context, sockets, name, JS_NewCFunction(context, functions[index].function, name, 2));
  }
  return sockets;
}

#endif
