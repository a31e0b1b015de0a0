# Only for -Db_sanitize=thread.
wrapped = [
  'g_atomic_rc_box_release_full',
  'g_atomic_ref_count_dec',
  'g_cond_wait_until',
  'g_mutex_lock',
  'g_mutex_unlock',
  'g_once_init_enter',
  'g_once_init_leave',
  'g_thread_pool_new',
  'g_thread_pool_push',
]

glib_dep = declare_dependency(
  dependencies: glib_dep,
  link_args: '-Wl,--wrap=' + ',--wrap='.join(wrapped),
  link_with: static_library('tsan-glib', 'tsan-glib.c', dependencies: glib_dep),
)
