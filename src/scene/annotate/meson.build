scene_sources += files(
  'ortho-build-dashes.c',
  'ortho-build-dimension.c',
  'ortho-build-mtext.c',
  'ortho-build-text.c',
)
