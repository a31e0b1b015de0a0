geometry_sources = files(
  'ortho-arena.c',
  'ortho-curve.c',
  'ortho-flatten.c',
  'ortho-index.c',
  'ortho-parallel.c',
  'ortho-segment.c',
  'ortho-space.c',
  'ortho-stretches.c',
)

geometry_deps = [glib_dep, m_dep]
geometry_inc = include_directories('.')
geometry_dep = declare_dependency(
  include_directories: geometry_inc,
  dependencies: geometry_deps,
  link_with: static_library('ortho-geometry', geometry_sources, include_directories: geometry_inc, dependencies: geometry_deps),
)
