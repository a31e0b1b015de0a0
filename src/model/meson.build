model_sources = files('ortho-drawing.c', 'ortho-entity.c', 'ortho-report.c', 'ortho-traits.c')

model_deps = [geometry_dep, gio_dep]
model_inc = include_directories('.')
model_dep = declare_dependency(
  include_directories: model_inc,
  dependencies: model_deps,
  link_with: static_library('ortho-model', model_sources, include_directories: model_inc, dependencies: model_deps),
)
