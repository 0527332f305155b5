#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

#define MOST_PATH 32768
#define fsync _commit

/* Windows takes paths in UTF-16. One that cannot be converted becomes empty, and so names no file. */
static const wchar_t *wide(const char *path, wchar_t *buffer) {
  if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, buffer, MOST_PATH)) buffer[0] = 0;
  return buffer;
}

static int open_file(const char *path, int flags) {
  wchar_t buffer[MOST_PATH];
  return _wopen(wide(path, buffer), flags | O_BINARY | O_NOINHERIT, 0666);
}

static void remove_file(const char *path) {
  wchar_t buffer[MOST_PATH];
  _wunlink(wide(path, buffer));
}

static char *target_of(const char *path) { return strdup(path); }

static int move_onto(const char *temporary, const char *target) {
  wchar_t from[MOST_PATH], to[MOST_PATH];
  DWORD flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
  return MoveFileExW(wide(temporary, from), wide(target, to), flags) ? 0 : EACCES;
}
#else
/* Without O_NONBLOCK, opening a named pipe would wait for ever. */
static int open_file(const char *path, int flags) { return open(path, flags | O_CLOEXEC | O_NONBLOCK, 0666); }

static void remove_file(const char *path) { unlink(path); }

/* A link stays a link, and the file that it leads to is replaced. */
static char *target_of(const char *path) {
  char *real = realpath(path, NULL);
  return real ? real : strdup(path);
}

static int move_onto(const char *temporary, const char *target) {
  struct stat old;
  if (stat(target, &old) == 0) {
    /* A rename would succeed on a read-only file. */
    if (access(target, W_OK) != 0) return errno;
    chmod(temporary, old.st_mode & 07777);
  }
  return rename(temporary, target) == 0 ? 0 : errno;
}
#endif

/* The most that one call of `read` or `write` is asked to move. */
#define PIECE_BYTES ((size_t)1 << 30)

static size_t least(size_t first, size_t second) { return first < second ? first : second; }

static int read_open(int file, size_t most, uint8_t **bytes, size_t *length) {
  struct stat about;
  if (fstat(file, &about) != 0) return errno;
  if (!S_ISREG(about.st_mode)) return S_ISDIR(about.st_mode) ? EISDIR : ENODEV;
  size_t size = (uint64_t)about.st_size < most ? (size_t)about.st_size : most;
  if (!(*bytes = malloc(size + 1))) return ENOMEM;
  while (*length < size) {
    ssize_t count = read(file, *bytes + *length, least(size - *length, PIECE_BYTES));
    if (count == 0) break;
    if (count > 0) *length += count;
    else if (errno != EINTR) return errno;
  }
  return 0;
}

int alibi_file_read(const char *path, size_t most, uint8_t **bytes, size_t *length) {
  *bytes = NULL;
  *length = 0;
  int file = open_file(path, O_RDONLY);
  if (file < 0) return errno;
  int error = read_open(file, most, bytes, length);
  close(file);
  return error;
}

static int write_flushed(int file, const char *bytes, size_t length) {
  for (size_t done = 0; done < length;) {
    ssize_t count = write(file, bytes + done, least(length - done, PIECE_BYTES));
    if (count >= 0) done += count;
    else if (errno != EINTR) return errno;
  }
  return fsync(file) == 0 ? 0 : errno;
}

static int replace_through(char *temporary, size_t room, const char *target, const char *bytes, size_t length) {
  static atomic_uint serial;
  int file;
  do {
    snprintf(temporary, room, "%s.%ld-%u.tmp", target, (long)getpid(), atomic_fetch_add(&serial, 1));
    file = open_file(temporary, O_WRONLY | O_CREAT | O_EXCL);
  } while (file < 0 && errno == EEXIST);
  if (file < 0) return errno;
  int error = write_flushed(file, bytes, length);
  if (close(file) != 0 && !error) error = errno;
  if (!error) error = move_onto(temporary, target);
  if (error) remove_file(temporary);
  return error;
}

int alibi_file_replace(const char *path, const char *bytes, size_t length) {
  char *target = target_of(path);
  if (!target) return ENOMEM;
  size_t room = strlen(target) + sizeof ".-9223372036854775808-4294967295.tmp";
  char *temporary = malloc(room);
  int error = temporary ? replace_through(temporary, room, target, bytes, length) : ENOMEM;
  free(temporary);
  free(target);
  return error;
}

const char *alibi_file_reason(int error) {
  switch (error) {
    case EACCES: return "permission denied: the file or its folder is read-only or not yours";
    case EISDIR: return "this is a folder, not a file";
    case ENODEV: return "not a plain file";
    case ENOENT: return "no such file or folder";
    case ENOSPC: return "the disk is full";
    default: return strerror(error);
  }
}
