view_sources = files(
  'ortho-camera.c',
  'ortho-coordinates.c',
  'ortho-grid-annotations.c',
  'ortho-grid.c',
  'ortho-history.c',
  'ortho-label-placer.c',
  'ortho-occupancy.c',
  'ortho-split.c',
)

view_deps = [geometry_dep]
view_inc = include_directories('.')
view_dep = declare_dependency(
  include_directories: view_inc,
  dependencies: view_deps,
  link_with: static_library('ortho-view', view_sources, include_directories: view_inc, dependencies: view_deps),
)
