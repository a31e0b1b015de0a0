inspect_sources = files(
  'ortho-anchor.c',
  'ortho-area.c',
  'ortho-check.c',
  'ortho-contact.c',
  'ortho-count.c',
  'ortho-csv.c',
  'ortho-describe.c',
  'ortho-find.c',
  'ortho-graph.c',
  'ortho-items.c',
  'ortho-layers.c',
  'ortho-measurement.c',
  'ortho-memo.c',
  'ortho-pick.c',
  'ortho-pieces.c',
  'ortho-snap.c',
  'ortho-store.c',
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
