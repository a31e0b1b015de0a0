dwg_writer_dep = declare_dependency(
  include_directories: '.',
  dependencies: formats_dep,
  link_with: static_library(
    'dwg-writer',
    ['dwg-container.c', 'dwg-sample.c', 'dwg-writer.c'],
    dependencies: formats_dep,
  ),
)

unit_tests += {
  'dwg/codes': [dwg_writer_dep],
  'dwg/reading': [dwg_writer_dep],
}

executable(
  'benchmark-reading',
  'benchmark-reading.c',
  dependencies: formats_dep,
  build_by_default: false,
)
