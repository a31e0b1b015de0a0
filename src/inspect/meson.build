inspect_sources = files(
  'ortho-units-detect.c',
  'ortho-units.c',
)

inspect_deps = [scene_dep, json_dep]
inspect_inc = include_directories('.')
inspect_dep = declare_dependency(
  include_directories: inspect_inc,
  dependencies: inspect_deps,
  link_with: static_library('ortho-inspect', inspect_sources, include_directories: inspect_inc, dependencies: inspect_deps),
)
