export_sources = files(
  'ortho-export.c',
  'ortho-lettering.c',
  'ortho-paper-sizes.c',
  'ortho-plot.c',
  'ortho-printout.c',
)
subdir('pdf')

export_deps = [render_dep, inspect_dep, compare_dep]
export_inc = include_directories('.', 'pdf')
export_dep = declare_dependency(
  include_directories: export_inc,
  dependencies: export_deps,
  link_with: static_library('ortho-export', export_sources, include_directories: export_inc, dependencies: export_deps),
)
