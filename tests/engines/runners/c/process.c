/* Reaches the engine by starting a server. The arguments are its command, and with `--listen` it is spoken to by TCP. */

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "transport.h"

static const char POSITIONS[] = "{\"jsonrpc\":\"2.0\",\"id\":3,\"method\":\"positions\",\"params\":{\"binary\":true%s}}\n";

static pid_t server;
static int requests;
static FILE *replies;
static char *line;
static size_t room;

static void send_text(const char *text) {
  for (size_t left = strlen(text); left > 0;) {
    ssize_t count = write(requests, text, left);
    require(count > 0, "the server takes no more");
    text += count;
    left -= count;
  }
}

static const char *read_line(void) {
  ssize_t length = getline(&line, &room, replies);
  require(length > 0, "the server has gone");
  line[length - 1] = 0;
  return line;
}

static void read_from(int descriptor) {
  static char buffer[1 << 17];
  replies = fdopen(descriptor, "r");
  setvbuf(replies, buffer, _IOFBF, sizeof buffer);
}

static void connect_as_told(void) {
  int port, yes = 1;
  char token[128], hello[256];
  require(sscanf(strstr(read_line(), "\"port\":"), "\"port\":%d", &port) == 1, line);
  require(sscanf(strstr(line, "\"token\":"), "\"token\":\"%127[^\"]", token) == 1, line);
  fclose(replies);
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  requests = socket(AF_INET, SOCK_STREAM, 0);
  require(connect(requests, (struct sockaddr *)&address, sizeof address) == 0, "the connection was refused");
  setsockopt(requests, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  read_from(requests);
  sprintf(hello, "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"hello\",\"params\":{\"token\":\"%s\"}}\n", token);
  require(strstr(transport_call(hello), "\"result\":"), "the token was refused");
}

void transport_open(char **command) {
  int in[2], out[2];
  require(pipe(in) == 0 && pipe(out) == 0 && (server = fork()) >= 0, "no process was started");
  if (server == 0) {
    dup2(in[0], STDIN_FILENO);
    dup2(out[1], STDOUT_FILENO);
    close(in[1]);
    close(out[0]);
    execv(command[0], command);
    _exit(EXIT_FAILURE);
  }
  close(in[0]);
  close(out[1]);
  requests = in[1];
  read_from(out[0]);
  while (*command && strcmp(*command, "--listen") != 0) command++;
  if (*command) connect_as_told();
}

void transport_close(void) {
  int status;
  transport_call("{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"quit\"}\n");
  require(waitpid(server, &status, 0) == server && status == 0, "the server ended badly");
}

const char *transport_call(const char *request) {
  send_text(request);
  return read_line();
}

static void read_bytes(void *into, size_t count) {
  require(fread(into, 1, count, replies) == count, "the server has gone");
}

static void read_positions(positions *into) {
  uint32_t header[8], padding;
  read_bytes(header, sizeof header);
  require(memcmp(header, "\0ALB", 4) == 0 && header[3] <= MOST_AGENTS, "this is no binary reply that fits");
  size_t count = into->count = header[3];
  into->revision = header[6];
  read_bytes(into->x, 4 * count);
  read_bytes(into->y, 4 * count);
  read_bytes(into->heading, 4 * count);
  read_bytes(into->level, count);
  read_bytes(&padding, -count & 3);
}

void transport_positions(const char *site, positions *into) {
  char more[256] = "", request[512];
  if (site) sprintf(more, ",\"site\":\"%s\"", site);
  sprintf(request, POSITIONS, more);
  send_text(request);
  read_positions(into);
}

/* All three requests go in one write, so that a frame is one round trip. */
int transport_frame(const char *observe, const char *advance, positions *into) {
  char all[1024];
  sprintf(stpcpy(stpcpy(all, observe), advance), POSITIONS, "");
  require(strstr(transport_call(all), "\"result\":"), "observe failed");
  int events = count_events(read_line());
  read_positions(into);
  return events;
}
