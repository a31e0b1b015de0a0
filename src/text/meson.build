text_sources = files()

text_deps = [model_dep, pango_dep]
text_inc = include_directories('.')
text_dep = declare_dependency(
  include_directories: text_inc,
  dependencies: text_deps,
  link_with: static_library('ortho-text', text_sources, include_directories: text_inc, dependencies: text_deps),
)
