view_sources = files('ortho-camera.c', 'ortho-grid.c')

view_deps = [geometry_dep]
view_inc = include_directories('.')
view_dep = declare_dependency(
  include_directories: view_inc,
  dependencies: view_deps,
  link_with: static_library('ortho-view', view_sources, include_directories: view_inc, dependencies: view_deps),
)
