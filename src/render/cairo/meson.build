render_sources += files(
  'ortho-cairo-sink.c', 'ortho-trace.c',
)
