scene_sources += files(
  'ortho-dasher.c',
  'ortho-extents.c',
  'ortho-look.c',
  'ortho-paint-band.c',
  'ortho-paint-dashed.c',
  'ortho-paint-hatchings.c',
  'ortho-paint-text.c',
  'ortho-paint.c',
  'ortho-painter.c',
  'ortho-visibility.c',
  'ortho-walk.c',
)
