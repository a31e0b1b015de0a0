render_sources += files(
  'ortho-atlas.c',
  'ortho-batches.c',
  'ortho-captions.c',
  'ortho-overlay-sink.c',
  'ortho-overlay-text.c',
  'ortho-overlay.c',
  'ortho-trapezoids.c',
)
