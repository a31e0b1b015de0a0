text_sources = files(
  'ortho-font-names.c',
  'ortho-font.c',
  'ortho-fonts.c',
  'ortho-glyph.c',
  'ortho-hershey.c',
  'ortho-mtext-layout.c',
  'ortho-mtext-parse.c',
  'ortho-shx.c',
  'ortho-sketch.c',
  'ortho-text-codes.c',
  'ortho-typeface.c',
)
text_sources += gnome.compile_resources(
  'ortho-font-resources',
  '../../data/fonts/fonts.gresource.xml',
  source_dir: '../../data/fonts',
  c_name: 'ortho_font',
)

text_deps = [model_dep, gio_dep, pango_dep]
text_inc = include_directories('.')
text_dep = declare_dependency(
  include_directories: text_inc,
  dependencies: text_deps,
  link_with: static_library('ortho-text', text_sources, include_directories: text_inc, dependencies: text_deps),
)
