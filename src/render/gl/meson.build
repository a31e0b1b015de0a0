render_sources += files(
  'ortho-gl-offscreen.c',
  'ortho-gl-program.c',
  'ortho-picture.c',
  'ortho-tile-drawer.c',
  'ortho-tiling.c',
)
