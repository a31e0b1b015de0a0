compare_sources = files(
  'ortho-change-regions.c',
  'ortho-change-text.c',
  'ortho-compare-view.c',
  'ortho-compare.c',
  'ortho-cut-out.c',
  'ortho-details.c',
  'ortho-marks.c',
  'ortho-pairing.c',
  'ortho-revision.c',
  'ortho-survey.c',
)

compare_deps = [scene_dep]
compare_inc = include_directories('.')
compare_dep = declare_dependency(
  include_directories: compare_inc,
  dependencies: compare_deps,
  link_with: static_library('ortho-compare', compare_sources, include_directories: compare_inc, dependencies: compare_deps),
)
