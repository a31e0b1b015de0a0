/* ortho-parallel.h: one loop spread over the processors. */
#pragma once

#include <glib.h>

#define ORTHO_MAX_WORKERS 16

/* Compiles a function for AVX2 as well, to be chosen when the program starts. That is before
 * ThreadSanitizer is ready. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)                               \
    && !defined(__SANITIZE_THREAD__)
#define ORTHO_VECTORISED __attribute__ ((target_clones ("avx2", "default")))
#else
#define ORTHO_VECTORISED
#endif

/* @worker is below ortho_parallel_workers(), and no two calls that run at once share it. */
typedef void (*OrthoParallelFunc) (guint item, guint worker, gpointer data);

guint ortho_parallel_workers (void);

/* Calls @func for items 0 to @count - 1, which start in order, and returns when all are done. */
void ortho_parallel_for (guint count, OrthoParallelFunc func, gpointer data);
