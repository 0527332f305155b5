/* How the runner in C reaches the engine. It is linked with either library.c or process.c. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOST_AGENTS 16384

typedef struct {
  uint32_t count, revision;
  float x[MOST_AGENTS], y[MOST_AGENTS], heading[MOST_AGENTS];
  uint8_t level[MOST_AGENTS];
} positions;

/* Ends the runner unless the condition holds. */
void require(bool condition, const char *what);

/* `arguments` are those of the runner after its file of steps. */
void transport_open(char **arguments);
void transport_close(void);
/* Each request ends with a line feed. The reply lasts until the next call. */
const char *transport_call(const char *request);
void transport_positions(const char *site, positions *into);
/* Observes, advances and reads the positions. It gives the number of events. */
int transport_frame(const char *observe, const char *advance, positions *into);

/* The number of events in a reply to `advance`. */
int count_events(const char *reply);
