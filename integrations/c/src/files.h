/* Reads and writes whole files, by paths in UTF-8. Each function gives 0, or the `errno` of its failure. */

#ifndef ALIBI_FILES_H
#define ALIBI_FILES_H

#include <stddef.h>
#include <stdint.h>

/* Reads at most `most` bytes of a plain file. The caller frees `*bytes`. */
int alibi_file_read(const char *path, size_t most, uint8_t **bytes, size_t *length);

/* Writes a temporary file, flushes it and renames it, so that the old file stays whole if anything fails. */
int alibi_file_replace(const char *path, const char *bytes, size_t length);

/* Says what an error number means, in the words that `alibi serve` uses. */
const char *alibi_file_reason(int error);

#endif
