scene_sources += files(
  'ortho-arrowheads.c',
  'ortho-build-dashes.c',
  'ortho-build-dimension.c',
  'ortho-build-leader.c',
  'ortho-build-mtext.c',
  'ortho-build-text.c',
  'ortho-build-tolerance.c',
  'ortho-dimension-figure.c',
  'ortho-dimension-label.c',
  'ortho-dimension-radial.c',
  'ortho-drafter.c',
)
