compare_sources = files()

compare_deps = [scene_dep]
compare_inc = include_directories('.')
compare_dep = declare_dependency(
  include_directories: compare_inc,
  dependencies: compare_deps,
  link_with: static_library('ortho-compare', compare_sources, include_directories: compare_inc, dependencies: compare_deps),
)
