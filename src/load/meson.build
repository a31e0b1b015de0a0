load_sources = files('ortho-load.c')

load_deps = [formats_dep, scene_dep]
load_inc = include_directories('.')
load_dep = declare_dependency(
  include_directories: load_inc,
  dependencies: load_deps,
  link_with: static_library('ortho-load', load_sources, include_directories: load_inc, dependencies: load_deps),
)
