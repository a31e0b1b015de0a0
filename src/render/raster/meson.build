render_sources += files(
  'ortho-raster-fill.c',
  'ortho-raster-stroke.c',
  'ortho-raster.c',
)
