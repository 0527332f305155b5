#include "worker.h"

#include <fenv.h>

static void *work(void *argument) {
  worker *self = argument;
  /* A thread inherits its creator's mode, and games often flush small numbers to zero, which would change a run. */
  fesetenv(FE_DFL_ENV);
  pthread_mutex_lock(&self->lock);
  while (!self->is_ending) {
    if (!self->job) {
      pthread_cond_wait(&self->changed, &self->lock);
      continue;
    }
    self->job(self->argument);
    self->job = NULL;
    pthread_cond_signal(&self->changed);
  }
  pthread_mutex_unlock(&self->lock);
  return NULL;
}

static bool start_thread(worker *self) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  bool has_started = pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES) == 0 &&
                     pthread_create(&self->thread, &attributes, work, self) == 0;
  pthread_attr_destroy(&attributes);
  return has_started;
}

bool alibi_worker_start(worker *self) {
  self->job = NULL;
  self->is_ending = false;
  if (pthread_mutex_init(&self->lock, NULL) != 0) return false;
  if (pthread_cond_init(&self->changed, NULL) == 0) {
    if (start_thread(self)) return true;
    pthread_cond_destroy(&self->changed);
  }
  pthread_mutex_destroy(&self->lock);
  return false;
}

void alibi_worker_run(worker *self, void (*job)(void *), void *argument) {
  pthread_mutex_lock(&self->lock);
  self->job = job;
  self->argument = argument;
  pthread_cond_signal(&self->changed);
  while (self->job) pthread_cond_wait(&self->changed, &self->lock);
  pthread_mutex_unlock(&self->lock);
}

void alibi_worker_end(worker *self) {
  pthread_mutex_lock(&self->lock);
  self->is_ending = true;
  pthread_cond_signal(&self->changed);
  pthread_mutex_unlock(&self->lock);
  pthread_join(self->thread, NULL);
  pthread_cond_destroy(&self->changed);
  pthread_mutex_destroy(&self->lock);
}
