formats_sources = files(
  'ortho-decoder.c',
  'ortho-dim-variables.c',
  'ortho-extended-data.c',
  'ortho-links.c',
  'ortho-mesh-edges.c',
  'ortho-read.c',
  'ortho-source.c',
  'ortho-vertices.c',
)
subdir('dxf')
subdir('dwg')

formats_deps = [model_dep]
formats_inc = include_directories('.', 'dxf', 'dwg')
formats_dep = declare_dependency(
  include_directories: formats_inc,
  dependencies: formats_deps,
  link_with: static_library('ortho-formats', formats_sources, include_directories: formats_inc, dependencies: formats_deps),
)
