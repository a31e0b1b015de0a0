render_sources += files(
  'ortho-cairo-sink.c',
)
