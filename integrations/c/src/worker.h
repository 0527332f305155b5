/* A thread with a large stack, which does one job at a time while its caller waits. */

#ifndef ALIBI_WORKER_H
#define ALIBI_WORKER_H

#include <pthread.h>
#include <stdbool.h>

/* It is address space. Only the part that is used takes memory. */
#define WORKER_STACK_BYTES (16 << 20)

typedef struct {
  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  void (*job)(void *);
  void *argument;
  bool is_ending;
} worker;

bool alibi_worker_start(worker *self);
void alibi_worker_run(worker *self, void (*job)(void *), void *argument);
void alibi_worker_end(worker *self);

#endif
